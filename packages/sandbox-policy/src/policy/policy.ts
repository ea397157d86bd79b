import { type Context, type Environment, type Policy, SettingsError } from '@cinch/core'
import { Config, rulesIn } from './config'
import { LayeredPolicy } from './layered'

export { Config }
export const name = 'policy'
export const inject = ['sandbox']

function warnOfUnknownTools({ allow, ask, deny }: Config, tools: string[], host: Environment): void {
  const known = [...tools.map((tool) => tool.toLowerCase()), 'network']
  for (const { kind, pattern, text } of rulesIn([...deny, ...ask, ...allow])) {
    // An MCP server's tools may come at any time, and only a runtime's own session has the tool that starts it.
    if (kind !== 'tool' || known.includes(pattern) || /^(mcp|runtime)__/.test(pattern)) continue
    host.warn(`The rule "${text}" names no tool, so it does nothing. Choose from: ${known.join(', ')}.`)
  }
}

export function apply(ctx: Context, config: Config) {
  const { host, sandbox } = ctx
  const policyAt = ctx.loader.workspaces.follow(ctx, Config, config, (config, cwd) => {
    if (config) return new LayeredPolicy(config, { ...host, cwd }, sandbox)
    throw new SettingsError('BAD_SETTING', `The settings for ${cwd} have no policy row. Start Cinch in that folder.`)
  })
  ctx.provide('policy', {
    mode: (profile) => policyAt(profile.cwd).mode(profile),
    boundary: (profile) => policyAt(profile.cwd).boundary(profile),
    judge: (call, verdict) => policyAt(call.profile.cwd).judge(call, verdict),
    screen: (call) => policyAt(call.profile.cwd).screen(call),
    remember: (cwd, rules) => policyAt(cwd).remember(cwd, rules),
    remembered: (cwd) =>
      policyAt(cwd)
        .saved.read(cwd)
        .map(({ text }) => text),
    forget: (cwd, rule) => policyAt(cwd).saved.remove(cwd, rule),
  } satisfies Policy)
  ctx.on('commands/list', () => [
    {
      name: 'permissions',
      description: 'Show the mode, the tier and the rules',
      run: (_, { status: { profile } }) => ({ text: policyAt(profile.cwd).describe(profile) }),
    },
  ])
  // Tools may be mounted after this row, but they are all there by the first step.
  const stopListening = ctx.on('session/event', ({ type }) => {
    if (type !== 'step/start') return
    stopListening()
    warnOfUnknownTools(config, ctx.root.get('tools')?.names() ?? [], ctx.host)
  })
}
