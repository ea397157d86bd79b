import type { Command, Option } from 'commander'

/** A command line, sorted by the command tree without running anything. */
export interface Reading {
  /** The deepest command that it names. */
  command: Command
  /** The words after that command's name, up to `--`. */
  operands: string[]
  /** As typed, without values. */
  flags: string[]
  /** The flag at its end that still needs a value. */
  pending?: Option
  hasDashes: boolean
  /** `help` came before the command's name. */
  wantsHelp: boolean
}

/** Bare `cinch` runs this command. */
export const CHAT = 'chat'
/** A shell's completion runs this one. */
export const COMPLETE = '__complete'

export function read(program: Command, words: string[]): Reading {
  const reading: Reading = { command: program, operands: [], flags: [], hasDashes: false, wantsHelp: false }
  for (const word of words) {
    const { command, operands, pending } = reading
    const isName = operands.length === 0 && command.commands.length > 0
    const named = isName && childOf(command, word)
    if (pending) reading.pending = undefined
    else if (word === '--') return { ...reading, hasDashes: true }
    else if (/^-./.test(word)) {
      reading.flags.push(word.replace(/=.*/s, ''))
      const option = optionOf(command, word)
      if (option?.required) reading.pending = option
    } else if (named) reading.command = named
    else if (isName && word === 'help') reading.wantsHelp = true
    else operands.push(word)
  }
  return reading
}

export function childOf(command: Command, name: string): Command | undefined {
  return command.commands.find((child) => child.name() === name)
}

export function visibleChildren(command: Command): Command[] {
  return command.createHelp().visibleCommands(command)
}

/** The root takes the chat's flags, and every command takes the root's. */
export function optionsOf(command: Command): Option[] {
  const help = command.createHelp()
  const chat = command.parent ? undefined : childOf(command, CHAT)
  return [...(chat?.options ?? []), ...help.visibleOptions(command), ...help.visibleGlobalOptions(command)]
}

export function optionOf(command: Command, flag: string): Option | undefined {
  return optionsOf(command).find(({ long, short }) => flag === long || flag === short)
}

/** As in `['sessions', 'list']`. */
export function pathOf(command: Command): string[] {
  return command.parent ? [...pathOf(command.parent), command.name()] : []
}
