import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { startAcp } from '../kit/acp'
import { chosen, type Figures, type Options, printTable, Samples, times } from '../kit/samples'
import { echoStep, runTask } from '../kit/script'
import { seedLongSession, seedSessions } from '../kit/seed'
import { Site } from '../kit/site'

const FILES_A_FOLDER = 50

const HOMES: Record<string, (site: Site) => Promise<void>> = {
  'One short session': (site) => seedSessions(site, 1),
  '10,000 sessions': (site) => seedSessions(site, 10_000),
  '100,000 events': (site) => seedLongSession(site, 10_000, { compacts: true }),
}

/** Runs a command to its end, and checks that it found something. */
async function commandMs(site: Site, expected: string, ...args: string[]): Promise<number> {
  const run = site.start(...args)
  const ms = await run.finish()
  if (!run.output.includes(expected)) throw new Error(`${args.join(' ')} did not print "${expected}":\n${run.output}`)
  return ms
}

function searchMs(site: Site, word: string): Promise<number> {
  return commandMs(site, word, 'sessions', 'search', word)
}

async function serveMs(site: Site): Promise<number> {
  const { server } = await site.serve()
  const ms = performance.now() - server.startedAt
  await server.stop()
  return ms
}

async function editorMs(site: Site, sessionId: string): Promise<number> {
  const { agent, ask } = await startAcp(site)
  await ask('session/list', { cwd: site.workspace })
  await ask('session/resume', { sessionId, cwd: site.workspace, mcpServers: [] })
  const ms = performance.now() - agent.startedAt
  await agent.stop()
  return ms
}

async function everyday(site: Site, session: string): Promise<Figures> {
  const resumed = await runTask(site, [], ['--session', session])
  return {
    'Resume, to the first request': resumed.startMs,
    'Resume, to the exit': resumed.totalMs,
    'Continue the latest, to the first request': (await runTask(site, [], ['--continue'])).startMs,
    'Start, to the first request': (await runTask(site, [], ['--session', `new${performance.now()}`])).startMs,
    'Start the server': await serveMs(site),
    'List and resume over ACP': await editorMs(site, session),
    List: await commandMs(site, session, 'sessions', 'list'),
    'Search for a rare word': await searchMs(site, 'part1'),
    'Search for a word in every turn': await searchMs(site, 'printed'),
    'Delete a session': await commandMs(site, '', 'sessions', 'rm', await shortLived(site)),
    'Search after deleting': await searchMs(site, 'part1'),
  }
}

/** A session that is in the search index. */
async function shortLived(site: Site): Promise<string> {
  await runTask(site, [], ['--session', 'doomed'])
  await searchMs(site, 'script')
  return 'doomed'
}

async function sessions(runs: number): Promise<void> {
  const samples = new Samples()
  const homes = []
  for (const [name, seed] of Object.entries(HOMES)) {
    const [site, session] = [new Site(), name.endsWith('events') ? 'long' : 'short1']
    await runTask(site, [])
    await seed(site)
    // Seeded sessions have no snapshots and no index, as after an import.
    samples.add({ 'Once: the first resume': (await runTask(site, [], ['--session', session])).startMs }, name)
    samples.add({ 'Once: the first search': await searchMs(site, 'part1') }, name)
    homes.push({ name, site, session })
  }
  for (let run = 0; run < runs; run++) {
    for (const { name, site, session } of homes) samples.add(await everyday(site, session), name)
  }
  print(samples, Object.keys(HOMES))
}

function repositoryOf(files: number): Site {
  const site = new Site()
  for (let index = 0; index < files; index++) {
    const folder = join(site.workspace, `part${Math.floor(index / FILES_A_FOLDER)}`)
    if (index % FILES_A_FOLDER === 0) mkdirSync(folder)
    writeFileSync(join(folder, `file${index}.js`), times(30, (line) => `export const v${line} = ${index}\n`).join(''))
  }
  const env = { ...site.env, MALLOC_TOP_PAD_: '4000000' }
  const git = (...args: string[]) => execFileSync('git', args, { cwd: site.workspace, env })
  git('init', '--quiet')
  // Into one pack, which is quicker than a file for each object.
  git('-c', 'core.bigFileThreshold=1', '-c', 'core.compression=0', 'add', '.')
  return site
}

/** A checkpoint is taken before a turn's first change, and again as the turn ends. */
async function turnIn(site: Site, label: string): Promise<Figures> {
  const { gaps, endMs } = await runTask(site, [echoStep(0, 'date +%N >>part0/file0.js; '), echoStep(1)])
  await commandMs(site, '"data":{"tree":', 'sessions', 'show', '--json')
  return { [`${label}: its first command`]: Number(gaps[0]), [`${label}: its end`]: endMs }
}

async function checkpoints(runs: number): Promise<void> {
  const samples = new Samples()
  const sites = { '50 files': repositoryOf(50), '50,000 files': repositoryOf(50_000) }
  for (let run = 0; run <= runs; run++) {
    for (const [name, site] of Object.entries(sites)) {
      samples.add(await turnIn(site, run ? 'A later turn' : 'Once: the first turn'), name)
    }
  }
  print(samples, Object.keys(sites))
}

function print(samples: Samples, columns: string[]): void {
  const rows = samples.names.map((name) => [name, ...columns.map((column) => samples.median(name, column))])
  printTable(['Milliseconds', ...columns], rows)
}

/** What a long history and a large repository add. Each figure includes starting the command. */
export async function history({ only, runs = 3 }: Options): Promise<void> {
  for (const measure of chosen({ sessions, checkpoints }, only)) await measure(runs)
}
