// Measures the built command. docs/performance.md has the method.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { availableParallelism, loadavg, networkInterfaces } from 'node:os'
import { parseArgs } from 'node:util'
import { CINCH } from './kit/harnesses'
import type { Options } from './kit/samples'
import { cluster } from './suites/cluster'
import { history } from './suites/history'
import { speed } from './suites/speed'
import { workbench } from './suites/workbench'

const SUITES: Record<string, (options: Options) => Promise<void>> = { speed, history, workbench, cluster }
const USAGE = `Usage: npm run bench -- [${Object.keys(SUITES).join('|')}] [--runs N] [--only MEASURE,...] [--pi PATH]`

function refuse(problem: string): never {
  console.error(`${problem}\n${USAGE}`)
  process.exit(2)
}

function readArguments() {
  const text = { type: 'string' } as const
  try {
    return parseArgs({ allowPositionals: true, options: { runs: text, only: text, pi: text } })
  } catch (error) {
    refuse((error as Error).message)
  }
}

/** A peer runs where there is only loopback, so that it can neither report home nor wait for a download. */
function restartOffline(): never {
  const inside = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...process.argv]
  const { status, error } = spawnSync('unshare', ['--map-root-user', '--net', ...inside], { stdio: 'inherit' })
  if (error) refuse(`--pi needs unshare and ip: ${error.message}`)
  process.exit(status ?? 1)
}

const { values, positionals } = readArguments()
const { pi, only, runs } = values
const suite = SUITES[positionals.join(' ') || 'speed'] ?? refuse(`There is no suite "${positionals.join(' ')}".`)
if (runs !== undefined && !/^[1-9]\d*$/.test(runs)) refuse('--runs takes a whole number above 0.')
if (!existsSync(CINCH.entry)) refuse('Run it from the root of the checkout.')
if (!existsSync('dist/cli.cjs')) refuse('Run `npm run build` first.')
if (pi && !existsSync(pi)) refuse(`There is no ${pi}. --pi takes the path of pi's command.`)
if (pi && Object.keys(networkInterfaces()).some((name) => name !== 'lo')) restartOffline()

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130))
const load = loadavg()[0]?.toFixed(1)
await suite({ pi, only: only?.split(','), runs: runs ? Number(runs) : undefined })
console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, load ${load} at the start.`)
