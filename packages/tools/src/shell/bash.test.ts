import { execFileSync } from 'node:child_process'
import { readFileSync, statSync } from 'node:fs'
import { needs } from '@cinch/core/testing'
import { encode } from 'iconv-lite'
import { expect } from 'vitest'
import { startAgent } from '../testing'

const it = needs('bwrap')

it('returns both streams in order, and the exit code of a failure', async () => {
  const agent = await startAgent()
  expect(await agent.bash('echo out; echo err >&2; printf more; exit 3')).toBe('out\nerr\nmore\n[Exit code 3.]')
  expect(await agent.bash('cat; pwd')).toBe(`${agent.workspace.path}\n`)
  expect(await agent.bash('true')).toBe('[No output. Exit code 0.]')
})

it('returns when the shell exits, whoever still holds the pipe', async () => {
  const agent = await startAgent()
  for (const child of ['sleep 300', 'setsid sleep 300', 'while :; do echo tick; sleep 0.01; done']) {
    expect(await agent.bash(`${child} & echo done`)).toContain('done\n')
  }
})

it('shows both ends of a flood, and lets the model page the rest', async () => {
  const agent = await startAgent()
  const result = await agent.bash('seq 1000000')
  expect(result.length).toBeLessThan(31_000)
  expect(result).toMatch(/^1\n2\n.*cut.*999999\n1000000\n$/s)
  const path = /in (\S+) for read/.exec(result)?.[1] ?? ''
  expect(await agent.read(path, { offset: 500_000, limit: 1 })).toMatch(/^500000\t500000\n/)
})

it('holds on to none of a huge output, with or without line ends', async () => {
  const agent = await startAgent({ plugins: { tools: { config: { maxSpillMb: 1 } } } })
  const peak = () => process.resourceUsage().maxRSS * 1024
  const before = peak()
  // Line ends mean nothing to a connection.
  for (const source of ['yes', "tr '\\0' x < /dev/zero"].slice(process.env.TOOLS_OVER_SSH ? 1 : 0)) {
    expect((await agent.bash(`${source} | head -c 300000000`)).length).toBeLessThan(31_000)
  }
  expect(peak() - before).toBeLessThan(200_000_000)
})

it('joins a character that is split across writes', async () => {
  const agent = await startAgent()
  expect(await agent.bash(String.raw`printf '\342\224'; sleep 0.2; printf '\200'`)).toBe('─')
  expect(await agent.bash(String.raw`printf '\304\343\272'; sleep 0.2; printf '\303'`)).toBe('你好')
})

it('makes GBK, Latin-1, colours, progress bars and binary readable', async () => {
  const files = { gbk: encode('错误：找不到文件\r\n', 'gbk'), latin: encode('élève\n', 'latin1') }
  const agent = await startAgent({ files })
  expect(await agent.bash('echo 开始; cat gbk; echo 结束')).toBe('开始\n错误：找不到文件\n结束\n')
  expect(await agent.bash('cat latin')).toBe('élève\n')
  expect(await agent.bash(String.raw`printf '1%%\r99%%\r\033[32mo\0k\033[0m\n'`)).toBe('ok\n')
  expect(await agent.bash('head -c 20000 "$BASH"; echo; echo fine')).toMatch(/^[\P{Cc}\t\n]*fine\n$/u)
})

it('kills a command at its time-out, and keeps its output', async () => {
  const agent = await startAgent()
  await agent.bash('true')
  expect(await agent.bash('printf begun; sleep 300', { timeout: 1 })).toMatch(/^begun\n.*Killed after 1 s/s)
})

it('does not time out a command that ended while Cinch was suspended', async () => {
  const agent = await startAgent()
  execFileSync('mkfifo', [agent.workspace.join('alive')])
  const session = await agent.host.session()
  const running = agent.bash('echo begun; exec 3>alive; sleep 1.5; echo ended', { timeout: 1 })
  for await (const event of session.events()) if (event.type === 'delta' && event.kind === 'output') break
  // Like Ctrl-Z, this stops timers and input alike, here until the command has ended.
  readFileSync(agent.workspace.join('alive'))
  expect(await running).toBe('begun\nended\n')
})

it('takes a time-out beyond the maximum as milliseconds', async () => {
  const agent = await startAgent({ plugins: { bash: { config: { maxTimeout: 100 } } } })
  expect(await agent.bash('sleep 300', { timeout: 1000 })).toContain('Killed after 1 s')
})

it('keeps what a cancelled command printed', async () => {
  const agent = await startAgent()
  const session = await agent.host.session()
  const running = agent.bash('echo begun; sleep 300')
  for await (const event of session.events()) if (event.type === 'delta' && event.kind === 'output') break
  await session.cancel()
  await running
  expect((await agent.host.events('tool/result'))[0]?.data.text).toMatch(/^begun\nCANCELLED/)
})

it('runs a command too long for one argument, and refuses a NUL', async () => {
  const agent = await startAgent()
  expect(await agent.bash('echo a\0b')).toContain('NUL')
  await agent.bash(`cat > big <<'END'\n${'汉'.repeat(100_000)}\nEND`)
  expect(statSync(agent.workspace.join('big')).size).toBe(300_001)
})

it('says what to do when the sandbox stops a write', async () => {
  const agent = await startAgent({ plugins: { policy: { config: { sandbox: 'read-only' } } } })
  expect(await agent.bash('touch canary')).toContain('write only in')
  expect(await agent.bash('false')).not.toContain('sandbox')
})

it('offers the network after a failed look-up, and asks before giving it', async () => {
  const agent = await startAgent()
  expect(await agent.bash('echo "Could not resolve host: example.invalid"; exit 6')).toContain('network: true')
  expect(await agent.bash('touch canary', { network: true })).toContain('DENIED')
  expect(agent.workspace.has('canary')).toBe(false)
})
