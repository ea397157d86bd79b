import { codeOf, count, messageOf, nearName, type SlashCommand } from '@cinch/core'
import type { ModelService } from '@cinch/llm'
import type { Chat } from './chat'
import { clip } from './lines'
import { style } from './render/style'

interface ChatCommand extends Pick<SlashCommand, 'name' | 'description'> {
  run(chat: Chat): unknown
}

const KEYS = `enter      send; during a turn, steer it
tab        during a turn, queue for the next one
ctrl+j     new line
esc        interrupt
shift+tab  next mode: auto, ask, plan
ctrl+o     expand a tool call or a thought
ctrl+r     search earlier prompts
ctrl+g     write in $EDITOR
@  !       name a file; run a shell command
ctrl+c     twice to leave`

const OWN: ChatCommand[] = [
  { name: 'help', description: 'List the commands and keys', run: help },
  { name: 'continue', description: 'Go on with an interrupted turn', run: carryOn },
  { name: 'login', description: 'Add a key for a provider', run: (chat) => chat.logIn() },
  { name: 'exit', description: 'Leave the chat', run: (chat) => chat.leave() },
]

/** With no argument, these commands ask for one. */
const PICKERS = new Map(Object.entries({ resume: pickSession, model: pickModel, rewind: pickTurn }))
const FORCEABLE = ['EDITED_SINCE', 'ONLY_COPY', 'WORKSPACE_BUSY']

export async function listCommands({ host, conversation }: Chat): Promise<Omit<SlashCommand, 'run'>[]> {
  const shared = await host.ctx.commands.list(host.workspace, undefined, conversation.session?.id)
  const all = [...shared.filter(({ name }) => !OWN.some((own) => own.name === name)), ...OWN]
  // Enter on a bare / runs the first.
  return all.sort((a, b) => Number(b.name === 'help') - Number(a.name === 'help') || a.name.localeCompare(b.name))
}

/** Resolves to false when `line` is no command, as a path is not. */
export async function runCommand(chat: Chat, line: string): Promise<boolean> {
  const [, typed, args] = /^\/([^\s/]+)(?:\s+(.+))?$/s.exec(line.trim()) ?? []
  if (!typed) return false
  const name = typed.toLowerCase().replace(/^quit$/, 'exit')
  const { host, conversation, printer } = chat
  const own = OWN.find((command) => command.name === name)?.run
  if (!own && !(await host.ctx.commands.find(line, host.workspace, conversation.session?.id))) {
    const names = (await listCommands(chat)).map((command) => command.name)
    const near = nearName(name, names)
    if (args && !near) return false
    throw new Error(`There is no /${typed}. ${near ? `Did you mean /${near}?` : '/help lists the commands.'}`)
  }
  if (['new', 'resume', 'rewind'].includes(name) && conversation.isWorkingHere) {
    throw new Error(`A turn is running. Press Esc to stop it, then use /${name}.`)
  }
  printer.command(line.trim())
  const run = own ?? (args ? undefined : PICKERS.get(name)) ?? (name === 'rewind' ? rewind : runInSession)
  await run(chat, line.trim())
  return true
}

async function runInSession(chat: Chat, line: string): Promise<void> {
  const { conversation, printer } = chat
  const session = await conversation.need()
  const result = await chat.task(line, (signal) => session.command(line, signal))
  if (result?.text) printer.text(result.text)
  if (result?.session && result.session !== session.id) await conversation.open(result.session, /^\/new\b/i.test(line))
  if (result?.prompt) await conversation.send(result.prompt)
}

async function help(chat: Chat): Promise<void> {
  const { printer } = chat
  const rows = (await listCommands(chat)).map(({ name, description }) => {
    return `  ${style.accent(clip(`/${name}`, printer.width).padEnd(13))} ${clip(description, printer.width - Math.max(15, name.length + 3))}`
  })
  printer.block(rows)
  printer.text(KEYS)
}

async function carryOn({ conversation, printer }: Chat): Promise<void> {
  if (!(await conversation.carryOn())) printer.note('There is no interrupted turn.')
}

async function pickSession(chat: Chat): Promise<void> {
  const { host, conversation, printer } = chat
  const others = (await host.listSessions({ limit: 500 })).filter(
    ({ id, title, parent }) => title && !parent && id !== conversation.session?.id,
  )
  if (others.length === 0) return printer.note('This workspace has no other session.')
  const choices = others.map(({ id, title, updatedAt }) => ({ label: title, aside: ago(updatedAt), value: id }))
  const id = await chat.pick('Resume a session', choices)
  if (id) await conversation.open(id)
}

async function pickModel(chat: Chat): Promise<void> {
  const current = chat.standing.model
  const ids = [...new Set([current, ...(chat.host.ctx.models as ModelService).list()])]
  const choices = ids.map((id) => ({ label: id, aside: id === current ? 'current' : '', value: id }))
  const id = await chat.pick('Switch the model, or name any with /model provider/name', choices)
  if (id) await runInSession(chat, `/model ${id}`)
}

async function pickTurn(chat: Chat): Promise<void> {
  const { session } = chat.conversation
  const turns = (await session?.turns())?.toReversed() ?? []
  if (!session || turns.length === 0) return chat.printer.note('There is nothing to rewind.')
  const choices = turns.map(({ prompt, time }, index) => ({ label: prompt, aside: ago(time), value: index + 1 }))
  const back = await chat.pick('Take the conversation and the files back to before…', choices)
  if (back) await rewind(chat, `/rewind ${back}`)
}

async function rewind(chat: Chat, line: string): Promise<void> {
  try {
    await runInSession(chat, line)
  } catch (error) {
    if (!FORCEABLE.includes(codeOf(error) ?? '')) throw error
    // The last sentence names the command line's flags.
    chat.printer.warn(messageOf(error).replace(/\. [^.]*--force.*$/, '.'))
    const force = await chat.pick('Rewind all the same?', [
      { label: 'No, leave everything as it is', value: false },
      { label: 'Yes, overwrite the files', value: true },
    ])
    if (force) await runInSession(chat, `${line} force`)
  }
}

function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000)
  if (minutes < 1) return 'just now'
  if (minutes < 60) return `${minutes} min ago`
  return `${minutes < 1440 ? count(Math.floor(minutes / 60), 'hour') : count(Math.floor(minutes / 1440), 'day')} ago`
}
