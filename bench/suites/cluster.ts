import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Fleet } from '../kit/fleet'
import { Postgres } from '../kit/postgres'
import { chosen, median, type Options, printTable, times } from '../kit/samples'

const WARM_UP_MS = 3000
const MEASURED_MS = 8000
const LATENCIES_MS = [0, 1000]
const STEPS = 5
/** As many as a host works on at once. */
const CALLERS_A_HOST = 64
const RECORDED_TASKS = 30
const REPLAYS = 4

async function startFleet(postgres: Postgres, database: string): Promise<Fleet> {
  const fleet = new Fleet(postgres.urlOf(database))
  await fleet.addHost()
  return fleet
}

async function underLoad(fleet: Fleet, statements: () => Promise<number>, latency: number): Promise<number[]> {
  const seconds: number[] = []
  let isOver = false
  const call = async (url: string, place: number): Promise<void> => {
    // Callers that began together would stay in step.
    await sleep((latency * place) / CALLERS_A_HOST)
    while (!isOver) {
      const began = performance.now()
      await fleet.task(STEPS, latency, url)
      seconds.push((performance.now() - began) / 1000)
    }
  }
  const watch = async (): Promise<number> => {
    await sleep(WARM_UP_MS)
    const [steps, began] = [fleet.steps, performance.now()]
    await sleep(MEASURED_MS)
    isOver = true
    return ((fleet.steps - steps) * 1000) / (performance.now() - began)
  }
  const before = { statements: await statements(), steps: fleet.steps }
  const callers = fleet.urls.flatMap((url) => times(CALLERS_A_HOST, (place) => call(url, place)))
  const [rate] = await Promise.all([watch(), ...callers])
  const perStep = ((await statements()) - before.statements) / (fleet.steps - before.steps)
  return [fleet.urls.length, callers.length, latency, rate / STEPS, rate, median(seconds), perStep]
}

async function throughput(postgres: Postgres): Promise<void> {
  await postgres.sql('CREATE DATABASE busy')
  const fleet = new Fleet(postgres.urlOf('busy'))
  const rows = []
  while (fleet.urls.length < 2) {
    await fleet.addHost()
    for (const latency of LATENCIES_MS) rows.push(await underLoad(fleet, () => postgres.statementsIn('busy'), latency))
  }
  await fleet.stop()
  printTable(
    ['Hosts', 'Callers', 'Model, ms', 'Tasks a second', 'Steps a second', 'Median task, s', 'Statements a step'],
    rows,
  )
}

/** One task at a time, so that no two share a statement. */
async function statements(postgres: Postgres): Promise<void> {
  await postgres.sql('CREATE DATABASE counted')
  const fleet = await startFleet(postgres, 'counted')
  const ofTask = async (steps: number, tasks = 5): Promise<number> => {
    const before = await postgres.statementsIn('counted')
    for (let done = 0; done < tasks; done++) await fleet.task(steps)
    return ((await postgres.statementsIn('counted')) - before) / tasks
  }
  await fleet.task(STEPS)
  const [short, usual, long] = [await ofTask(1), await ofTask(STEPS), await ofTask(11)]
  await fleet.stop()
  const costs = { 'A task of one step': short, 'Each further step': (long - short) / 10, 'A task of five steps': usual }
  printTable(['One task at a time', 'Statements'], Object.entries(costs))
}

/** Sends a host's own statements again, with no host: each connection to a copy of the database as it was before. */
async function ceiling(postgres: Postgres): Promise<void> {
  await postgres.sql('CREATE DATABASE recorded')
  await (await startFleet(postgres, 'recorded')).stop()
  const copies = times(REPLAYS + 1, (number) => `copy${number}`)
  for (const copy of copies) await postgres.sql(`CREATE DATABASE ${copy} TEMPLATE recorded`)
  await postgres.sql(`ALTER DATABASE recorded SET log_statement = 'all'`)
  const fleet = await startFleet(postgres, 'recorded')
  const skipped = postgres.logged('recorded').length
  for (let done = 0; done < RECORDED_TASKS; done++) await fleet.task(STEPS)
  await fleet.stop()
  const script = postgres.logged('recorded').slice(skipped)
  writeFileSync(join(postgres.folder, 'script.sql'), script.join('\n'))
  const rows = []
  for (const databases of [copies.slice(0, 1), copies.slice(1)]) {
    const began = performance.now()
    await Promise.all(databases.map((database) => postgres.psql(database, '-o', '/dev/null', '-f', 'script.sql')))
    const rounds = (databases.length * 1000) / (performance.now() - began)
    const rates = [script.length, RECORDED_TASKS, RECORDED_TASKS * STEPS].map((each) => each * rounds)
    rows.push([databases.length, ...rates])
  }
  const counts = ['recorded', ...copies].map((database) => postgres.sql('SELECT count(*) FROM cinch.events', database))
  if (new Set(await Promise.all(counts)).size > 1) throw new Error('The replay stored other events.')
  printTable(['Connections, with no host', 'Statements a second', 'Tasks a second', 'Steps a second'], rows)
}

/** Tasks through the gateway of one host and of two, on PostgreSQL. */
export async function cluster({ only }: Options): Promise<void> {
  const postgres = new Postgres()
  await postgres.start()
  for (const measure of chosen({ throughput, statements, ceiling }, only)) await measure(postgres)
  console.log(`A task is ${STEPS} steps. PostgreSQL ${postgres.version} with fsync, on the same cores as the hosts.`)
}
