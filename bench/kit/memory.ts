import { readdirSync, readFileSync } from 'node:fs'
import { sum } from './samples'
import type { Run } from './site'

const SAMPLE_MS = 40

/** Returns a function that gives the most memory so far, in MB, of the process and its descendants together. */
export function watchMemory({ child }: Run): () => number {
  let peak = 0
  const sample = (): number => {
    peak = Math.max(peak, treeMb(String(child.pid)))
    return peak
  }
  const sampler = setInterval(sample, SAMPLE_MS)
  child.on('exit', () => clearInterval(sampler))
  return sample
}

function treeMb(pid: string, parentCommand?: string): number {
  const read = (name: string): string => unlessGone(() => readFileSync(`/proc/${pid}/${name}`, 'utf8')) ?? ''
  const command = read('cmdline')
  // A fork that has not yet started its own program shares its parent's pages.
  const ownKb = command === parentCommand ? 0 : Number(/VmHWM:\s+(\d+)/.exec(read('status'))?.[1] ?? 0)
  const threads = unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? []
  const children = threads.flatMap((thread) => read(`task/${thread}/children`).match(/\d+/g) ?? [])
  return ownKb / 1024 + sum(children.map((child) => treeMb(child, command)))
}

function unlessGone<Result>(read: () => Result): Result | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
