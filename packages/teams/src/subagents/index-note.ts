import { hasTool, type Kernel, oneLine, profileInEffect, type SessionLog } from '@cinch/core'
import { defused } from '@cinch/core/pages'

const MAX_BYTES = 4000

/** Tells the model of the agents that people have defined. The tool's description names the shipped ones. */
export async function indexNote(kernel: Kernel, log: SessionLog): Promise<string | undefined> {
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
