// Measures the built command on a PostgreSQL of its own (15 or later, as Debian installs it). See docs/performance.md.
import { execFile, spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { chownSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { availableParallelism, loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

const BIN = fileURLToPath(new URL('../apps/cli/bin/cinch.js', import.meta.url))
const SECONDS = Number(process.argv[2] ?? 8)
const WARM_UP_MS = 3000
const LATENCIES_MS = [0, 1000]
/** Requests to the model in a task. Each but the last is answered with a call of `read`. */
const STEPS = 5
/** As many as a host works on at once. */
const CALLERS_A_HOST = 64
const RECORDED_TASKS = 30
const REPLAYS = 4

const DEBIAN = '/usr/lib/postgresql'
const VERSION = Math.max(...readdirSync(DEBIAN).map(Number))
/** PostgreSQL refuses to run as root. */
const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : undefined
const TOKEN = randomBytes(32).toString('hex')
const root = mkdtempSync(join(tmpdir(), 'cinch-bench-'))
const [data, cwd] = [join(root, 'postgres'), join(root, 'project')]
const children = new Set()
const loadAtStart = loadavg()[0]

async function postgres(program, ...args) {
  const options = { ...NOBODY, cwd: root, env: { PATH: process.env.PATH } }
  return (await promisify(execFile)(`${DEBIAN}/${VERSION}/bin/${program}`, args, options)).stdout.trim()
}

const urlOf = (database) => `postgres://cinch@localhost/${database}?host=${root}`
const psql = (database, ...args) => postgres('psql', urlOf(database), '-XAtq', '-v', 'ON_ERROR_STOP=1', ...args)
const sql = (text, database = 'postgres') => psql(database, '-c', text)

async function startPostgres() {
  if (NOBODY) chownSync(root, NOBODY.uid, NOBODY.gid)
  await postgres('initdb', '-D', data, '-U', 'cinch', '-E', 'UTF8', '--no-locale', '--no-sync')
  const settings = [
    `listen_addresses= -k ${root}`,
    'shared_preload_libraries=pg_stat_statements',
    'logging_collector=on -c log_destination=jsonlog -c log_filename=server',
  ]
  await postgres(
    'pg_ctl',
    '-D',
    data,
    '-l',
    join(root, 'start.log'),
    '-o',
    `-c ${settings.join(' -c ')}`,
    '-w',
    'start',
  )
  await sql('CREATE EXTENSION pg_stat_statements')
}

/** The model, over HTTP. The prompt says how many steps to take, and how slowly. */
async function answer(request, response) {
  if (request.method !== 'POST') return response.writeHead(404).end()
  const { messages } = await json(request)
  const [, steps, latency] = JSON.stringify(messages)
    .match(/steps=(\d+) latency=(\d+)/)
    .map(Number)
  const step = messages.filter(({ role }) => role === 'tool').length + 1
  const read = { name: 'read', arguments: JSON.stringify({ file_path: 'notes.txt', offset: step, limit: 20 }) }
  const choice =
    step < steps
      ? { delta: { tool_calls: [{ index: 0, id: `call${step}`, function: read }] }, finish_reason: 'tool_calls' }
      : { delta: { content: 'Done.' }, finish_reason: 'stop' }
  if (latency) await sleep(latency)
  model.answered++
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`)
}

const model = { answered: 0, server: createServer(answer).listen(0, '127.0.0.1') }

async function startHost(database, number) {
  const env = {
    PATH: process.env.PATH,
    HOME: join(root, `user${number}`),
    CINCH_TOKEN: TOKEN,
    CINCH_DATABASE_URL: urlOf(database),
    CINCH_BASE_URL: `http://127.0.0.1:${model.server.address().port}/v1`,
    CINCH_MODEL: 'scripted',
  }
  mkdirSync(env.HOME, { recursive: true })
  const child = spawn(process.execPath, [BIN, 'serve', '--port', '0', '--no-open'], { cwd, env })
  children.add(child)
  let errors = ''
  child.stderr.on('data', (text) => (errors += text))
  const [printed] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')])
  const url = String(printed).match(/http:\/\/[\d.:]+/)?.[0]
  if (!url) throw new Error(`The host did not start: ${errors}`)
  return url
}

async function stopHosts() {
  const running = [...children].filter((child) => child.kill())
  children.clear()
  await Promise.all(running.map((child) => once(child, 'close')))
}

async function task(url, steps, latency = 0) {
  const body = JSON.stringify({ prompt: `steps=${steps} latency=${latency}` })
  const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' }
  const reply = await (await fetch(`${url}/api/v1/task`, { method: 'POST', headers, body })).json()
  if (reply.output !== 'Done.') throw new Error(`A task failed: ${JSON.stringify(reply)}`)
}

/** Those that hosts send. What a function runs inside the server is not counted. */
async function statementsIn(database) {
  const text = 'SELECT sum(calls) FROM pg_stat_statements JOIN pg_database ON oid = dbid WHERE datname ='
  return Number(await sql(`${text} '${database}'`))
}

async function throughput(database, urls, latency) {
  const times = []
  let isOver = false
  const call = async (url, place) => {
    // Callers that began together would stay in step.
    await sleep((latency * place) / CALLERS_A_HOST)
    while (!isOver) {
      const began = performance.now()
      await task(url, STEPS, latency)
      times.push(performance.now() - began)
    }
  }
  const sample = async () => ({
    statements: await statementsIn(database),
    steps: model.answered,
    at: performance.now(),
  })
  const first = await sample()
  const watch = async () => {
    await sleep(WARM_UP_MS)
    const before = await sample()
    await sleep(SECONDS * 1000)
    isOver = true
    return ((model.answered - before.steps) * 1000) / (performance.now() - before.at)
  }
  const callers = urls.flatMap((url) => Array.from({ length: CALLERS_A_HOST }, (_, place) => call(url, place)))
  const [rate] = await Promise.all([watch(), ...callers])
  const last = await sample()
  const median = times.sort((a, b) => a - b)[times.length >> 1]
  const perStep = (last.statements - first.statements) / (last.steps - first.steps)
  const figures = [rate / STEPS, rate, median / 1000, perStep].map((figure) => figure.toFixed(1))
  return [urls.length, callers.length, latency ? `${latency} ms` : 'Instant', ...figures]
}

/** One task at a time, so that no two share a statement. */
async function statementsOfTask(database, url, steps, tasks) {
  const before = await statementsIn(database)
  for (let done = 0; done < tasks; done++) await task(url, steps)
  return ((await statementsIn(database)) - before) / tasks
}

/** What the server logged for a database, with the values put in. */
function recordedScript(database) {
  const entries = readFileSync(join(data, 'log/server.json'), 'utf8').trim().split('\n').map(JSON.parse)
  return entries.flatMap(({ dbname, message, detail = '' }) => {
    const text = dbname === database && message.match(/^(?:statement|execute [^ ]+): (.*)$/s)?.[1]
    const values = [...detail.matchAll(/\$\d+ = (NULL|'(?:[^']|'')*')/g)].map(([, value]) => value)
    return text ? `${text.replace(/\$(\d+)/g, (place, number) => values[number - 1] ?? place)};` : []
  })
}

/** Sends a host's own statements again, with no host: each connection to a copy of the database as it was before. */
async function ceiling() {
  await sql('CREATE DATABASE recorded')
  await startHost('recorded', 0)
  await stopHosts()
  const copies = Array.from({ length: REPLAYS + 1 }, (_, number) => `copy${number}`)
  for (const copy of copies) await sql(`CREATE DATABASE ${copy} TEMPLATE recorded`)
  await sql(`ALTER DATABASE recorded SET log_statement = 'all'`)
  const url = await startHost('recorded', 0)
  const skipped = recordedScript('recorded').length
  const perTask = await statementsOfTask('recorded', url, STEPS, RECORDED_TASKS)
  await stopHosts()
  const script = recordedScript('recorded').slice(skipped)
  writeFileSync(join(root, 'script.sql'), script.join('\n'))
  const eventsIn = (database) => sql('SELECT count(*) FROM cinch.events', database)
  const rows = []
  for (const databases of [copies.slice(0, 1), copies.slice(1)]) {
    const began = performance.now()
    await Promise.all(databases.map((database) => psql(database, '-o', '/dev/null', '-f', 'script.sql')))
    const rounds = (databases.length * 1000) / (performance.now() - began)
    if ((await eventsIn(databases[0])) !== (await eventsIn('recorded')))
      throw new Error('The replay stored other events.')
    const figures = [script.length, RECORDED_TASKS, RECORDED_TASKS * STEPS].map((each) => Math.round(each * rounds))
    rows.push([databases.length, ...figures])
  }
  return { perTask, rows }
}

function table(head, rows) {
  console.log([head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join(''))
}

async function measure() {
  await sql('CREATE DATABASE fleet')
  const urls = [await startHost('fleet', 1)]
  await task(urls[0], STEPS)
  const [short, long] = [
    await statementsOfTask('fleet', urls[0], 1, 10),
    await statementsOfTask('fleet', urls[0], 11, 5),
  ]
  const rows = []
  for (const latency of LATENCIES_MS) rows.push(await throughput('fleet', urls, latency))
  urls.push(await startHost('fleet', 2))
  for (const latency of LATENCIES_MS) rows.push(await throughput('fleet', urls, latency))
  await stopHosts()
  table(['Hosts', 'Callers', 'Model', 'Tasks a second', 'Steps a second', 'Median task, s', 'Statements a step'], rows)
  const alone = await ceiling()
  const costs = {
    'A task of one step': short,
    'Each further step': (long - short) / 10,
    [`A task of ${STEPS} steps`]: alone.perTask,
  }
  table(
    ['One task at a time', 'Statements'],
    Object.entries(costs).map(([name, cost]) => [name, cost.toFixed(1)]),
  )
  table(['Connections, with no host', 'Statements a second', 'Tasks a second', 'Steps a second'], alone.rows)
  const machine = `${availableParallelism()} cores for everything, load ${loadAtStart.toFixed(1)} at the start`
  console.log(`A task is ${STEPS} steps. Node ${process.versions.node}, PostgreSQL ${VERSION} with fsync, ${machine}.`)
}

async function cleanUp() {
  for (const child of children) child.kill('SIGKILL')
  await postgres('pg_ctl', '-D', data, '-m', 'immediate', 'stop').catch(() => {})
  rmSync(root, { recursive: true, force: true, maxRetries: 3 })
}

process.once('uncaughtException', (error) => cleanUp().then(() => Promise.reject(error)))
process.once('SIGINT', () => cleanUp().then(() => process.exit(130)))
try {
  mkdirSync(cwd)
  writeFileSync(join(cwd, 'notes.txt'), 'A line of the notes, about as long as a line of code.\n'.repeat(100))
  await startPostgres()
  await measure()
} finally {
  await cleanUp()
  model.server.close().closeAllConnections()
}
