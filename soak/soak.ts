import { parseArgs } from 'node:util'
import { startModel } from '../bench/kit/model'
import { audit } from './audit'
import { Cinch } from './cinch'
import { Bot } from './clients/bot'
import { Editor } from './clients/editor'
import { Tab } from './clients/tab'
import { fillDisk, kill, reload } from './faults'
import { growthOf, measureAtRest } from './growth'
import { answer } from './model'
import { Run } from './run'
import { tamperWith } from './sabotage'
import { prepareSite } from './site'

const { values: flags } = parseArgs({
  options: {
    minutes: { type: 'string', default: '10' },
    seed: { type: 'string', default: String(Date.now() % 1e6) },
    /** Breaks Cinch on purpose, to show that each check can fail. */
    sabotage: { type: 'boolean', default: false },
    /** A folder for each process's output, and its heap snapshots at rest. Taking those swells its RSS. */
    keep: { type: 'string' },
  },
})
const minutes = Number(flags.minutes)
if (!(minutes > 0)) throw new Error('--minutes takes a number above 0.')

const run = new Run(flags.seed)
run.say(`Seed ${flags.seed}, ${minutes} minutes of load.`)
const model = await startModel((request) => answer(run, request))
const site = prepareSite({ ...flags, minutes, modelUrl: model.url })
const [server, agent] = [new Cinch(site, 'serve', '--no-open'), new Cinch(site, 'acp')]
const hosts = [server, agent]
for (const host of hosts) await host.start()
const bots = site.folders.flatMap((cwd) => [new Bot(run, 'bot', cwd), new Bot(run, 'reader', cwd)])
const clients = [...bots, new Editor(run, agent), await Tab.open(run, server)]
const work = clients.map((client) => () => client.converse())
const faults = [reload(run, server), reload(run, agent), fillDisk(run, site)]

await run.phase('With kill -9', minutes * 0.3, [...work, ...faults, kill(run, hosts)])
await run.phase('Warming up', minutes * 0.15, [...work, ...faults])
for (const host of hosts) host.restore()
const [before, turnsBefore] = [await measureAtRest(hosts), run.acknowledged.size]
await run.phase('With no kill', minutes * 0.25, [...work, ...faults])
for (const host of hosts) host.restore()
// A reload empties whatever a row has been collecting, and so would hide its leak.
await run.phase('With no reload either', minutes * 0.3, [...work, fillDisk(run, site)])
const after = await measureAtRest(hosts)
run.say(`At rest, before and after those ${run.acknowledged.size - turnsBefore} turns:`)
for (const [n, { name }] of hosts.entries()) growthOf(run, name, before[n], after[n])

// What counts is what a new process finds on the disk.
for (const host of hosts) await host.kill()
if (flags.sabotage) tamperWith(site)
await server.start()
await audit(run, site, await server.ask('sessions'))
for (const host of hosts) for (const death of host.deaths) run.fail('died', death)
run.count('Failed writes that serve reported', server.failedWrites)
process.exit(run.report())
