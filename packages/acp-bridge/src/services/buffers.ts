import { join, relative } from 'node:path'
import { isInside, messageOf, oneLine, sha256, ToolError, z } from '@cinch/core'
import type { Editor } from './services'
import type { Root } from './setup'
import { plain } from './text'

const READ_MS = 10_000
/** The editor may be asking the person. */
const WRITE_MS = 5 * 60_000
/** After a silence, the editor is not waited for again for this long. */
const REST_MS = 60_000
const MAX_REMEMBERED = 500
/** "No such method" and "not found": the editor cannot, which is nobody's refusal. */
const UNABLE = [-32601, -32002]

const Content = z.object({ content: z.string() })

class Silence extends Error {}

/** The editor's file service, for one session. Paths are real ones. */
export class Buffers {
  /** For each file, the digest of a buffer's text that is known to hold nothing unsaved. */
  readonly #saved = new Map<string, string>()
  #silentUntil = 0

  constructor(
    private readonly session: string,
    private readonly editor: Editor,
    private readonly offers: { readTextFile: boolean; writeTextFile: boolean },
    private readonly roots: Root[],
    private readonly tell: (text: string) => Promise<void>,
  ) {}

  /** Editors refuse or mishandle a file outside the folders that they have open. */
  covers(path: string): boolean {
    return this.roots.some(({ real }) => isInside(path, real))
  }

  /** Nothing if the editor has no text to give. It throws if the editor refuses. */
  async read(path: string, signal: AbortSignal): Promise<string | undefined> {
    if (!this.offers.readTextFile || Date.now() < this.#silentUntil) return undefined
    try {
      return Content.parse(await this.#ask('fs/read_text_file', path, {}, signal, READ_MS)).content
    } catch (error) {
      signal.throwIfAborted()
      const { code } = Object(error)
      if (typeof code === 'number' && !UNABLE.includes(code)) throw refusal('read', path, error)
      if (!(error instanceof Silence)) return undefined
      this.#silentUntil = Date.now() + REST_MS
      await this.tell('Your editor did not answer a request for a file, so Cinch may miss unsaved changes. Save them.')
      return undefined
    }
  }

  /** Whether the editor took the text, which it may not have saved. It throws if the editor refuses. */
  async write(path: string, content: string, signal: AbortSignal): Promise<boolean> {
    if (!this.offers.writeTextFile) return false
    if (Date.now() < this.#silentUntil) {
      throw new ToolError('EDITOR_SILENT', `${path} was not written: the editor does not answer. Tell the user.`)
    }
    try {
      await this.#ask('fs/write_text_file', path, { content }, signal, WRITE_MS)
      return true
    } catch (error) {
      signal.throwIfAborted()
      if (UNABLE.includes(Object(error).code)) return false
      if (!(error instanceof Silence)) throw refusal('write', path, error)
      throw new ToolError(
        'OUTCOME_UNKNOWN',
        `The editor did not say whether it wrote ${path}. Read it before you retry.`,
      )
    }
  }

  noteSaved(path: string, text: string): void {
    this.#saved.delete(path)
    this.#saved.set(path, sha256(plain(text)))
    for (const old of [...this.#saved.keys()].slice(0, -MAX_REMEMBERED)) this.#saved.delete(old)
  }

  /** Such a buffer differs from the disk only because the editor has yet to notice a command's change, or a rewind. */
  wasSaved(path: string, text: string): boolean {
    return this.#saved.get(path) === sha256(plain(text))
  }

  async #ask(method: string, path: string, more: object, signal: AbortSignal, ms: number): Promise<unknown> {
    signal.throwIfAborted()
    const stop = new AbortController()
    const cancel = (): void => stop.abort(signal.reason)
    const timer = setTimeout(() => stop.abort(new Silence()), ms)
    signal.addEventListener('abort', cancel)
    try {
      return await new Promise((resolve, reject) => {
        stop.signal.addEventListener('abort', () => reject(stop.signal.reason))
        const params = { sessionId: this.session, path: this.#asGiven(path), ...more }
        this.editor.request(method, params, stop.signal).then(resolve, reject)
      })
    } finally {
      clearTimeout(timer)
      signal.removeEventListener('abort', cancel)
    }
  }

  #asGiven(path: string): string {
    const root = this.roots.find(({ real }) => isInside(path, real))
    return root ? join(root.given, relative(root.real, path)) : path
  }
}

/** ACP has no code for a person's refusal, so any error may be one. */
function refusal(verb: 'read' | 'write', path: string, error: unknown): ToolError {
  const { data } = Object(error)
  const reason = oneLine(`${messageOf(error)} ${data ? JSON.stringify(data) : ''}`.trim(), 300)
  const advice = `This may be the decision of the user, so do not ${verb} it another way: tell them.`
  return new ToolError('EDITOR_REFUSED', `The editor did not ${verb} ${path} (${reason}). ${advice}`)
}
