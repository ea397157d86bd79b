import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, symlinkSync } from 'node:fs'
import { needs, says } from '@cinch/core/testing'
import { expect, onTestFinished } from 'vitest'
import { BIN, ON_A_TERMINAL, User } from './cinch'

const ID = `bot:it's "$(touch canary)" \`touch canary\` !! 你好`

needs('python3')('completes in a real bash, where an id stays text', async () => {
  const user = new User([says('ok')], { 'notes/a': '', 'nothing.jsonl': '' })
  await user.cinch('run', '--session', ID, '$(touch canary)')
  mkdirSync(user.root.join('bin'))
  symlinkSync(BIN, user.root.join('bin/cinch'))
  const env = { ...user.env, PATH: `${user.root.join('bin')}:${user.env.PATH}`, TERM: 'xterm' }
  // The same completion, for a function that records the words which bash would run.
  const rc = user.root.write(
    'rc',
    `eval "$(cinch completion bash)"; complete -F _cinch c; c() { echo "\${@: -1}" >> ran; }; PS1=ready`,
  )
  const lines = {
    'sess\t': 'sessions',
    'sessions rew\t': 'rewind',
    '--cont\t': '--continue',
    'run --sandbox read\t': 'read-only',
    'run --mode=pl\t': '--mode=plan',
    'serve --preset cod\t': 'coding',
    'login deep\t': 'deepseek',
    '--add-dir no\t': 'notes/',
    'sessions replay noth\t': 'nothing.jsonl',
    'sessions show bot:i\t': ID,
    'run --session "b\t': ID,
    "sessions rm 'b\t": ID,
  }

  const shell = spawn('python3', [...ON_A_TERMINAL, 'bash', '--rcfile', rc], { cwd: user.workspace.path, env })
  onTestFinished(() => void shell.kill('SIGKILL'))
  await once(shell.stdout, 'data')
  shell.stdout.resume()
  shell.stdin.write(
    `${Object.keys(lines)
      .map((line) => `c ${line}\r`)
      .join('')}exit\r`,
  )
  await once(shell, 'close')

  expect(user.workspace.read('ran').trimEnd().split('\n')).toEqual(Object.values(lines))
  expect(user.workspace.has('canary')).toBe(false)
})
