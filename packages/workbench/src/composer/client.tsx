import type { Context, Place } from 'cinch/client'
import { Composer, modelsVersion } from './client/composer'
import { draftAt } from './client/draft'

declare module 'cordis' {
  interface Events {
    /** Puts text in the box at a place, for the person to send. */
    'composer/fill'(place: Place, text: string): void
    /** A provider has come or gone, or the default model has changed. */
    'models/changed'(): void
  }
}

export const inject = ['slots', 'connection']

export function apply(ctx: Context): void {
  ctx.slots.register('composer', { id: 'composer', component: Composer })
  ctx.on('models/changed', () => modelsVersion.set(modelsVersion.get() + 1))
  ctx.on('composer/fill', (place, text) => {
    const draft = draftAt(ctx.connection.me.get()?.id ?? '', place)
    draft.restore({ text, images: [] })
    draft.focus()
  })
}
