import { connection, type Place, type ServerError, Store } from 'cinch/client'
import type { Content } from '../content'
import { draftOf, setDraft } from './drafts'

interface DocumentState {
  /** As last seen on disk. */
  disk?: Content
  /** What the editor shows. */
  text: string
  /** The version that the text started from. */
  digest?: string
  isUnsaved: boolean
  isComparing?: boolean
  error?: unknown
}

/** An open file. It follows the disk for as long as nothing in it is unsaved. */
export class Document extends Store<DocumentState> {
  readonly target: Place & { path: string }
  readonly #file: string
  /** Reads and saves take turns, so that an old answer never replaces a newer one. */
  #last: Promise<unknown> = Promise.resolve()
  #isSaving = false

  constructor(place: Place, path: string) {
    const draft = draftOf(`${place.cwd}/${path}`)
    super({ text: '', ...draft, isUnsaved: Boolean(draft) })
    this.target = { ...place, path }
    this.#file = `${place.cwd}/${path}`
  }

  load(): Promise<void> {
    return this.#inTurn(async () => {
      const disk = await connection.call<Content>('files/read', this.target)
      const { isUnsaved, text } = this.get()
      this.#change({ disk, error: undefined })
      if (!isUnsaved || (disk.kind === 'text' && disk.text === text)) this.discard()
    }).catch((error) => (error.code === 'DISCONNECTED' ? undefined : this.#change({ error })))
  }

  edit(text: string): void {
    const { disk } = this.get()
    // During a save, the disk is about to hold something else.
    if (disk?.kind === 'text' && disk.text === text && !this.#isSaving) this.discard()
    else this.#keep({ text, isUnsaved: true })
  }

  discard(): void {
    const { disk } = this.get()
    const { text, digest } = disk?.kind === 'text' ? disk : { text: '', digest: undefined }
    this.#keep({ text, digest, isUnsaved: false, isComparing: false })
  }

  /** With `over`, it replaces that version and not the one that the text started from. */
  async save(over?: { digest?: string }): Promise<void> {
    await this.#inTurn(async () => {
      const { text, isUnsaved, digest: own } = this.get()
      if (!isUnsaved) return
      this.#isSaving = true
      try {
        const params = { ...this.target, text, digest: over ? over.digest : own }
        const { digest } = await connection.call<{ digest: string }>('files/save', params)
        const disk = { encoding: 'utf-8', ...this.get().disk, kind: 'text', text, digest } as const
        this.#keep({ disk, digest, isUnsaved: this.get().text !== text, isComparing: false })
      } catch (error) {
        if ((error as ServerError).code !== 'FILE_CHANGED') throw error
        this.compare(true)
      } finally {
        this.#isSaving = false
      }
    })
    await this.load()
  }

  compare(isComparing: boolean): void {
    this.#change({ isComparing })
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#last.then(work)
    this.#last = done.catch(() => {})
    return done
  }

  #keep(change: Partial<DocumentState>): void {
    const { text, digest, isUnsaved } = { ...this.get(), ...change }
    // A tab that only shows the file must not drop what another tab has typed.
    if (isUnsaved || this.get().isUnsaved) setDraft(this.#file, isUnsaved ? { text, digest } : undefined)
    this.#change(change)
  }

  #change(change: Partial<DocumentState>): void {
    this.set({ ...this.get(), ...change })
  }
}
