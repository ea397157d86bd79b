import { stripVTControlCharacters } from 'node:util'
import { codeOf, type Host } from '@cinch/core'
import { latestSession } from '../commands/sessions'
import { EXIT } from '../exit'
import { type SessionFlags, sessionChoicesOf } from '../flags'
import { withHost } from '../host'
import { note, warn } from '../terminal'
import { Chat } from './chat'
import { divertOutput, guardTerminal } from './guard'
import { clip } from './lines'
import { style } from './render/style'
import { Screen } from './screen'
import { Printer } from './transcript/printer'
import { renderChat } from './view'

export interface ChatFlags extends SessionFlags {
  session?: string
  continue?: boolean
}

export async function startChat(prompt: string, flags: ChatFlags): Promise<void> {
  const screen = new Screen()
  const printer = new Printer(screen)
  const onWarning = (message: string): void => (screen.isOpen ? printer.warn(message) : warn(message))
  await withHost({ ...sessionChoicesOf(flags), defaults: { 'file-search': true }, onWarning }, async (host) => {
    await ensureModel(host, flags)
    const ending = new AbortController()
    const chat = new Chat(host, flags, screen, printer, () => ending.abort())
    const { conversation } = chat
    const id = flags.continue ? await latestSession(host) : flags.session
    screen.print(greeting(host, screen.width))
    if (id !== undefined && (await host.ctx.sessions.find(id))) await conversation.open(id)
    await chat.refresh()
    if (prompt) chat.submit(prompt)
    try {
      await takeTerminal(chat, ending)
    } finally {
      chat.entered.clear()
      chat.running?.stop.abort()
      screen.close()
      await conversation.close()
      if (conversation.session?.status.hasInput) note(`\nTo resume: ${resumeCommand(conversation.session.id, flags)}`)
    }
  })
}

/** Before the screen opens, so that a key is typed unseen and a wrong `--model` is an ordinary error. */
async function ensureModel(host: Host, { model }: ChatFlags): Promise<void> {
  try {
    await host.ctx.models.resolve(model)
  } catch (error) {
    if (codeOf(error) !== 'NO_MODEL' || model) throw error
    note('Welcome to Cinch. It needs a model to work with.\n', 'bold')
    await (await import('../login/lead')).leadThroughLogin(host)
  }
}

function takeTerminal(chat: Chat, ending: AbortController): Promise<void> {
  const { screen, printer, host } = chat
  return new Promise((resolve, reject) => {
    ending.signal.addEventListener('abort', () => resolve())
    host.ctx.on('loader/reloaded', (changed) => changed.length > 0 && printer.note(`Reloaded: ${changed.join(', ')}`))
    divertOutput(screen, (text) => printer.note(host.ctx.host.secrets.redact(text)))
    screen.open({
      handleInput: (data) => chat.handleInput(data),
      render(width, height) {
        try {
          return renderChat(chat, width, height)
        } catch (error) {
          // To report it on the screen would draw again, and fail again.
          reject(error)
          return []
        }
      },
    })
    // Until now the terminal turned Enter into a line feed, which the editor takes for a new line.
    process.stdin.once('data', (early) => {
      if (/.\n$/.test(stripVTControlCharacters(String(early)))) chat.handleInput('\r')
    })
    guardTerminal(screen, () => {
      process.exitCode = EXIT.interrupted
      resolve()
    })
  })
}

function greeting({ ctx: { host }, workspace }: Host, width: number): string[] {
  const folder = `${workspace}/`.startsWith(`${host.userHome}/`) ? workspace.replace(host.userHome, '~') : workspace
  return [
    '',
    `${style.accent(style.bold('Cinch'))} ${style.dim(clip(`${host.version} · ${folder}`, width - 6))}`,
    '',
    style.dim(clip('Say what to do. @ names a file, ! runs a command, /help lists the rest.', width)),
  ]
}

/** A session does not keep its preset or the rules of its flags, so a command that left them out would lift them. */
function resumeCommand(id: string, { preset, ask = [], deny = [] }: ChatFlags): string {
  const quote = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)
  const flags = Object.entries({ session: [id], preset: preset ? [preset] : [], ask, deny })
  return ['cinch', ...flags.flatMap(([flag, values]) => values.map((value) => `--${flag} ${quote(value)}`))].join(' ')
}
