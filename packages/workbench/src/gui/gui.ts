import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { CinchError, type Context, type Kernel, Registry, z } from '@cinch/core'
import type {} from '@cinch/webserver'
import { FOR_EVER } from './files'
import { addressOf, Halves } from './halves'
import { Theme } from './theme'

export const inject = ['rpc', 'http', 'loader']

/** A built-in browser half, which the page's own build holds. */
export interface GuiEntry {
  name: string
}

export interface GuiEntryState extends GuiEntry {
  /** `stale` means that an earlier version runs, in place of the one that has the `error`. */
  state: 'active' | 'stale' | 'failed'
  /** With its file and line. Only admins are sent it. */
  error?: string
  /** Where a user's plugin has its code and its CSS. Each version has an address of its own. */
  script?: string
  style?: string
}

export interface GuiState {
  entries: GuiEntryState[]
  /** The address of the user's theme.css. */
  theme?: string
}

declare module 'cordis' {
  interface Context {
    gui: Gui
  }
}

const POLL_MS = 100

/** The browser halves that every open page mounts. */
export class Gui extends Registry<GuiEntry> {
  readonly halves = new Halves(this.ctx.loader)
  readonly theme = new Theme(this.ctx.host.home, this.ctx.kernel)

  state(): GuiState {
    const [own, theme] = [this.halves.states(), this.theme.current()]
    const builtIn = this.names().filter((name) => !own.some((entry) => entry.name === name))
    return {
      entries: [...builtIn.map((name) => ({ name, state: 'active' }) as const), ...own],
      theme: theme && addressOf(theme),
    }
  }
}

export function apply(ctx: Context): void {
  const { kernel, rpc, http } = ctx
  const { halves, theme } = new Gui(ctx, 'gui')
  // Cinch's data is hidden from commands, but this may be a link into a workspace.
  ctx.inject(['sandbox'], (ctx) => {
    ctx.effect(() => ctx.sandbox.protect(() => [theme.path].filter(existsSync)))
  })

  const reads = { credential: 'token', whileDraining: true } as const
  rpc.method({
    ...reads,
    name: 'gui/watch',
    summary: 'Subscribe to the browser halves that a page is to mount',
    handle: ({ connection, principal }) =>
      connection.subscribe({ items: (signal) => states(kernel, principal.isAdmin, signal) }),
  })
  rpc.method({ ...reads, name: 'gui/ping', summary: 'Show that the connection works', handle: () => ({}) })
  rpc.method({
    name: 'gui/started',
    credential: 'admin',
    summary: 'Record whether a browser half started in a page',
    params: z.strictObject({
      name: z.string(),
      script: z.string().min(1),
      failure: z
        .strictObject({ message: z.string().max(2000), stack: z.string().max(8000), isStale: z.boolean() })
        .optional(),
    }),
    handle: ({ params }) => halves.record(params.name, params.script, params.failure) ?? {},
  })
  http.route({
    ...reads,
    method: 'GET',
    path: 'gui/files/:version',
    summary: "The code or the CSS of a plugin's browser half, or the theme",
    handle({ params, raw }) {
      const file = [...halves.files(), theme.current()].find((one) => one && one.version === params.version)
      if (!file) throw new CinchError('NOT_FOUND', 'A newer version has replaced this file.')
      return file.respond(raw, { 'cache-control': `private, ${FOR_EVER}` })
    },
  })
}

async function* states(kernel: Kernel, isAdmin: boolean, signal: AbortSignal): AsyncGenerator<GuiState> {
  for (let last = ''; ; await sleep(POLL_MS, undefined, { signal })) {
    const state = await kernel.whenOpen(async () => kernel.need('gui').state())
    if (!isAdmin) for (const entry of state.entries) entry.error = undefined
    if (JSON.stringify(state) !== last) yield state
    last = JSON.stringify(state)
  }
}
