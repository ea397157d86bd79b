import { readdirSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { needs, Site } from '@cinch/core/testing'
import { describe, expect } from 'vitest'
import { type BenchOptions, firstOutput, holder, lifeline, startBench } from './bench'

const BACKENDS = [
  { backend: 'bubblewrap', it: needs('bwrap', 'setsid') },
  { backend: 'landlock', it: needs('setsid') },
  { backend: 'none', it: needs('setsid') },
]

describe.each(BACKENDS)('a command under $backend', ({ backend, it }) => {
  const start = (options: BenchOptions = {}) => startBench({ ...options, config: { backend, ...options.config } })

  it('runs in the workspace, and gives both streams in order with its exit code', async () => {
    const bench = await start()
    const result = await bench.run('pwd; echo two >&2; echo three >/dev/stdout; echo 四 >/dev/stderr; exit 3')
    expect(result).toEqual({ code: 3, output: `${bench.boundary.cwd}\ntwo\nthree\n四\n` })
    expect((await bench.run('kill -TERM $$')).code).toBe(143)
  })

  it('gets its arguments and variables exactly', async () => {
    const { spawn } = await (await start()).open()
    const words = ['', "it's", 'a\nb', '$(x) `y` \\ * !', '中文 😀', '}', 'a=b', '\x01\x7f']
    const printed = await spawn(['printf', '%s|', ...words])
    const variable = await spawn(['printenv', 'workspace'], { env: { workspace: words.join() } })
    expect(await text(printed.output)).toBe(`${words.join('|')}|`)
    expect(await text(variable.output)).toBe(`${words.join()}\n`)
    await expect(spawn(['echo', 'a\0b'])).rejects.toMatchObject({ code: 'BAD_COMMAND' })
    const missing = await spawn(['no-such-program'])
    expect(await text(missing.output)).toMatch(/not found|No such file/)
    expect((await missing.exited).code).not.toBe(0)
  })

  it('starts clean: empty input, default signals, its own group, no other files and no start-up file', async () => {
    const site = new Site()
    const rc = site.userHome.write('.bashrc', 'echo from-bashrc')
    const bench = await start({ site, env: { BASH_ENV: rc, SSH_CLIENT: '::1 1 22' } })
    const output = await bench.ok(`cat; grep -E '^Sig(Ign|Blk)' /proc/self/status
      read -r pid _ _ _ group _ </proc/$$/stat; echo $((pid == group)); ls /proc/self/fd | xargs`)
    expect(output).toMatch(/^SigBlk:\t0+\nSigIgn:\t0+\n1\n0 1 2 3\n$/)
  })

  it('keeps the start of its error stream apart when asked to', async () => {
    const bench = await start()
    const { output, stderr } = await bench.run('echo out; seq 100000 >&2', { separateStderr: true })
    expect(output).toBe('out\n')
    expect(stderr).toMatch(/^1\n2\n/)
    expect(stderr?.length).toBe(8192)
  })

  it('ends with its shell, although a child holds the pipe', async () => {
    const bench = await start()
    expect(await bench.ok('sleep 600 & echo done')).toBe('done\n')
    expect(await bench.ok('setsid sleep 600 & echo done')).toBe('done\n')
    expect(await bench.ok('echo done; yes &')).toMatch(/^done\n/)
  })

  it('leaves a printing child alive, and keeps its words out of later commands', async () => {
    const bench = await start()
    await bench.ok('mkfifo go finished; (read <go; seq 300000 && echo survived >finished) &')
    expect(await bench.ok('echo >go; cat finished')).toBe('survived\n')
  })

  it('is held back by a slow reader, and loses nothing', async () => {
    const bench = await start()
    const command = await bench.start('head -c 20000000 /dev/zero; touch printed; printf end')
    let size = 0
    let tail = ''
    for await (const chunk of command.output) {
      if (size < 19_000_000) expect(bench.site.workspace.has('printed')).toBe(false)
      size += chunk.length
      tail = (tail + chunk.subarray(-3)).slice(-3)
      await new Promise(setImmediate)
    }
    expect([size, tail]).toEqual([20_000_003, 'end'])
  })

  it('keeps its output for a reader that comes after the exit', async () => {
    const command = await (await start()).start('seq 12000')
    await command.exited
    expect((await text(command.output)).split('\n')).toHaveLength(12_001)
  })

  it('is not blocked by a reader that gives up', async () => {
    const command = await (await start()).start('seq 500000')
    for await (const _ of command.output) break
    expect((await command.exited).code).toBe(0)
  })

  it('runs beside others without mixing', async () => {
    const bench = await start()
    const numbers = Array.from({ length: 12 }, (_, n) => `${n}\n`)
    expect(await Promise.all(numbers.map((n) => bench.ok(`echo ${n}`)))).toEqual(numbers)
  })

  it('is asked to stop first, and takes along what left its group', async () => {
    const bench = await start()
    const { ended } = lifeline(bench.site)
    const abort = new AbortController()
    const script = `${holder('setsid')}; ${holder('timeout 600')}; trap 'touch polite; exit 7' TERM; echo up; sleep 600 & wait`
    const command = await bench.start(script, { signal: abort.signal })
    await firstOutput(command)
    abort.abort()
    expect((await command.exited).code).toBe(7)
    expect(bench.site.workspace.has('polite')).toBe(true)
    await ended
  })

  it('can be killed at once, and spares its neighbour', async () => {
    const bench = await start()
    const neighbour = await bench.start('mkfifo go; echo up; read <go')
    await firstOutput(neighbour)
    const command = await bench.start('sleep 600')
    command.kill()
    expect((await command.exited).code).toBe(143)
    await bench.ok('echo >go')
    expect((await neighbour.exited).code).toBe(0)
  })

  it('is reported even when it kills its parent', async () => {
    expect((await (await start()).run('kill -9 $PPID')).code).toBe(137)
  })

  it('takes its leftovers along when its supervisor is killed, and the next one runs', async () => {
    const bench = await start()
    const { ended } = lifeline(bench.site)
    const parentOf = (pid: string) => `$(cut -d' ' -f4 /proc/${pid}/stat)`
    const script = `${holder('setsid')}; supervisor=${parentOf(parentOf('$PPID'))}
      grep -qaP -- '--norc\\x00-s' /proc/$supervisor/cmdline && kill -9 $supervisor && sleep 600`
    expect((await bench.run(script)).code).toBe(137)
    await ended
    expect(await bench.ok('echo again')).toBe('again\n')
  })

  it('dies when the host closes, which leaves only the temp folder', async () => {
    const bench = await start()
    const { ended } = lifeline(bench.site)
    await bench.ok(`${holder('setsid')}; ${holder('env -i')}`)
    const running = await bench.start('sleep 600')
    await bench.host.host.close()
    await ended
    expect((await running.exited).code).toBeGreaterThan(128)
    expect(readdirSync(bench.site.home.join('tmp'))).toHaveLength(1)
  })
})

describe('limits and force', () => {
  const it = needs('bwrap')

  it('kills a command that ignores the polite request', async () => {
    const command = await (await startBench()).start('trap "" TERM; echo up; sleep 600')
    await firstOutput(command)
    command.kill()
    expect((await command.exited).code).toBe(137)
  })

  it('holds a process to the memory setting, in which Node still starts', async () => {
    const bench = await startBench({ config: { memoryMb: 1000 } })
    const allocate = (mb: number) => bench.run(`node -p 'Buffer.allocUnsafe(${mb} << 20).length >> 20'`)
    expect(await allocate(20)).toEqual({ code: 0, output: '20\n' })
    expect((await allocate(1500)).output).toMatch(/RangeError: .*allocat/)
  })

  it('holds a process to the CPU setting, and has no limit by default', async () => {
    const limited = await startBench({ config: { cpuSeconds: 1 } })
    expect(await limited.run('echo up; while :; do :; done')).toEqual({ code: 137, output: 'up\n' })
    expect(await (await startBench()).ok('ulimit -t; ulimit -d')).toBe('unlimited\nunlimited\n')
  })
})
