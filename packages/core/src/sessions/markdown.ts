import { replyText } from '../llm/text'
import { count, printable } from '../text'
import { imagesOf } from './chain'
import type { SessionEvent } from './events'
import type { SessionLog } from './log'

/**
 * The turns that stand, a block at a time. All that a person, a model or a tool wrote is fenced, so that no viewer
 * runs its HTML, fetches its images or takes it for a heading.
 */
export async function* markdownBlocks(log: SessionLog): AsyncGenerator<string> {
  yield `# Session ${inline(log.id)}\n`
  const names = new Map<string, string>()
  for await (const event of log.timeline()) {
    const images = imagesOf(event.data).length
    const blocks = [...blocksOf(event, names), ...(images > 0 ? [`With ${count(images, 'image')}.`] : [])]
    if (blocks.length > 0) yield `${blocks.join('\n\n')}\n`
  }
}

function blocksOf({ type, data, time }: SessionEvent, names: Map<string, string>): string[] {
  switch (type) {
    case 'input/queued':
      return [`## User, ${new Date(time).toISOString()}`, fenced(data.text)]
    case 'model/reply': {
      const text = replyText(data.parts)
      return text.trim() ? [`## Assistant, ${inline(data.model)}`, fenced(text)] : []
    }
    case 'tool/call':
      names.set(data.id, data.name)
      return [`### Call ${inline(data.name)} (${data.id})`, fenced(JSON.stringify(data.args, null, 2), 'json')]
    case 'tool/result': {
      const heading = `### ${data.error ? 'Error from' : 'Result of'} ${inline(names.get(data.id) ?? '')} (${data.id})`
      names.delete(data.id)
      return [heading, fenced(data.text)]
    }
    case 'approval/decided':
      return [`${data.decision === 'allow' ? 'Allowed' : 'Denied'} by ${data.by} (${data.call}).`]
    case 'turn/end':
      if (data.outcome === 'done') return []
      return [`The turn ended: ${data.outcome}.`, ...(data.message ? [fenced(data.message)] : [])]
    default:
      return []
  }
}

/** More backticks than any run of them in `text`, which therefore cannot end its own block. */
function ticksFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least))
}

function fenced(text: string, language = 'text'): string {
  const fence = ticksFor(text, 3)
  return `${fence}${language}\n${printable(text).trimEnd()}\n${fence}`
}

function inline(text: string): string {
  const ticks = ticksFor(text, 1)
  const padding = ticks.length > 1 ? ' ' : ''
  return [ticks, printable(text).replace(/\s/g, ' '), ticks].join(padding)
}
