import { createReadStream, statSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Context, isRecord } from '@cinch/core'

const POLL_MS = 400
const MAX_BYTES = 256 * 1024

export interface LogLine {
  time: string
  level: string
  message: string
  [field: string]: unknown
}

export interface LogItem {
  /** The lines take the place of all earlier ones. */
  isFirst: boolean
  lines: LogLine[]
}

export function addLogMethod({ rpc, host }: Context): void {
  rpc.method({
    name: 'settings/log',
    credential: 'admin',
    summary: "Subscribe to the server's log, from its last 256 kB",
    handle: ({ connection }) =>
      connection.subscribe({ items: (signal) => follow(join(host.home, 'logs', 'server.log'), signal) }),
  })
}

async function* follow(file: string, signal: AbortSignal): AsyncGenerator<LogItem> {
  let read = { ino: 0, size: 0 }
  for (let isFirst = true; ; isFirst = false) {
    const { ino = 0, size = 0 } = statSync(file, { throwIfNoEntry: false }) ?? {}
    const isRotated = ino !== read.ino || size < read.size
    const start = Math.max(isRotated ? 0 : read.size, size - MAX_BYTES)
    const bytes = size > start ? await buffer(createReadStream(file, { start, end: size - 1 })) : Buffer.alloc(0)
    read = { ino, size: start + bytes.lastIndexOf('\n') + 1 }
    const lines = bytes.toString().split('\n').slice(0, -1).flatMap(parse)
    if (isFirst || lines.length > 0) yield { isFirst, lines }
    await sleep(POLL_MS, undefined, { signal })
  }
}

/** The limit, or a crash, may have cut a line. */
function parse(text: string): LogLine[] {
  try {
    const line = JSON.parse(text)
    return isRecord(line) && typeof line.message === 'string' ? [line as LogLine] : []
  } catch {
    return []
  }
}
