import { Service } from 'cordis'
import { type Owner, ownerOf } from './owner'

interface Owned<Entry> {
  entry: Entry
  owner: Owner
}

/**
 * Tools, adapters, drivers and prompt sections are entries in a registry, never services, so that one can be
 * replaced while a turn runs. Of the entries that share a name, the last row's counts.
 */
export class Registry<Entry extends { name: string }> extends Service {
  // Cordis hands out a service behind a proxy, through which `#private` fields throw.
  // Kept in order of name, then of registration, since every step reads it and few change it.
  private readonly registered: Owned<Entry>[] = []

  /** The entry lasts until the returned function is called or its plugin unloads. */
  register(entry: Entry): () => void {
    const { registered, ctx } = this
    const owned = { entry, owner: ownerOf(ctx) }
    return ctx.effect(() => {
      registered.splice(registered.findLastIndex((other) => other.entry.name <= entry.name) + 1, 0, owned)
      return () => void registered.splice(registered.indexOf(owned), 1)
    })
  }

  names(): string[] {
    return this.all().map(({ name }) => name)
  }

  protected newest(name: string): Entry | undefined {
    return this.current(name)[0]?.entry
  }

  /** Sorted by name, so that the order of loading never shows in a prompt. */
  protected all(): Entry[] {
    return this.current().map(({ entry }) => entry)
  }

  /** The plugins behind these entries are not cleaned up before `work` has ended, even if they are replaced. */
  protected lease<Result>(names: readonly string[], work: () => Promise<Result>): Promise<Result> {
    const owners = new Set(names.flatMap((name) => this.current(name)[0]?.owner ?? []))
    return [...owners].reduce<typeof work>((inner, owner) => () => owner.use(inner), work)()
  }

  private current(name?: string): Owned<Entry>[] {
    const current: Owned<Entry>[] = []
    for (const owned of this.registered) {
      const { entry, owner } = owned
      if (entry.name !== (name ?? entry.name) || !owner.visible) continue
      const last = current.at(-1)
      if (last?.entry.name !== entry.name) current.push(owned)
      else if (owner.order >= last.owner.order) current[current.length - 1] = owned
    }
    return current
  }
}
