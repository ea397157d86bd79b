import { commandSources, importCommands } from '@cinch/core/builtins'
import type { Command } from 'commander'
import { COMPLETE, childOf } from './read'

interface Feature {
  addCommands(program: Command): void
}

/** Adds the packages' `cinch.commands`, unless the line's `first` word names a command that needs none of them. */
export async function addFeatureCommands(program: Command, first = ''): Promise<void> {
  if (first !== COMPLETE && childOf(program, first) && !Object.hasOwn(commandSources, first)) return
  const features = await Promise.all(Object.keys(commandSources).map(importCommands))
  // One module may be listed for several commands.
  for (const addCommands of new Set((features as Feature[]).map((feature) => feature.addCommands))) addCommands(program)
}
