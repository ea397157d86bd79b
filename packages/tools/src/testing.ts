import { delimiter, dirname } from 'node:path'
import {
  calls,
  Site,
  says,
  scriptedModel,
  startHost,
  type TestHost,
  type TestHostOptions,
  together,
} from '@cinch/core/testing'
import { startSshd } from '@cinch/sandbox-policy/testing'
import { rgPath } from '@vscode/ripgrep'

type Reply = ReturnType<typeof calls>

/** The same folders, reached through an sshd whose user has the site's home folder and variables, and an `rg`. */
async function startOverSsh({ files, site = new Site(files), ...options }: TestHostOptions): Promise<TestHost> {
  const PATH = dirname(rgPath) + delimiter + site.env.PATH
  const sshd = await startSshd({ home: site.userHome.path, env: { ...site.env, PATH, ...options.env } })
  // These two look at the remote before every step, which would double the time and try no tool.
  const plugins = { instructions: false, skills: false, ...options.plugins } as const
  const host = await startHost({ ...options, site, plugins, env: { ...options.env, ...sshd.env } })
  await host.host.openSession({ id: 'test', cwd: sshd.url(site.workspace.path) })
  return host
}

/** The `ssh` project in vitest.config.ts runs the tests of files, search and the shell a second time. */
const start = process.env.TOOLS_OVER_SSH ? startOverSsh : startHost

/** A real host whose model makes whatever call a test names, so that a test reads as a conversation. */
export async function startAgent(options: TestHostOptions = {}) {
  const replies: Reply[] = []
  const model = scriptedModel(() => replies.shift() ?? says('done'))
  const agent = {
    model,
    host: await start({ ...options, model }),
    get workspace() {
      return agent.host.workspace
    },
    /** Makes the calls in one reply, and resolves to their results as the model got them. */
    async callAll(...all: Reply[]): Promise<string[]> {
      replies.push(together(...all))
      await agent.host.run()
      return model.lastRequest.toolResults.slice(-all.length)
    },
    async call(name: string, args: object): Promise<string> {
      return (await agent.callAll(calls(name, args))).join()
    },
    read: (file_path: string, more = {}): Promise<string> => agent.call('read', { file_path, ...more }),
    write: (file_path: string, content: string): Promise<string> => agent.call('write', { file_path, content }),
    edit: (file_path: string, old_string: string, new_string: string, more = {}): Promise<string> =>
      agent.call('edit', { file_path, old_string, new_string, ...more }),
    bash: (command: string, more = {}): Promise<string> => agent.call('bash', { command, ...more }),
    async restart(): Promise<void> {
      agent.host = await agent.host.restart()
    },
  }
  return agent
}

/** An agent that has read `content`, in a file named `f`. */
export async function afterReading(content: string | Uint8Array) {
  const agent = await startAgent({ files: { f: content } })
  await agent.read('f')
  return agent
}
