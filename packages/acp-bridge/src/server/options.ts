import type { SessionConfigOption, SessionModeState } from '@agentclientprotocol/sdk'
import { EFFORTS, type Kernel, MODES, type Mode, type Profile, type ProfileChange, sameName } from '@cinch/core'
import { badParams } from '../rpc/errors'

const DEFAULT = 'default'

const DESCRIPTIONS: Record<Mode, string> = {
  auto: 'Works inside the sandbox, and asks about what is risky',
  ask: 'Asks before every change',
  plan: 'Only reads, and proposes a plan',
}

const AVAILABLE_MODES = MODES.map((id) => ({ id, name: capitalised(id), description: DESCRIPTIONS[id] }))
const MODE_VALUES = AVAILABLE_MODES.map(({ id, ...rest }) => ({ value: id, ...rest }))
const EFFORT_VALUES = [DEFAULT, ...EFFORTS].map((value) => ({ value, name: capitalised(value) }))

/** Options supersede modes, but clients know one or the other. */
export interface Options {
  modes: SessionModeState
  configOptions: SessionConfigOption[]
}

export async function optionsOf(kernel: Kernel, profile: Readonly<Profile>): Promise<Options> {
  const mode = kernel.need('policy').mode(profile)
  const models = kernel.need('models')
  // A session whose model has lost its key still opens, so that another can be chosen.
  const model = (await models.resolve(profile.model).catch(() => undefined))?.id ?? profile.model ?? DEFAULT
  const modelValues = [...new Set([...models.list(), model])].map((value) => ({ value, name: value }))
  const effort = profile.effort ?? DEFAULT
  return {
    modes: { currentModeId: mode, availableModes: AVAILABLE_MODES },
    configOptions: [
      { type: 'select', id: 'mode', name: 'Mode', category: 'mode', currentValue: mode, options: MODE_VALUES },
      { type: 'select', id: 'model', name: 'Model', category: 'model', currentValue: model, options: modelValues },
      {
        type: 'select',
        id: 'effort',
        name: 'Effort',
        category: 'thought_level',
        currentValue: effort,
        options: EFFORT_VALUES,
      },
    ],
  }
}

export async function changeFor(kernel: Kernel, option: string, value: string): Promise<ProfileChange> {
  switch (oneOf('option', option, ['mode', 'model', 'effort'])) {
    case 'mode':
      return { mode: oneOf('mode', value, MODES) }
    case 'model':
      return { model: value === DEFAULT ? null : (await kernel.need('models').resolve(value)).id }
    case 'effort': {
      const effort = oneOf('effort', value, [DEFAULT, ...EFFORTS])
      return { effort: effort === DEFAULT ? null : effort }
    }
  }
}

function oneOf<const Name extends string>(what: string, value: string, names: readonly Name[]): Name {
  const name = names.find((known) => sameName(value, [known]))
  if (name) return name
  throw badParams(`There is no ${what} "${value}". Choose from: ${names.join(', ')}.`)
}

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1)
}
