import { setTimeout as sleep } from 'node:timers/promises'
import { type Context, type Kernel, Registry } from '@cinch/core'
import type {} from '@cinch/webserver'

export const inject = ['rpc']

export interface GuiEntry {
  name: string
}

export interface GuiState {
  entries: GuiEntry[]
}

declare module 'cordis' {
  interface Context {
    gui: Gui
  }
}

const POLL_MS = 200

/** The browser halves that every open page mounts. */
export class Gui extends Registry<GuiEntry> {
  state(): GuiState {
    return { entries: this.all() }
  }
}

export function apply(ctx: Context): void {
  const { kernel } = ctx
  new Gui(ctx, 'gui')
  ctx.rpc.method({
    name: 'gui/watch',
    credential: 'token',
    summary: 'Subscribe to the browser halves that a page is to mount',
    whileDraining: true,
    handle: ({ connection }) => connection.subscribe({ items: (signal) => states(kernel, signal) }),
  })
}

async function* states(kernel: Kernel, signal: AbortSignal): AsyncGenerator<GuiState> {
  for (let last = ''; ; await sleep(POLL_MS, undefined, { signal })) {
    const state = await kernel.whenOpen(async () => kernel.need('gui').state())
    if (JSON.stringify(state) !== last) yield state
    last = JSON.stringify(state)
  }
}
