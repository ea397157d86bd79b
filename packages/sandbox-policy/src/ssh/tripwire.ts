import { blockedSuffix, isTripped, notUndone, undone, type Wire } from '../process/tripwire'
import { split } from './fs'
import type { Machine } from './machine'

/** Undoes what a command did to the wires, and says so. Those of a lost command wait for the next connection. */
export async function undoChanges(machine: Machine, wires: Wire[]): Promise<string> {
  const { link, host, memory } = machine
  const undo = ([path, target = '']: Wire): Promise<string> =>
    link.ask(['undo', ...split(path), blockedSuffix(), target]).then(
      (suffix) => undone(path, String(suffix)),
      (error: unknown) => notUndone(path, error),
    )
  memory.unchecked.add(wires)
  const tripped = await machine.fresh().study(() => wires.filter(isTripped))
  const notes = await Promise.all(tripped.map(undo))
  memory.unchecked.delete(wires)
  if (notes.length > 0) machine.changed()
  for (const note of notes) host.warn(note)
  return notes.map((note) => `\n[sandbox: ${note}]\n`).join('')
}
