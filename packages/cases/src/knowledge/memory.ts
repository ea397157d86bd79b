import { CinchError, codeOf, type Kernel } from '@cinch/core'
import type {} from '@cinch/memory'
import type { Entry } from './types'

/** It finds the memory again, even after a person has edited it. */
const markOf = ({ knowledge_id }: Entry): string => `(verified case knowledge ${knowledge_id})`

/** Resolves to why it was refused, if it was. */
export async function remember(kernel: Kernel, entry: Entry): Promise<string | undefined> {
  const memories = await memoriesOf(kernel, entry)
  if (memories?.list().some(({ text }) => text.includes(markOf(entry)))) return undefined
  try {
    memories?.add({ text: `${entry.title}: ${entry.content} ${markOf(entry)}`, session: entry.case_id })
    return undefined
  } catch (error) {
    if (error instanceof CinchError) return error.message
    throw error
  }
}

export async function forget(kernel: Kernel, entry: Entry): Promise<void> {
  const memories = await memoriesOf(kernel, entry)
  for (const { id, text } of memories?.list() ?? []) if (text.includes(markOf(entry))) memories?.remove(id)
}

/** Nothing without the memory row. */
async function memoriesOf(kernel: Kernel, { repository_ref }: Entry) {
  try {
    return await kernel.need('memory').open(repository_ref)
  } catch (error) {
    if (codeOf(error) === 'NO_SERVICE') return undefined
    throw error
  }
}
