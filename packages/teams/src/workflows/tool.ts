import { defineTool, type Kernel, ToolError, z } from '@cinch/core'
import type { Loaded } from '../toolsets/toolsets'
import { advance } from './advance'
import { findSaved, MAX_SCRIPT_BYTES } from './saved'
import type { Config } from './workflows'

const Input = z.object({
  script: z.string().optional().describe('The body of an async JavaScript function'),
  name: z.string().optional().describe('A saved workflow, in place of script'),
  args: z.record(z.string(), z.unknown()).optional().describe("The script's `args`"),
})

const DESCRIPTION = `Run a script that orchestrates agents. Only what it returns comes back to you. It has plain JavaScript and:
- await agent(prompt, {agent?, model?, schema?, worktree?, label?}): a fresh agent, which knows only the prompt. Gives its answer, or with a JSON Schema a value that fits. With worktree: {result, session, branch, files}. Rejects if the agent fails
- await check(command, {timeout?}): runs a shell command. Gives {ok, exitCode, output}
- phase(title), log(text): progress for the user
Use Promise.all for parallel work. There are no files, network, timers or imports.
The saved workflow "ralph" takes {text, check, rounds?}: a fresh agent tries the task each round until the check command passes.`

export function toolset(kernel: Kernel, config: Config): Loaded {
  const workflow = defineTool({
    name: 'workflow',
    description: DESCRIPTION,
    input: Input,
    // The script touches nothing. What its agents and checks do is judged call by call.
    access: () => ({ session: true }),
    summary: ({ name }) => name ?? 'script',
    async run(given, { session, callId, signal }) {
      const log = await kernel.need('sessions').get(session)
      const read = () => scriptOf(kernel, log.status.profile.cwd, given)
      return advance({ kernel, log, id: callId, signal, config }, { ...given, read })
    },
  })
  return { tools: [workflow] }
}

async function scriptOf({ host }: Kernel, cwd: string, { script, name }: z.infer<typeof Input>): Promise<string> {
  if (name && !script) return (await findSaved(host, cwd, name)).read()
  if (name || !script) throw new ToolError('BAD_ARGUMENTS', 'Give either script or name.')
  if (Buffer.byteLength(script) > MAX_SCRIPT_BYTES) throw new ToolError('BAD_ARGUMENTS', 'A script is at most 64 KB.')
  return script
}
