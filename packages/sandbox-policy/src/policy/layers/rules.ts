import { resolve } from 'node:path'
import { type Hearing, shown } from '../hearing'
import type { Rule } from '../rules/rule'
import { Rules } from '../rules/rules'
import type { Command } from '../shell/script'

/** The user's deny and ask rules. Neither gives way to an allow rule. */
export function judgeRules(hearing: Hearing): void {
  const { deny, ask, verdict } = hearing
  if (deny === Rules.NONE && ask === Rules.NONE) return
  for (const [{ text }, what] of caught(hearing, deny)) {
    verdict.deny(`The user's settings deny ${what}, by the rule ${text}. Do without it.`)
  }
  for (const [{ text }, what] of caught(hearing, ask)) verdict.ask(`The rule ${text} asks about ${what}.`)
  for (const rules of [deny, ask]) judgeDoubts(hearing, rules)
}

function caught(hearing: Hearing, rules: Rules): [rule: Rule, what: string][] {
  const { call, touches } = hearing
  const found: [Rule | undefined, string][] = [
    [rules.naming(call.name), call.name],
    [call.access.net ? rules.naming('network') : undefined, 'the network'],
    [typeof call.access.net === 'string' ? rules.onHost(call.access.net) : undefined, `contacting ${call.access.net}`],
    ...commandsOf(hearing).map(([kind, command]): [Rule | undefined, string] => [
      rules.catching(kind, command, 'yes'),
      shown(command),
    ]),
    ...touches.map(({ path, name, use }): [Rule | undefined, string] => [
      rules.onPath(path, use) ?? rules.onPath(resolve(name), use),
      `${use === 'read' ? 'reading' : 'changing'} ${path}`,
    ]),
  ]
  // Once for each rule, since a glob may name a thousand files.
  return [...new Map(found.reverse().flatMap(([rule, what]) => (rule ? [[rule, what] as const] : [])))]
}

function judgeDoubts(hearing: Hearing, rules: Rules): void {
  const { verdict, touches } = hearing
  for (const [kind, command] of commandsOf(hearing)) {
    const rule = rules.catching(kind, command, 'maybe')
    if (rule) verdict.ask(`${shown(command)} may fall under the rule ${rule.text}. Write its arguments out.`)
  }
  const isDoubtful = touches.some(
    ({ by, use, certainty }) => by === 'redirect' && use === 'write' && certainty === 'guess',
  )
  if (isDoubtful && rules.has('edit')) verdict.ask('It redirects to a file that a rule may cover. Write the path out.')
}

function commandsOf({ call, script }: Hearing): [kind: 'bash' | 'network', Command][] {
  const tool: Command = {
    written: [{ text: call.name, sure: true }],
    program: call.name.toLowerCase(),
    args: [],
    folders: [],
    via: [],
    spelledBy: [],
  }
  const online = call.access.net ? [tool, ...script.commands] : []
  return [
    ...script.commands.map((command): ['bash', Command] => ['bash', command]),
    ...online.map((command): ['network', Command] => ['network', command]),
  ]
}
