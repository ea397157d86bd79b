import { isUtf8 } from 'node:buffer'
import type { Secrets } from '@cinch/core'

/** A unified diff, or why there is none. */
export type Patch = { patch: string } | { withheld: 'secret' | 'binary' | 'large' | 'link' | 'same-text' }

export const MAX_BYTES = 2 * 2 ** 20
const MAX_COMPARE_MS = 300

export async function patchOf(secrets: Secrets, before?: Buffer, after?: Buffer): Promise<Patch> {
  if ([before, after].some((bytes) => bytes && bytes.length > MAX_BYTES)) return { withheld: 'large' }
  const [old, now] = [before, after].map((bytes) => (bytes ? textOf(bytes) : ''))
  if (old === undefined || now === undefined) return { withheld: 'binary' }
  if (old === now) return { withheld: 'same-text' }
  const { createPatch, OMIT_HEADERS } = await import('diff')
  const [from, to] = [secrets.redact(old), secrets.redact(now)]
  if (from === to) return { withheld: 'secret' }
  const options = { context: 3, timeout: MAX_COMPARE_MS, headerOptions: OMIT_HEADERS }
  const patch = createPatch('', from, to, undefined, undefined, options)
  return patch === undefined ? { withheld: 'large' } : { patch }
}

function textOf(bytes: Buffer): string | undefined {
  const utf16 = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)]
  if (!utf16 && bytes.includes(0)) return undefined
  try {
    return new TextDecoder(utf16 ?? (isUtf8(bytes) ? 'utf-8' : 'gb18030'), { fatal: true }).decode(bytes)
  } catch {
    return bytes.toString('latin1')
  }
}
