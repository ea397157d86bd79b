import type { Context } from 'cordis'

const OWNER = Symbol.for('cinch.owner')

/** One mounted version of a row, as its entries and listeners know it. */
export class Owner {
  /** A replacement is hidden until it has started, and the version that it replaces from then on. */
  visible = true
  #leases = 0
  #onIdle?: () => void

  constructor(
    readonly id: string,
    /** Of two entries with one name, the later row's counts. */
    public order: number,
  ) {}

  /** The context in which the row's plugin, and any that it mounts, belong to this owner. */
  scope(ctx: Context): Context {
    return ctx.extend({ [OWNER]: this })
  }

  /** Keeps the version from being cleaned up until `work` has ended. */
  async use<Result>(work: () => Result): Promise<Awaited<Result>> {
    this.#leases++
    try {
      return await work()
    } finally {
      if (--this.#leases === 0) this.#onIdle?.()
    }
  }

  /** Hides the version, and resolves when its last lease has ended. */
  retire(): Promise<void> {
    this.visible = false
    return new Promise((resolve) => {
      this.#onIdle = resolve
      if (this.#leases === 0) resolve()
    })
  }
}

/** Owns what an embedding program registers directly. It comes after every row. */
const HOST = new Owner('host', Infinity)

/** Every event asks for the owner of each listener, and a look through Cordis's proxy is slow. */
const owners = new WeakMap<Context, Owner>()

export function ownerOf(ctx: Context): Owner {
  if (!owners.has(ctx)) owners.set(ctx, Reflect.get(ctx, OWNER) ?? HOST)
  return owners.get(ctx) as Owner
}
