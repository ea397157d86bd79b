import { execFile, execFileSync } from 'node:child_process'
import { promisify } from 'node:util'
import { BARE_LOOP } from '../kit/harnesses'
import { type Reply, startModel } from '../kit/model'
import { median, times } from '../kit/samples'
import { readStep, runTask } from '../kit/script'
import { Site } from '../kit/site'

const CONFINED = ['--ro-bind', '/', '/', '--dev', '/dev', '--unshare-pid', '--proc', '/proc']

export function bareNodeMs(): number {
  return spawnMs(process.execPath, '-e', '0')
}

export function bareNodeMb(): number {
  return Number(execFileSync(process.execPath, ['-p', 'process.memoryUsage.rss()'])) / 2 ** 20
}

export async function bareReadMs(): Promise<number> {
  const site = new Site(BARE_LOOP)
  const steps = times(30, (n) => readStep(site, n, 64))
  return median((await runTask(site, steps)).gaps)
}

export function confinedEchoMs(): number {
  return spawnMs('bwrap', ...CONFINED, 'bash', '-c', 'echo')
}

/** To a client that throws the reply away. */
export async function servingMs(reply: Reply): Promise<number> {
  const spans: number[] = []
  const model = await startModel(({ receivedAt }) => ({
    ...reply,
    onSent: () => spans.push(performance.now() - receivedAt),
  }))
  const drain = `http.request(process.argv[1], { method: 'POST' }, (reply) => reply.resume()).end('{"messages":[]}')`
  await promisify(execFile)(process.execPath, ['-e', drain, model.url]).finally(model.close)
  return median(spans)
}

function spawnMs(file: string, ...args: string[]): number {
  const once = (): number => {
    const startedAt = performance.now()
    execFileSync(file, args, { env: { PATH: process.env.PATH }, stdio: 'ignore' })
    return performance.now() - startedAt
  }
  return median(times(5, once))
}
