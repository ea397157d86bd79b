import { once } from 'node:events'
import { extname, join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { root } from '@cinch/core'
import type { Language } from '../types'
import { answerWithFacts, type Facts, type Source } from './thread'

const GRAMMARS: Record<string, Source['grammar']> = {
  '.ts': 'TypeScript',
  '.mts': 'TypeScript',
  '.cts': 'TypeScript',
  '.tsx': 'Tsx',
  '.js': 'JavaScript',
  '.jsx': 'JavaScript',
  '.mjs': 'JavaScript',
  '.cjs': 'JavaScript',
  '.py': 'python',
  '.pyi': 'python',
}
const LANGUAGES = { TypeScript: 'typescript', Tsx: 'typescript', JavaScript: 'javascript', python: 'python' } as const

const grammarOf = (path: string): Source['grammar'] | undefined => GRAMMARS[extname(path).toLowerCase()]

export function languageOf(path: string): Language | undefined {
  const grammar = grammarOf(path)
  return grammar && LANGUAGES[grammar]
}

/** Parses one file at a time on a thread, which starts with the first. */
export class Parser {
  #thread?: Worker

  async parse(path: string, text: string): Promise<Facts> {
    const workerData = join(root, 'package.json')
    this.#thread ??= new Worker(`(${answerWithFacts})(require)`, { eval: true, workerData, execArgv: [] })
    this.#thread.postMessage({ grammar: grammarOf(path), text })
    const [facts] = await once(this.#thread, 'message')
    return facts
  }

  async close(): Promise<void> {
    await this.#thread?.terminate()
  }
}
