import type { Context } from 'cordis'
import { throwIfStoreFailed } from '../errors'
import type { Kernel } from '../kernel/kernel'
import { Registry } from '../kernel/registry'
import type { SessionLog } from '../sessions/log'

export function apply(ctx: Context): void {
  new Prompt(ctx, 'prompt')
}

declare module 'cordis' {
  interface Context {
    prompt: Prompt
  }
}

export interface PromptSection {
  name: string
  /**
   * A change to `system` text costs the provider's whole cache. What may change during a session belongs in a
   * `note`, which joins the end of the history each time that its text is new.
   */
  place: 'system' | 'note'
  /** Lower comes first. The default is 0. */
  order?: number
  /** Asked before every step, so it must be cheap. */
  text(session: SessionLog): SectionText | Promise<SectionText>
}

/** Text may come in named parts. Each part of a note is a topic of its own, `section:part`, and is sent alone. */
type SectionText = string | Record<string, string> | undefined

export interface RenderedPrompt {
  system: string
  notes: { topic: string; text: string }[]
}

export class Prompt extends Registry<PromptSection> {
  private readonly kernel: Kernel = this.ctx.kernel

  async render(session: SessionLog): Promise<RenderedPrompt> {
    const system: string[] = []
    const notes: RenderedPrompt['notes'] = []
    for (const section of this.all().sort((a, b) => (a.order ?? 0) - (b.order ?? 0))) {
      let text: SectionText
      try {
        text = await section.text(session)
      } catch (error) {
        throwIfStoreFailed(error)
        this.kernel.report(`The prompt section "${section.name}" failed`, error)
      }
      if (!text) continue
      const parts = topicsOf(section.name, text)
      if (section.place === 'system') system.push(...parts.map((part) => part.text))
      else notes.push(...parts)
    }
    return { system: system.join('\n\n'), notes }
  }
}

function topicsOf(name: string, text: NonNullable<SectionText>): RenderedPrompt['notes'] {
  if (typeof text === 'string') return [{ topic: name, text }]
  return Object.entries(text).map(([part, text]) => ({ topic: `${name}:${part}`, text }))
}
