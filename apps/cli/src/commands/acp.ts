import { Writable } from 'node:stream'
import type {} from '@cinch/acp-bridge'
import { type SessionFlags, sessionChoicesOf } from '../flags'
import { withHost } from '../host'

export async function acp(flags: SessionFlags & { session?: string; continue?: boolean }): Promise<void> {
  const output = reserveStdout()
  const stop = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort())
  await withHost({ ...sessionChoicesOf(flags), defaults: { acp: { required: true } } }, ({ ctx }) =>
    ctx.kernel.need('acp').serve({ input: process.stdin, output, signal: stop.signal, first: flags }),
  )
}

/** From now on, whatever else is printed goes to standard error. */
function reserveStdout(): Writable {
  const { stdout, stderr } = process
  const write = stdout.write.bind(stdout)
  stdout.write = stderr.write.bind(stderr)
  Object.defineProperty(process, 'stdout', { value: stderr })
  return new Writable({ decodeStrings: false, write: (text, encoding, done) => write(text, encoding, done) })
}
