import { SettingsError } from '@cinch/core'
import type { Command } from 'commander'
import { CHAT, optionOf, pathOf, type Reading, read, visibleChildren } from './read'

export const AS_PROMPT = 'If it is a prompt, put -- before it: `cinch -- WORDS`.'
const ROOT_FLAG = /^(-h|--help|-V|--version)$/

/** The arguments to parse. Any words can be a prompt, so a slip is caught here, before a model is paid to read it. */
export function route(program: Command, args: string[]): string[] {
  const reading = read(program, args)
  const { command, operands, wantsHelp, hasDashes } = reading
  const [word] = operands
  const path = pathOf(command)
  if (command === program && word !== undefined) {
    const meant = meantCommand(reading)
    if (meant) refuse(`"${word}" is not a command. Did you mean \`cinch ${meant}\`?`)
    return [CHAT, ...args]
  }
  if (command === program && hasDashes) return [CHAT, ...args]
  // As in `cinch help run the tests`.
  if (args[0] === 'help' && word !== undefined && !nearChild(command, word)) return [CHAT, ...args]
  if (word !== undefined && command.commands.length > 0) refuseInGroup(command, word)
  if (wantsHelp) return [...path, '--help']
  // Commander would hand all of `cinch --mode ask run …` to the chat.
  if (path.length > 0 && args[0] !== path[0] && !ROOT_FLAG.test(args[0] ?? '')) {
    refuse(`Flags go after the command, as in \`cinch ${path.join(' ')} ${args[0]} …\`.`)
  }
  return args
}

/** A word near a command's name is a slip when what follows it suits that command, and is no sentence. */
function meantCommand({
  command: program,
  operands: [word = '', ...rest],
  flags,
  wantsHelp,
}: Reading): string | undefined {
  if (word === 'version' && rest.length === 0) return '--version'
  const near = nearChild(program, word)
  if (!near) return undefined
  const [next] = rest
  const inner = next === undefined ? undefined : nearChild(near, next)
  if (inner) return `${near.name()} ${inner.name()}`
  const [argument] = near.registeredArguments
  const isQuoted = /[^!-~]/.test(next ?? '')
  const suits = rest.length === 1 && !wantsHelp && argument && (isQuoted || !argument.variadic)
  const hasItsFlag = flags.some((flag) => optionOf(near, flag) && !optionOf(program, flag))
  const isJumbled = [...word].sort().join() === [...near.name()].sort().join()
  return next === undefined || suits || hasItsFlag || isJumbled ? near.name() : undefined
}

function refuseInGroup(group: Command, word: string): never {
  const near = nearChild(group, word)
  const names = visibleChildren(group).map((child) => child.name())
  const usage = `cinch ${pathOf(group).join(' ')}`
  const advice = near ? `Did you mean \`${usage} ${near.name()}\`?` : `Choose from: ${names.join(', ')}.`
  refuse(`\`${usage}\` has no command "${word}". ${advice}`)
}

/** Stricter than `nearName`, for which "test" is near enough to "trust". */
function nearChild(parent: Command, typed: string): Command | undefined {
  const word = typed.toLowerCase()
  const children = visibleChildren(parent)
  const within = (slips: number) => children.find((child) => isWithin(word, child.name(), slips))
  return (
    within(0) ??
    within(1) ??
    (word.length >= 6 && /^[a-z]+$/.test(word) ? within(2) : undefined) ??
    children.find((child) => word.length >= 4 && child.name().startsWith(word))
  )
}

/** A slip is a wrong, missing or extra letter, or two that changed places. */
function isWithin(typed: string, name: string, slips: number): boolean {
  if (slips < 0) return false
  if (!typed || !name) return typed.length + name.length <= slips
  if (typed[0] === name[0]) return isWithin(typed.slice(1), name.slice(1), slips)
  const skips = (ofTyped: number, ofName: number) => isWithin(typed.slice(ofTyped), name.slice(ofName), slips - 1)
  return skips(1, 1) || skips(1, 0) || skips(0, 1) || (typed[0] === name[1] && typed[1] === name[0] && skips(2, 2))
}

function refuse(problem: string): never {
  throw new SettingsError('USAGE', `${problem}\n${AS_PROMPT}`)
}
