import { setTimeout as sleep } from 'node:timers/promises'
import { type Context, z } from '@cinch/core'
import type { Change, Saved, Terms } from './save'
import type { View } from './view'

const POLL_MS = 400
const Id = z.string().min(1).max(200)
const Saving = z.strictObject({ revision: z.string().max(64), confirmed: z.boolean().optional() })

export async function viewOf(ctx: Context): Promise<View> {
  return new (await import('./view')).View(ctx)
}

export function addConfigMethods(ctx: Context): void {
  const { rpc, kernel, loader } = ctx
  // One at a time, so that a save which is taken back never takes another with it.
  let last: Promise<Saved> = Promise.resolve({})
  const save = async (terms: Terms, change: Change): Promise<Saved> => {
    const { save } = await import('./save')
    const next = (): Promise<Saved> => save(ctx, terms, change)
    last = last.then(next, next)
    return last
  }

  rpc.method({
    name: 'settings/watch',
    credential: 'admin',
    summary: "Subscribe to the rows' states. A change to the settings sends them again",
    handle: ({ connection }) => connection.subscribe({ items: (signal) => states(ctx, signal) }),
  })
  rpc.method({
    name: 'settings/row',
    credential: 'admin',
    summary: "A row's schema and config, with secrets hidden",
    params: z.strictObject({ id: Id, cwd: z.string().max(4096).optional() }),
    handle: async ({ principal, params: { id, cwd } }) =>
      (await viewOf(ctx)).row(id, cwd && (await kernel.need('access').workspace(principal, cwd))),
  })
  rpc.method({
    name: 'settings/text',
    credential: 'admin',
    summary: "The user's config and the composed result, with secrets hidden",
    handle: async () => (await viewOf(ctx)).text(),
  })
  rpc.method({
    name: 'settings/save-text',
    credential: 'admin',
    summary: "Replace the user's config, of at most 1 MB",
    params: Saving.extend({ text: z.string().max(2 ** 20) }),
    handle: ({ params }) => save(params, () => params.text),
  })
  rpc.method({
    name: 'settings/save-row',
    credential: 'admin',
    summary: "Replace one row's part of the user's config",
    params: Saving.extend({ id: Id, config: z.record(z.string(), z.json()) }),
    handle: ({ params: { id, config, ...terms } }) =>
      save(terms, async (text) => {
        const [{ RowEdit }, view] = [await import('./edit'), await viewOf(ctx)]
        const isAddedHere = loader.plan.rows.some((row) => row.id === id && row.source.startsWith(view.file.path))
        return new RowEdit(text, id).configure(config, view.schemaOf(id), isAddedHere ? id : undefined)
      }),
  })
  rpc.method({
    name: 'settings/turn',
    credential: 'admin',
    summary: 'Turn a row off or on',
    params: Saving.partial().extend({ id: Id, on: z.boolean() }),
    async handle({ params: { id, on, ...terms } }) {
      const { RowEdit } = await import('./edit')
      const saved = await save(terms, async (text, preview) => {
        if (!on) return new RowEdit(text, id).turnOff()
        const draft = new RowEdit(text, id).turnOn()
        return (await preview(draft)).rows.some((row) => row.id === id) ? draft : new RowEdit(text, id).turnOn(true)
      })
      return { ...saved, isOverridden: !saved.refused && on !== loader.plan.rows.some((row) => row.id === id) }
    },
  })
}

async function* states(ctx: Context, signal: AbortSignal): AsyncGenerator<unknown> {
  const [{ ConfigFile }, { ESSENTIAL }] = [await import('./config-file'), await import('./save')]
  let [last, plan, serial] = ['', ctx.loader.plan, 0]
  for (; ; await sleep(POLL_MS, undefined, { signal })) {
    const now = await ctx.kernel.whenOpen(async () =>
      JSON.stringify([new ConfigFile(ctx.host.home), ctx.loader.rows()]),
    )
    if (now === last && plan === ctx.loader.plan) continue
    ;[last, plan] = [now, ctx.loader.plan]
    const view = await viewOf(ctx)
    yield { serial: ++serial, rows: view.rows(), essential: ESSENTIAL }
  }
}
