import { SettingsError } from '@cinch/core'
import type { Layout } from '../layout/layout'
import type { Config } from '../sandbox/config'
import type { Backend, Probed } from './backend'
import { probeBubblewrap } from './bubblewrap'
import { probeLandlock } from './landlock'
import { probeSeatbelt } from './seatbelt'

export const UNCONFINED: Backend = {
  report: {
    backend: 'none',
    complete: false,
    gaps: [
      'Commands are not confined: they can read and write all your files, credentials included, and use the network.',
      'A process that both leaves its session and clears its environment outlives Cinch.',
    ],
  },
}

const PROBES = {
  bubblewrap: probeBubblewrap,
  landlock: probeLandlock,
  seatbelt: probeSeatbelt,
  none: async () => UNCONFINED,
} satisfies Record<string, (layout: Layout) => Promise<Probed>>

/** The best first. */
const CANDIDATES: Partial<Record<NodeJS.Platform, (keyof typeof PROBES)[]>> = {
  linux: ['bubblewrap', 'landlock'],
  darwin: ['seatbelt'],
}

export function requireSupportedPlatform(): void {
  if (process.platform !== 'win32') return
  throw new SettingsError(
    'UNSUPPORTED_PLATFORM',
    'Cinch cannot run tools on native Windows. Run `wsl --install`, then install and start Cinch inside WSL 2.',
  )
}

export function withFix(backend: Backend, fix: string): Backend {
  return backend.report.complete || !fix ? backend : { ...backend, report: { ...backend.report, fix } }
}

export async function chooseBackend(wanted: Config['backend'], layout: Layout): Promise<Backend> {
  const obstacles: string[] = []
  for (const name of wanted === 'auto' ? (CANDIDATES[process.platform] ?? []) : [wanted]) {
    const probed: Probed = await PROBES[name](layout)
    if ('report' in probed) {
      const chosen = `The sandbox setting \`backend\` is ${wanted}. Set it to auto, with bubblewrap installed on Linux.`
      return withFix(probed, wanted === 'auto' ? obstacles.join(' ') : chosen)
    }
    obstacles.push(probed.problem, ...(probed.fix ? [probed.fix] : []))
  }
  if (wanted === 'auto') return withFix(UNCONFINED, obstacles.join(' '))
  // Someone who names a backend does not want a weaker one in its place.
  throw new SettingsError(
    'NO_SANDBOX',
    `The sandbox setting \`backend\` is ${wanted}, but ${obstacles.join(' ')} Or set \`backend\` to auto.`,
  )
}
