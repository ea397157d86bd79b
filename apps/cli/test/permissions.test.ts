import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { calls, needs, says } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { BIN, User } from './cinch'

needs('bwrap')('denies an unattended call, and prints a flag that allows it when pasted', async () => {
  const user = new User([calls('bash', { command: `touch "it's" && chmod +x "it's"` }), says('ok')])
  const { stderr } = await user.cinch('run', '--mode', 'ask', 'Go.')
  expect(user.workspace.has("it's")).toBe(false)

  const [, flags] = /To allow it, add (.*)/.exec(stderr) ?? []
  const pasted = ['-c', `"$0" "$1" run --mode ask ${flags} Go. </dev/null`, process.execPath, BIN]
  const second = await promisify(execFile)('bash', pasted, { cwd: user.workspace.path, env: user.env })
  expect(user.workspace.has("it's")).toBe(true)
  expect(second.stderr).toContain("Note: `chmod +x it's` changes rights or owners.")
})

it('prints a plan as the answer, with the command that carries it out', async () => {
  const write = calls('write', { file_path: 'a', content: 'a' })
  const user = new User([write, calls('propose_plan', { plan: '1. Write a.' }), says('There.'), write, says('Done.')])
  const limits = ['--preset', 'coding', '--deny', 'edit(b)', '--ask', 'todo']
  expect(await user.cinch('run', '--mode', 'plan', ...limits, 'Go.')).toEqual({
    code: 0,
    stdout: '1. Write a.\n',
    stderr: expect.stringContaining("cinch run --continue --mode auto --preset 'coding' --ask 'todo' --deny 'edit(b)'"),
  })
  expect(user.workspace.has('a')).toBe(false)

  expect(await user.cinch('run', '--continue', '--mode', 'auto')).toMatchObject({ code: 0, stdout: 'Done.\n' })
  expect(user.workspace.read('a')).toBe('a')
})
