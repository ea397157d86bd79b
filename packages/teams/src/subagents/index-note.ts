import { hasTool, type Kernel, oneLine, profileInEffect, type SessionLog } from '@cinch/core'
import { defused } from '@cinch/core/pages'

const MAX_BYTES = 4000

/** The files are read once a turn, and not at every step. */
const notes = new WeakMap<SessionLog, { turn?: number; text: Promise<string | undefined> }>()

/** Tells the model of the agents that people have defined. The tool's description names the shipped ones. */
export function indexNote(kernel: Kernel, log: SessionLog): Promise<string | undefined> {
  const turn = log.status.turn?.input
  const known = notes.get(log)
  const note = known && known.turn === turn ? known : { turn, text: write(kernel, log) }
  notes.set(log, note)
  return note.text
}

async function write(kernel: Kernel, log: SessionLog): Promise<string | undefined> {
  const profile = await profileInEffect(kernel, log)
  if (!hasTool(profile, 'subagent')) return undefined
  const all = await kernel.need('roster').list(profile.cwd, profile.owner)
  const agents = all.filter(({ source }) => source !== 'shipped')
  if (agents.length === 0) return undefined
  let bytes = 0
  const lines = agents
    .map(({ name, description, identity }) => `- ${name}: ${defused(oneLine(description ?? identity, 200))}`)
    .filter((line) => {
      bytes += Buffer.byteLength(line)
      return bytes <= MAX_BYTES
    })
  const rest = agents.slice(lines.length).map(({ name }) => name)
  const more = rest.length > 0 ? [`Also: ${oneLine(rest.join(', '), 1000)}`] : []
  return ['Agents that you can hand work to:', ...lines, ...more].join('\n')
}
