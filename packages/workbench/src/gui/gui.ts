import { existsSync } from 'node:fs'
import { CinchError, type Context, poll, Registry, z } from '@cinch/core'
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

  state(withErrors = true): GuiState {
    const [own, theme] = [this.halves.states(), this.theme.current()]
    if (!withErrors) for (const entry of own) entry.error = undefined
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
    handle({ connection, principal }) {
      const look = async (): Promise<GuiState> => kernel.need('gui').state(principal.isAdmin)
      return connection.subscribe({ items: (signal) => poll(POLL_MS, signal, () => kernel.whenOpen(look)) })
    },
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
