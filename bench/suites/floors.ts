import { execFile, execFileSync } from 'node:child_process'
import { promisify } from 'node:util'
import { type Reply, startModel } from '../kit/model'
import { median, times } from '../kit/samples'

const CONFINED = ['--ro-bind', '/', '/', '--dev', '/dev', '--unshare-pid', '--proc', '/proc']

export function bareNodeMs(): number {
  return spawnMs(process.execPath, '-e', '0')
}

export function bareNodeMb(): number {
  return Number(execFileSync(process.execPath, ['-p', 'process.memoryUsage.rss()'])) / 2 ** 20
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
