import { startAcp } from '../kit/acp'
import { CINCH, piAt } from '../kit/harnesses'
import { watchMemory } from '../kit/memory'
import { tokensOf } from '../kit/model'
import { chosen, type Figures, median, type Options, printTable, Samples, shown, times } from '../kit/samples'
import { echoStep, PROMPT, playScript, readStep, runTask } from '../kit/script'
import { Site } from '../kit/site'
import { bareNodeMb, bareNodeMs, bareReadMs, confinedEchoMs, servingMs } from './floors'

const SESSIONS = 100
const STEPS_A_SESSION = 5
const DELTAS = times(50_000, (index) => index.toString(36).slice(-3).padEnd(3) + (index % 20 ? ' ' : '\n'))
const LONG_REPLY = { text: DELTAS.join(''), pieceSize: 4 }

const START = 'Start to first request, ms'
const START_MEMORY = 'Memory at start, MB'
const TOKENS = 'Prompt and tool schemas, tokens'
const READ = 'Read step, ms'
const SHELL = "Shell step (Cinch's is confined), ms"
const LATE = 'Last 40 of 400 steps, ms'
const LATE_MEMORY = 'Memory after 400 steps, MB'
const STREAM = '50,000 deltas, ms'
const RATE = '100 sessions, steps a second'
const EACH = '100 sessions, MB each'

/** All but `least` are upper bounds. */
const TARGETS: Record<string, { ofPi?: number; ofFloor?: number; most?: number; least?: number }> = {
  [START]: { ofPi: 0.45, ofFloor: process.version.startsWith('v20.') ? 5 : undefined },
  [START_MEMORY]: { ofPi: 0.7 },
  [TOKENS]: { most: 3000 },
  [READ]: { ofPi: 0.33 },
  [SHELL]: { ofPi: 1 },
  [LATE]: { ofPi: 0.5 },
  [LATE_MEMORY]: { ofPi: 0.4 },
  [STREAM]: { ofPi: 0.4 },
  [RATE]: { least: 600 },
  [EACH]: { most: 0.5 },
}

interface Measure {
  runs: number
  take(site: Site): Promise<Figures>
  /** What no harness can beat on this machine. */
  floors?(): Promise<Figures>
}

const MEASURES: Record<string, Measure> = {
  start: {
    runs: 7,
    floors: async () => ({ [START]: bareNodeMs(), [START_MEMORY]: bareNodeMb() }),
    async take(site) {
      const { startMs, totalMs, peakMb, first } = await runTask(site, [])
      const system = first.messages.filter(({ role }) => role !== 'user').map(({ text }) => text)
      const tokens = tokensOf(system.join('\n') + JSON.stringify(first.tools))
      return { [START]: startMs, 'A run of one reply, ms': totalMs, [START_MEMORY]: peakMb, [TOKENS]: tokens }
    },
  },
  step: {
    runs: 7,
    floors: async () => ({ [READ]: await bareReadMs(), [SHELL]: confinedEchoMs() }),
    async take(site) {
      const { gaps } = await runTask(site, [...times(30, (n) => readStep(site, n, 64)), ...times(30, echoStep)])
      return { [READ]: median(gaps.slice(0, 30)), [SHELL]: median(gaps.slice(30)) }
    },
  },
  long: {
    runs: 3,
    async take(site) {
      const steps = times(400, (n) => readStep(site, n, 2048))
      const { gaps, peakMb } = await runTask(site, steps)
      const [early, late] = [median(gaps.slice(0, 40)), median(gaps.slice(-40))]
      return { 'First 40 of 400 steps, ms': early, [LATE]: late, [LATE_MEMORY]: peakMb }
    },
  },
  stream: {
    runs: 3,
    floors: async () => ({ [STREAM]: await servingMs(LONG_REPLY) }),
    async take(site) {
      // The reply ends in a call, so the next request proves that all of it was taken in.
      const [before, after] = (await runTask(site, [readStep(site, 0, 64, LONG_REPLY)])).turns
      return { [STREAM]: Number(after?.receivedAt) - Number(before?.receivedAt) }
    },
  },
  // pi has no ACP server.
  sessions: { runs: 3, take: async (site) => (site.harness === CINCH ? manySessions(site) : {}) },
}

/** Opens and prompts them all at once in one process, after one that warms it up. */
async function manySessions(site: Site): Promise<Figures> {
  const steps = times(STEPS_A_SESSION, (n) => readStep(site, n, 64))
  const script = await playScript(site, steps)
  const { agent, ask } = await startAcp(site)
  const peakMb = watchMemory(agent)
  const converse = async (number: number): Promise<void> => {
    const { sessionId } = await ask<{ sessionId: string }>('session/new', { cwd: site.workspace, mcpServers: [] })
    await ask('session/prompt', { sessionId, prompt: [{ type: 'text', text: `${PROMPT} Session ${number}.` }] })
  }
  await converse(SESSIONS)
  const [baseMb, startedAt] = [peakMb(), performance.now()]
  await Promise.all(times(SESSIONS, converse))
  const rate = (SESSIONS * STEPS_A_SESSION * 1000) / (performance.now() - startedAt)
  const figures = { [RATE]: rate, [EACH]: (peakMb() - baseMb) / SESSIONS }
  await agent.stop()
  script.end(SESSIONS + 1)
  return figures
}

function rowOf(samples: Samples, name: string): (string | number)[] {
  const [own, pi, floor] = [samples.median(name, 'Cinch'), samples.median(name, 'pi'), samples.median(name, 'floor')]
  const { ofPi, ofFloor, most, least } = TARGETS[name] ?? {}
  const verdict = (target: string, holds: boolean): string => `${target}: ${holds ? 'holds' : '**missed**'}`
  const verdicts = [
    ofPi && pi && verdict(`${ofPi} of pi`, own <= ofPi * pi),
    ofFloor && verdict(`${ofFloor} times the floor`, own <= ofFloor * floor),
    most && verdict(`at most ${shown(most)}`, own <= most),
    least && verdict(`at least ${shown(least)}`, own >= least),
  ]
  return [name, own, floor, own / floor, pi, own / pi, verdicts.filter(Boolean).join('; ')]
}

/** What a harness itself costs, with a model that answers at once. */
export async function speed({ pi, only, runs }: Options): Promise<void> {
  const samples = new Samples()
  for (const measure of chosen(MEASURES, only)) {
    const sites = [CINCH, ...(pi ? [piAt(pi)] : [])].map((harness) => new Site(harness))
    // A first run makes databases and caches.
    for (const site of sites) await runTask(site, [])
    // They take turns, so that a slow spell of the machine falls on all alike.
    for (let run = 0; run < (runs ?? measure.runs); run++) {
      for (const site of sites) samples.add(await measure.take(site), site.harness.name)
      samples.add((await measure.floors?.()) ?? {}, 'floor')
    }
  }
  const head = ['Measure', 'Cinch', 'Floor', 'Cinch / floor', 'pi', 'Cinch / pi', 'Target']
  printTable(
    head,
    samples.names.map((name) => rowOf(samples, name)),
  )
}
