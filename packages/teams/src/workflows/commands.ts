import type { CommandResult, Environment, Json, Session, SlashCommand } from '@cinch/core'
import { turnOn } from '../toolsets/toolsets'
import { describe, findSaved, savedWorkflows } from './saved'

const OPTION = /^--([\w-]+)(?:(?:=|\s+)(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|“([^”]*)”|(?!--)(\S+)))?(?:\s+|$)/s

/** Options come first. The rest is `text`, as it was typed, since prose has apostrophes and dashes of its own. */
export function parseArguments(typed: string): Record<string, Json> {
  const args: Record<string, Json> = {}
  let text = typed
  for (let match = OPTION.exec(text); match; match = OPTION.exec(text)) {
    const [whole, name = '', quoted, ...others] = match
    args[name] = quoted?.replace(/\\(["\\])/g, '$1') ?? others.find((value) => value !== undefined) ?? true
    text = text.slice(whole.length)
  }
  return { text: text.replace(/^--\s+/, ''), ...args }
}

/** One for each saved workflow. */
export async function savedCommands(host: Environment, cwd: string): Promise<SlashCommand[]> {
  const commands = (await savedWorkflows(host, cwd)).map(
    async (saved): Promise<SlashCommand> => ({
      name: saved.name,
      description: await describe(saved),
      isTemplate: true,
      run: (typed, session) => request(session, saved.name, typed),
    }),
  )
  return Promise.all(commands)
}

/** `/workflow`, which also reaches one whose name another command has. */
export async function runOrList(host: Environment, typed: string, session: Session): Promise<CommandResult> {
  const { cwd } = session.status.profile
  const [, name, rest = ''] = /^(\S+)\s*(.*)$/s.exec(typed) ?? []
  if (name) return request(session, (await findSaved(host, cwd, name)).name, rest)
  return { text: (await savedCommands(host, cwd)).map((one) => `/${one.name}  ${one.description}`).join('\n') }
}

/** The front end sends the prompt as it does any other, with its sender's rights. The event tells it from mere text. */
export async function request({ log }: Session, name: string, typed: string): Promise<CommandResult> {
  const line = `/${name} ${typed}`.trim()
  const args = parseArguments(typed)
  await log.commit([turnOn('workflows'), { type: 'workflow/requested', data: { line, name, args } }])
  return { prompt: line }
}
