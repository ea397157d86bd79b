import type { GuiState } from '@cinch/workbench'
import type { Context, Plugin } from 'cordis'
import { Store } from '../api/store'
import { connection } from '../connection/connection'

/** A built-in browser half is named after its folder. */
const BUILT_IN = new Map(
  Object.entries(import.meta.glob<Plugin>('../../../../packages/*/src/*/client.tsx', { eager: true })).map(
    ([file, plugin]) => [file.split('/').at(-2), plugin],
  ),
)

export const isMounted = new Store(false)

/** Mounts the browser halves of the host's rows, and follows them as they come and go. */
export function mountEntries(ctx: Context): void {
  const mounted = new Map<string, () => unknown>()
  connection.subscribe<GuiState>('gui/watch', {
    async onItem({ entries }) {
      for (const [name, dispose] of mounted) {
        if (entries.some((entry) => entry.name === name)) continue
        mounted.delete(name)
        dispose()
      }
      const added = entries.flatMap(({ name }) => {
        const plugin = BUILT_IN.get(name)
        if (!plugin || mounted.has(name)) return []
        const fiber = ctx.plugin({ ...plugin, name } as Plugin)
        mounted.set(name, fiber.dispose)
        return fiber
      })
      await Promise.allSettled(added)
      isMounted.set(true)
    },
  })
}
