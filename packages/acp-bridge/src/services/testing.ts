import type { ScriptedReply } from '@cinch/core'
import { calls, says, scriptedModel, startHost, type TestHostOptions } from '@cinch/core/testing'
import { attachServices, type Editor } from './services'

/** A real host whose model makes whatever call a test names, in sessions that an editor has opened. */
export async function startEditor(options: TestHostOptions = {}) {
  const replies: ScriptedReply[] = []
  const model = scriptedModel(() => replies.shift() ?? says('done'))
  const host = await startHost({ ...options, model })

  async function open(id: string, { cwd, ...editor }: Partial<Editor> & { cwd?: string } = {}) {
    const session = await host.host.openSession({ id, cwd })
    const request = () => Promise.reject(new Error('The editor offers nothing.'))
    const close = await attachServices(host.ctx, session, { params: {}, capabilities: {}, request, ...editor })
    const start = (name: string, args = {}) => {
      replies.push(calls(name, args))
      return session.prompt('Go.')
    }
    return {
      session,
      close,
      start,
      async call(name: string, args = {}): Promise<string | undefined> {
        await (await start(name, args)).result
        return model.lastRequest.toolResults.at(-1)
      },
      notices: async () => (await host.events('session/notice', id)).map(({ data }) => data.text),
    }
  }
  return { host, model, open }
}
