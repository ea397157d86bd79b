import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto'
import { CinchError, SettingsError } from '@cinch/core'

export interface PasswordHash {
  salt: string
  hash: string
  cost: { N: number; r: number; p: number }
}

/** One of OWASP's settings for scrypt. It takes 32 MB. */
const COST = { N: 2 ** 15, r: 8, p: 3 }
const MIN_LENGTH = 8
export const MAX_PASSWORD_LENGTH = 1024
const MAX_WAITING = 16

/** Checked in place of an account that does not exist, so that the answer takes as long. */
const NOBODY: PasswordHash = { salt: '', hash: '00'.repeat(32), cost: COST }

/** One hash at a time, so that sign-ins cannot take the threads and the memory that sessions need. */
export class Passwords {
  #last: Promise<unknown> = Promise.resolve()
  #waiting = 0

  async hash(password: string): Promise<PasswordHash> {
    if ([...password.normalize('NFKC')].length < MIN_LENGTH || password.length > MAX_PASSWORD_LENGTH) {
      throw new SettingsError('BAD_INPUT', `A password is ${MIN_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`)
    }
    const recipe = { salt: randomBytes(16).toString('hex'), cost: COST }
    return { ...recipe, hash: (await this.#derive(password, recipe)).toString('hex') }
  }

  async matches(password: string, stored = NOBODY): Promise<boolean> {
    return timingSafeEqual(await this.#derive(password, stored), Buffer.from(stored.hash, 'hex'))
  }

  #derive(password: string, { salt, cost }: Omit<PasswordHash, 'hash'>): Promise<Buffer> {
    if (this.#waiting >= MAX_WAITING) throw new CinchError('RATE_LIMITED', 'Too many sign-ins at once. Try again.')
    const run = (): Promise<Buffer> =>
      new Promise((resolve, reject) => {
        const options = { ...cost, maxmem: 256 * cost.N * cost.r }
        scrypt(password.normalize('NFKC'), salt, 32, options, (error, key) => (error ? reject(error) : resolve(key)))
      })
    this.#waiting++
    const derived = this.#last.then(run, run).finally(() => this.#waiting--)
    this.#last = derived
    return derived
  }
}
