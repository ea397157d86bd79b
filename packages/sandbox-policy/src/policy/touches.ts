import { basename, dirname } from 'node:path'
import { type CheckedCall, count, type Environment, type Fs } from '@cinch/core'
import { absolute, realPath } from '../paths'
import { filesOf, type Use } from './shell/files'
import { Globs } from './shell/glob'
import { parseScript } from './shell/parse'
import type { Command, Script } from './shell/script'
import { BLANK, type Word } from './shell/words'

const MAX_PATH_LENGTH = 4096
const MAX_TOUCHES = 10_000
/** Writing to one changes no file. */
const STREAMS = /^\/(dev\/(null|zero|full|u?random|std(in|out|err)|tty|(fd|tcp|udp|shm)\/.*)|proc\/self\/fd\/\d+)$/

type Call = Pick<CheckedCall, 'access' | 'args'> & { fs: Pick<Fs, 'cwd' | 'tempDir' | 'resolve'> }

/** A file that a call reads or changes. */
export interface Touch {
  /** With links followed. */
  path: string
  /** As it was named. */
  name: string
  use: 'read' | 'write'
  /** The tool itself says so, or a redirect does, or the file is an argument of this command. */
  by: 'tool' | 'redirect' | Command
  /** `fallback` holds only if an earlier `cd` fails or is skipped. */
  certainty: 'sure' | 'guess' | 'fallback'
}

/** What a call would do, as far as that can be told before it runs. */
export interface Effects {
  script: Script
  touches: Touch[]
}

export async function effectsOf(call: Call, { userHome, env }: Environment): Promise<Effects> {
  const { access, fs } = call
  const touches = await declaredBy(call, userHome)
  if (typeof access.exec !== 'string') return { script: { commands: [], redirects: [] }, touches }

  const variables = { HOME: userHome, TMPDIR: fs.tempDir, ...(env.USER && { USER: env.USER }) }
  const script = await parseScript(access.exec, fs.cwd, variables)
  const globs = new Globs()
  for (const named of filesIn(script)) {
    touches.push(...(await touchesOf(named, fs, globs)))
    if (touches.length <= MAX_TOUCHES) continue
    script.unreadable ??= `it names over ${count(MAX_TOUCHES, 'file')}`
    break
  }
  return { script, touches }
}

/** A tool's paths arrive with their links followed, so the names that it was given are looked for in its arguments. */
async function declaredBy({ access, args, fs }: Call, userHome: string): Promise<Touch[]> {
  if (access.reads.length + access.writes.length === 0) return []
  const given = Object.values(args ?? {})
    .flat()
    .filter((value): value is string => typeof value === 'string' && value.length <= MAX_PATH_LENGTH)
  const paths = await Promise.all(given.map((name) => fs.resolve(name).catch(() => undefined)))
  const declared = (use: Touch['use'], path: string): Touch => {
    const name = absolute(given[paths.indexOf(path)] ?? path, fs.cwd, userHome)
    return { path, name, use, by: 'tool', certainty: 'sure' }
  }
  return [
    ...access.reads.map((path) => declared('read', path)),
    ...access.writes.map((path) => declared('write', path)),
  ]
}

interface Named extends Pick<Touch, 'by'> {
  word: Word
  use: Use
  folders: string[]
}

function filesIn({ redirects, commands }: Script): Named[] {
  return [
    ...redirects.map(({ target, use, folders }): Named => ({ word: target, use, folders, by: 'redirect' })),
    ...commands.flatMap((by) => filesOf(by).map(([word, use]) => ({ word, use, folders: by.folders, by }))),
  ]
}

async function touchesOf({ word, use, folders, by }: Named, fs: Call['fs'], globs: Globs): Promise<Touch[]> {
  // Nothing that long is a path: it is a message or a program's source.
  if (!word.text || word.text.length > MAX_PATH_LENGTH) return []
  const touches: Touch[] = []
  for (const [at, folder] of folders.slice(0, word.text.startsWith('/') ? 1 : undefined).entries()) {
    const named = absolute(word.text, folder, `${folder}/~`)
    const likely = word.sure && !named.includes(BLANK) ? 'sure' : 'guess'
    for (const name of [named, ...(word.glob ? globs.matchesOf(named) : [])]) {
      if (STREAMS.test(realPath(name, () => undefined))) continue
      const path = await resolved(name, use, fs).catch(() => name)
      if (STREAMS.test(path)) continue
      touches.push({ path, name, use: use === 'read' ? use : 'write', by, certainty: at > 0 ? 'fallback' : likely })
    }
  }
  return touches
}

async function resolved(name: string, use: Use, fs: Call['fs']): Promise<string> {
  if (use !== 'replace' || /\/\.{0,2}$/.test(name)) return fs.resolve(name)
  const folder = await fs.resolve(dirname(name))
  // What lies in the real /tmp and is shared with the sandbox does not move with the rest of it.
  return dirname(name) === '/tmp' ? fs.resolve(name) : `${folder === '/' ? '' : folder}/${basename(name)}`
}
