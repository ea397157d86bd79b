import { matchesKey } from '@earendil-works/pi-tui'
import { choicesOf, type SettingFlags } from '../flags'
import { withHost } from '../host'
import { PromptEditor } from './input/editor'
import { runShell } from './input/shell'
import { renderMarkdown } from './render/markdown'
import { wrap } from './render/text'
import { Screen } from './screen'

export interface ChatFlags extends SettingFlags {
  session?: string
  continue?: boolean
}

export async function startChat(prompt: string, flags: ChatFlags): Promise<void> {
  await withHost(choicesOf(flags), async (host) => {
    const screen = new Screen()
    const session = await host.openSession({ id: flags.session })
    const show = (text: string): void => screen.print(wrap(text, screen.width))
    const send = async (text: string): Promise<unknown> => {
      show(`› ${text}`)
      const { signal } = new AbortController()
      if (text.startsWith('!')) return runShell(text.slice(1), { host, session, signal, onOutput: show })
      const { answer } = await (await session.prompt(text)).result
      return screen.print(renderMarkdown(answer, screen.width))
    }
    const { cwd, home } = host.ctx.host
    const commands = () => host.ctx.commands.list(cwd)
    const editor = new PromptEditor({ screen, cwd, home, commands, onSubmit: send, onProblem: show })
    await new Promise<void>((leave) => {
      screen.open({
        render: (width) => editor.render(width),
        handleInput: (data) => (matchesKey(data, 'ctrl+d') ? leave() : editor.handleInput(data)),
      })
      if (prompt) void send(prompt)
    })
    screen.close()
  })
}
