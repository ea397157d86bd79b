import { randomBytes, timingSafeEqual } from 'node:crypto'
import { sha256 } from '@cinch/core'

export function newSecret(prefix = ''): string {
  return prefix + randomBytes(32).toString('base64url')
}

/** A fast hash is enough for 256 random bits. Passwords have their own. */
export function hashOf(secret: string): string {
  return sha256(secret)
}

export function matches(secret: string, hash: string | undefined): boolean {
  return hash !== undefined && timingSafeEqual(Buffer.from(hashOf(secret)), Buffer.from(hash))
}
