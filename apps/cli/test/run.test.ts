import { execFile, execFileSync } from 'node:child_process'
import { statSync, truncateSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { promisify } from 'node:util'
import { calls, needs, says, together } from '@cinch/core/testing'
import { describe, expect, it } from 'vitest'
import { BIN, jsonLines, User } from './cinch'

const shell = (user, command) =>
  promisify(execFile)('bash', ['-o', 'pipefail', '-c', command, process.execPath, BIN], {
    cwd: user.workspace.path,
    env: user.env,
    maxBuffer: 2 ** 26,
  })
const dataOf = (events, type) => events.filter((event) => event.type === type).map(({ data }) => data)

describe('output', () => {
  it('puts the answer alone on stdout, and progress on stderr', async () => {
    const user = new User([{ ...calls('read', { file_path: 'a.txt' }), text: 'Looking.' }, says('答案。')], {
      'a.txt': 'a',
    })

    expect(await user.cinch('run', 'Read', 'it.')).toEqual({
      code: 0,
      stdout: '答案。\n',
      stderr: expect.stringMatching(/Looking\.\n● read a\.txt\n/),
    })
  })

  it('joins piped input to the prompt, and prints events with --json', async () => {
    const { stdout } = await new User([says('ok')]).start(['run', '--json', 'Explain:'], '\ufeff错误 42').done

    expect(dataOf(jsonLines(stdout), 'input/queued')).toMatchObject([{ text: 'Explain:\n\n错误 42' }])
    expect(jsonLines(stdout).at(-1)).toMatchObject({ type: 'turn/end', data: { outcome: 'done' } })
  })

  it('goes on when a parent leaves standard input open and silent', async () => {
    expect((await new User([says('ok')]).start(['run', 'Go.'], null).done).stdout).toBe('ok\n')
  })

  it.each([[[]], [['--json']]])('lets no escape from a model or a tool reach the terminal: %j', async (flags) => {
    const nasty = 'a\x1b]0;title\x07\x9b2J\r\u202eb'
    const edit = calls('write', { file_path: nasty, content: nasty })
    const user = new User([{ ...together(edit, calls('read', { file_path: `${nasty}?` })), text: nasty }, says(nasty)])

    const runs = [await user.cinch('run', ...flags, nasty)]
    for (const command of ['show', 'list']) runs.push(await user.cinch('sessions', command, ...flags))

    for (const { stdout, stderr } of runs) {
      expect(stdout).toContain('title')
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u)
    }
  })

  it.each(['', '--json'])('delivers every byte of 1 MB to a slow reader: %s', async (flag) => {
    const user = new User([says(`${'字'.repeat(330_000)}END`)])
    // The reader starts only once the turn is in the log, so the pipe is full by then.
    const reader = '{ until "$0" "$1" sessions show --json 2>/dev/null | grep turn/end >/dev/null; do :; done; cat; }'

    const { stdout } = await shell(user, `"$0" "$1" run ${flag} Go </dev/null | ${reader}`)

    expect(stdout).toContain(`${'字'.repeat(330_000)}END`)
  })

  it('finishes quietly when the reader leaves, and fails when the answer cannot be written', async () => {
    const user = new User([says('x\n'.repeat(200_000))])

    expect((await shell(user, '"$0" "$1" run Go </dev/null | head -1')).stdout).toBe('x\n')
    await expect(shell(user, '"$0" "$1" run Go </dev/null >/dev/full')).rejects.toMatchObject({ code: 1 })
  })
})

describe('exit codes', () => {
  it('is 2 with no model, with the shortest way to one and no session left behind', async () => {
    const user = new User()

    expect(await user.cinch('run', 'Go.')).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('cinch login'),
    })
    expect((await user.cinch('sessions', 'list', '--json')).stdout).toBe('[]\n')
  })

  it.each([
    [['run'], /Say what to do/],
    [['run', '--sandbox', 'open', 'Go.'], /read-only, workspace-write/],
    [['run', '--continue'], /no session/],
    [['run', '--session', 'nope'], /no session "nope"/],
    [['run', '--session', '', 'Go.'], /session id/],
    [['rnu'], /Did you mean `cinch run`/],
  ])('is 2 for %j', async (args, message) => {
    expect(await new User([]).cinch(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) })
  })

  it("is 1, with the way to build it, when SQLite's binary does not load", async () => {
    const user = new User([])
    user.env.NODE_OPTIONS = '--no-addons'

    expect(await user.cinch('run', 'Go.')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--allow-scripts=better-sqlite3'),
    })
  })

  it('is 1, with the reason, when the turn stops by itself, and --continue goes on', async () => {
    const user = new User([calls('glob', { pattern: '*' }), says('Finished.')])
    user.env.CINCH_MAX_STEPS = '1'

    expect(await user.cinch('run', 'Go.')).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('step limit'),
    })
    expect(await user.cinch('run', '--continue')).toMatchObject({ code: 0, stdout: 'Finished.\n' })
    expect(await user.cinch('run', '--continue')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no unfinished turn'),
    })
  })
})

describe('interruptions', () => {
  /** Stops the command while its shell runs. The shell holds a pipe open, whose end shows that it has died. */
  async function interrupt(signal) {
    const user = new User([calls('bash', { command: 'echo once >> effect; sleep 60 > alive' }), says('Carried on.')])
    execFileSync('mkfifo', [user.workspace.join('alive')])
    const running = user.start(['run', 'Go.'])
    const alive = await open(user.workspace.join('alive'))
    running.child.kill(signal)
    await alive.readFile().finally(() => alive.close())
    return { user, ...(await running.done) }
  }

  for (const [signal, code] of [
    ['SIGINT', 130],
    ['SIGTERM', 130],
    ['SIGKILL', null],
  ]) {
    for (const prompt of [[], ['Carry on.']]) {
      needs('bwrap')(
        `after ${signal}, --continue ${prompt} finds one result for the call and runs nothing twice`,
        async () => {
          const { user, ...first } = await interrupt(signal)

          expect(first.code).toBe(code)
          expect(await user.cinch('run', '--continue', ...prompt)).toMatchObject({ code: 0, stdout: 'Carried on.\n' })
          expect(dataOf(await user.events(), 'tool/result')).toMatchObject([
            { text: expect.stringContaining('interrupted') },
          ])
          expect(user.workspace.read('effect')).toBe('once\n')
        },
      )
    }
  }

  for (const cut of [100, 3000, 5000]) {
    needs('bwrap')(`keeps every whole record when the journal loses its last ${cut} bytes`, async () => {
      const user = new User([calls('bash', { command: 'sleep 60' }), says('a'), says('b'), says('c')])
      const running = user.start(['run', '--json', 'First.'])
      await running.printed('tool/start')
      running.child.kill('SIGKILL')
      const before = jsonLines((await running.done).stdout)
      const journal = user.home.join('sessions.db-wal')
      truncateSync(journal, statSync(journal).size - cut)

      expect((await user.cinch('run', '--continue', 'Second.')).code).toBe(0)
      expect((await user.cinch('run', '--continue', 'Third.')).code).toBe(0)

      const after = await user.events()
      // The last commit held the checkpoint and the call's start.
      expect(after).toEqual(expect.arrayContaining(before.slice(0, -2)))
      expect(dataOf(after, 'input/queued').map(({ text }) => text)).toEqual(['First.', 'Second.', 'Third.'])
    })
  }
})

describe('a session', () => {
  it('keeps a narrow tier, and never keeps full access', async () => {
    const user = new User([says('1'), says('2'), says('3'), says('4')])
    const tiers = async () =>
      dataOf(await user.events(), 'prompt/note')
        .filter(({ topic }) => topic === 'sandbox')
        .map(({ text }) => /read-only|workspace-write|no sandbox/.exec(text)[0])
    for (const flags of [['--sandbox', 'read-only'], [], ['--sandbox', 'danger-full-access'], []]) {
      await user.cinch('run', '--session', '名字', ...flags, 'Go.')
    }

    expect(await tiers()).toEqual(['read-only', 'no sandbox', 'read-only'])
  })

  it('says so when it goes on with more tools than its preset gave it', async () => {
    const user = new User([says('1'), says('2')])
    await user.cinch('run', '--preset', 'review', 'Go.')

    expect((await user.cinch('run', '--continue', 'Go.')).stderr).toMatch(/gains tools: .*write.* --preset/)
  })

  it('says which flag would allow a denied call', async () => {
    const user = new User([calls('write', { file_path: '~/outside.txt', content: '' }), says('Could not.')])

    expect((await user.cinch('run', 'Go.')).stderr).toMatch(/Denied: .*--add-dir/)
    expect(user.userHome.has('outside.txt')).toBe(false)
  })

  it('answers each of several runs on one session, under its own flags', async () => {
    const write = (n) => [calls('write', { file_path: `file-${n}`, content: '' }), says('ok')]
    const user = new User([0, 1, 2, 3, 4, 5].flatMap(write))
    const flags = (n) => (n % 2 ? ['--deny', 'write'] : [])
    const runs = await Promise.all(
      [0, 1, 2, 3, 4, 5].map((n) => user.cinch('run', '--json', '--session', 's', ...flags(n), `${n}`)),
    )

    const seen = runs.map(({ code, stdout }) => [
      code,
      dataOf(jsonLines(stdout), 'tool/result').map(({ error }) => error),
    ])
    expect(seen).toEqual([0, 1, 2, 3, 4, 5].map((n) => [0, [n % 2 ? 'DENIED' : undefined]]))
    expect(dataOf(await user.events(), 'step/start').every(({ attempt }) => attempt === 1)).toBe(true)
  })

  it('starts together with others on a new data folder', async () => {
    const user = new User([says('ok')])
    const runs = await Promise.all([1, 2, 3, 4].map((n) => user.cinch('run', `Run ${n}.`)))

    expect(runs.map(({ stdout }) => stdout)).toEqual(Array(4).fill('ok\n'))
  })
})

describe('slash commands', () => {
  it('answer with no model, and leave no session behind', async () => {
    const user = new User()

    expect(await user.cinch('run', '/help')).toMatchObject({ code: 0, stdout: expect.stringContaining('/compact') })
    expect((await user.cinch('sessions', 'list', '--json')).stdout).not.toContain('"id"')
  })

  it('make no session of a mistyped id, and refuse a switch that no session would keep', async () => {
    const user = new User([])

    expect((await user.cinch('run', '--session', 'typo', '/status')).code).toBe(0)
    expect(await user.cinch('run', '/plan')).toMatchObject({ code: 2, stderr: expect.stringContaining('--continue') })
    expect((await user.cinch('sessions', 'list', '--json')).stdout).not.toContain('"id"')
    await user.cinch('run', '--session', 'named', '/plan')
    expect((await user.cinch('run', '--session', 'named', '/mode')).stdout).toBe('Mode: plan\n')
    expect((await user.cinch('run', '/resume', 'named')).stderr).toContain('cinch run --session named')
  })

  it('work on the continued session, and send the prompt that they make', async () => {
    const user = new User([says('The plan.'), says('Built.')])

    expect((await user.cinch('run', '/plan', 'Add a cache')).stdout).toBe('The plan.\n')
    expect((await user.cinch('run', '--continue', '/do')).stdout).toBe('Built.\n')
    expect((await user.cinch('run', '--continue', '/mode')).stdout).toContain('auto')
  })

  it('are not taken from piped text', async () => {
    const user = new User([says('Just text.')])

    expect((await user.start(['run'], '/help').done).stdout).toBe('Just text.\n')
  })
})
