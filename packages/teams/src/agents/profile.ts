import { realpathSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { type ChildOptions, type Kernel, type Profile, remoteOf, sha256 } from '@cinch/core'
import type { Agent } from './types'

const CLAUDE_ALIAS = /^(opus|sonnet|haiku)$/i

/** What makes a session this agent. `parent` has its workspace, and the model that it would otherwise have. */
export async function profileOf(
  kernel: Kernel,
  agent: Agent,
  parent?: Readonly<Profile>,
): Promise<Partial<ChildOptions>> {
  const { name, source, file = '', tools, without, skills, tier, identity, soul } = agent
  const folder = /^identity\.md$/i.test(basename(file)) ? dirname(file) : undefined
  // Two projects may each have an agent of this name, and neither may write the other's memory.
  const memory = source === 'project' ? `${name}.${sha256(file).slice(0, 12)}` : name
  const definition = file ? realpathSync(folder ?? file) : undefined
  const canRead = !agent.runtime && !(parent && remoteOf(parent.cwd))
  const whereFilesAre = folder && canRead && `Your own files, which you can read, are in ${folder}.`
  return {
    agent: { name, icon: agent.icon, memory, definition },
    instructions: [`You are the agent "${name}".`, identity, soul, whereFilesAre].filter(Boolean).join('\n\n'),
    model: agent.runtime ? undefined : await modelOf(kernel, agent, parent?.model),
    tools,
    without,
    skills,
    tier,
  }
}

async function modelOf(kernel: Kernel, { model, source }: Agent, inherited?: string): Promise<string | undefined> {
  if (!model || (source !== 'project' && !CLAUDE_ALIAS.test(model))) return model
  // An alias means nothing to another provider, and a project may not send the work to one.
  const models = kernel.need('models')
  const [provider] = (await models.resolve(inherited)).id.split('/')
  const offered = models.list().filter((id) => id.startsWith(`${provider}/`))
  if (CLAUDE_ALIAS.test(model)) return offered.find((id) => id.includes(`claude-${model.toLowerCase()}`))
  return offered.find((id) => id === model || id === `${provider}/${model}`)
}
