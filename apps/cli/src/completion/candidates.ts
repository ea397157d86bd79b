import { settings } from '@cinch/core'
import type { ModelService } from '@cinch/llm'
import type { Argument, Command, Option } from 'commander'
import { STORAGE } from '../commands/sessions'
import { withHost } from '../host'
import { optionOf, optionsOf, read, visibleChildren } from '../usage/read'

export interface Candidate {
  value: string
  about?: string
}

interface Offer {
  candidates: Candidate[]
  /** What the shell itself offers when no candidate fits. */
  otherwise?: 'files' | 'folders'
}

const LATEST_SESSIONS = 200

/** What may stand where `current` is being typed, after `words`. */
export async function offerFor(program: Command, words: string[], current: string): Promise<Offer> {
  const { command, operands, pending, hasDashes } = read(program, words)
  if (pending) return valuesOf(command, pending)
  if (current.startsWith('-') && !hasDashes) return flagsOf(command, current)
  const isPrompt = command === program
  if (command.commands.length > 0 && operands.length === 0 && !hasDashes) {
    return {
      candidates: visibleChildren(command).map((child) => ({ value: child.name(), about: child.description() })),
    }
  }
  const last = command.registeredArguments.at(-1)
  const argument = command.registeredArguments[operands.length] ?? (last?.variadic ? last : undefined)
  return argument ? valuesOf(command, argument) : { candidates: [], otherwise: isPrompt ? 'files' : undefined }
}

async function flagsOf(command: Command, current: string): Promise<Offer> {
  const [flag = '', value] = current.split('=')
  const option = value === undefined ? undefined : optionOf(command, flag)
  if (!option)
    return { candidates: optionsOf(command).map(({ long = '', description }) => ({ value: long, about: description })) }
  const offer = await valuesOf(command, option)
  return { ...offer, candidates: offer.candidates.map((one) => ({ ...one, value: `${flag}=${one.value}` })) }
}

/** The placeholder in the usage, such as `<path>`, says what a value is. */
async function valuesOf(command: Command, slot: Option | Argument): Promise<Offer> {
  const { choices, offer } = (slot.parseArg ?? {}) as { choices?: readonly string[]; offer?(): Promise<Candidate[]> }
  if (offer) return { candidates: await offer() }
  if (choices) return { candidates: choices.map((value) => ({ value })) }
  const placeholder = 'flags' in slot ? slot.flags : slot.name()
  const place = `${command.parent?.name()} ${command.name()} ${placeholder}`
  if (/^--(add-dir|workspace) /.test(placeholder)) return { candidates: [], otherwise: 'folders' }
  const otherwise = /file|path|source|prompt/.test(placeholder) ? 'files' : undefined
  if (/ --preset |^preset show name$/.test(place)) return { candidates: presets(), otherwise: 'files' }
  if (/ --session |^sessions \w+ id/.test(place)) return { candidates: await sessions(), otherwise }
  if (placeholder === '--model <model>') return fromModels((models) => models.list())
  if (placeholder === 'provider') return fromModels((models) => models.providers().map(({ name }) => name))
  return { candidates: [], otherwise }
}

function presets(): Candidate[] {
  return settings.presets().map(({ name }) => ({ value: name }))
}

function sessions(): Promise<Candidate[]> {
  return withHost(STORAGE, async (host) =>
    (await host.listSessions({ limit: LATEST_SESSIONS })).map(({ id, title }) => ({ value: id, about: title })),
  )
}

function fromModels(namesOf: (models: ModelService) => string[]): Promise<Offer> {
  return withHost({ only: ['models'] }, async ({ ctx }) => ({
    candidates: namesOf(ctx.models as ModelService).map((value) => ({ value })),
  }))
}
