import { statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { count, type Kernel, namesIn, SettingsError, sameName, spellings, suggest } from '@cinch/core'
import { BadFile, Reader } from '@cinch/core/pages'
import { MAX_TEXT, parseAgent } from './parse'
import { type Place, placesOf } from './places'
import { SHIPPED } from './shipped'
import type { Agent } from './types'

const MAX_PER_FOLDER = 500

export interface Found {
  agents: Agent[]
  warnings: Reader['warnings']
}

export async function findAgents(kernel: Kernel, cwd: string, owner?: string): Promise<Found> {
  const reader = await Reader.open(kernel, kernel.need('policy').boundary({ cwd }))
  const byName = new Map(SHIPPED.map((draft): [string, Agent] => [draft.name, { ...draft, source: 'shipped' }]))
  for (const place of placesOf(kernel.host, cwd, owner)) {
    for (const agent of await agentsIn(place, reader)) {
      const name = sameName(agent.name, [...byName.keys()]) ?? agent.name
      byName.set(name, agent.source === 'project' ? narrowed(agent, byName.get(name), reader) : agent)
    }
  }
  return { agents: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), warnings: reader.warnings }
}

export function pick(wanted: string, { agents, warnings }: Found): Agent {
  const names = agents.map(({ name }) => name)
  const name = sameName(wanted.replace(/^@/, ''), names)
  const agent = agents.find((one) => one.name === name)
  if (agent) return agent
  const broken = warnings.find(({ place }) => place.includes(`/agents/${wanted}`))
  const advice = broken ? `${broken.place}: ${broken.problem}` : suggest(wanted, names)
  throw new SettingsError('NO_AGENT', `There is no agent "${wanted}". ${advice}`)
}

/** Anyone may have written a project's file. It starts no program, and a read-only name stays read-only. */
function narrowed({ runtime, ...agent }: Agent, replaced: Agent | undefined, reader: Reader): Agent {
  if (runtime) {
    const advice = 'Copy the agent to $CINCH_HOME/agents to use it.'
    reader.warn(agent.file ?? agent.name, `The runtime is ignored, since a project may not start one. ${advice}`)
  }
  return replaced?.tier === 'read-only' ? { ...agent, tier: 'read-only' } : agent
}

async function agentsIn(place: Place, reader: Reader): Promise<Agent[]> {
  const names = namesIn(place.folder).filter((name) => !/^\.|^readme\.md$/i.test(name))
  if (names.length > MAX_PER_FOLDER) reader.warn(place.folder, `Only the first ${MAX_PER_FOLDER} agents are loaded.`)
  const agents: Agent[] = []
  for (const path of names.slice(0, MAX_PER_FOLDER).map((name) => join(place.folder, name))) {
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory()
    const identity = isFolder ? fileIn(path, 'IDENTITY.md') : undefined
    // Claude Code's agents may be sorted into folders.
    const singles = isFolder ? namesIn(path).map((name) => join(path, name)) : [path]
    if (isFolder && !identity && place.source === 'user') {
      reader.skip(path, new BadFile('It has no IDENTITY.md. Add one that says what the agent does.'))
      continue
    }
    for (const file of identity ? [identity] : singles.filter((one) => /\.md$/i.test(one)).slice(0, MAX_PER_FOLDER)) {
      try {
        agents.push(await readAgent(file, identity && path, place, reader))
      } catch (error) {
        reader.skip(file, error)
      }
    }
  }
  return agents
}

async function readAgent(file: string, folder: string | undefined, place: Place, reader: Reader): Promise<Agent> {
  const draft = parseAgent((await reader.read(file, place.scope)).text, basename(folder ?? file), Boolean(folder))
  const soulFile = folder && fileIn(folder, 'SOUL.md')
  const soul = soulFile && (await reader.read(soulFile, place.scope)).text.trim()
  if (soul && soul.length > MAX_TEXT)
    throw new BadFile(`Its SOUL.md is over ${count(MAX_TEXT, 'character')}. Shorten it.`)
  return { ...draft, soul: soul || undefined, source: place.source, file }
}

export function fileIn(folder: string, wanted: string): string | undefined {
  const [name] = spellings(wanted, namesIn(folder))
  return name && join(folder, name)
}
