import { type Answer, type Approval, oneLine } from '@cinch/core'
import { indent } from '../lines'
import { renderDiff } from '../render/diff'
import { renderMarkdown } from '../render/markdown'
import { style } from '../render/style'
import { wrap } from '../render/text'

export interface Offer {
  key: string
  label: string
  answer: Answer
  /** The person types the answer's note first. */
  takesNote?: boolean
}

const MAX_NUMBERED = 9

export function offersFor({ kind, always, choices = [] }: Approval): Offer[] {
  const allow: Answer = { decision: 'allow' }
  const deny: Answer = { decision: 'deny' }
  if (kind === 'question') {
    const numbered = choices.slice(0, MAX_NUMBERED)
    return [
      ...numbered.map((note, index) => ({ key: `${index + 1}`, label: note, answer: { ...allow, note } })),
      { key: 'tab', label: 'type an answer', answer: allow, takesNote: true },
      { key: 'ctrl+n', label: 'skip', answer: deny },
    ]
  }
  if (kind === 'plan') {
    return [
      { key: 'y', label: 'carry it out', answer: allow },
      { key: 's', label: 'ask at each step', answer: { ...allow, mode: 'ask' } },
      { key: 'n', label: 'no', answer: deny },
      { key: 'tab', label: 'say what to change', answer: deny, takesNote: true },
    ]
  }
  return [
    { key: 'y', label: 'yes', answer: allow },
    ...(always ? [{ key: 'a', label: 'always', answer: { decision: 'always' as const } }] : []),
    { key: 'n', label: 'no', answer: deny },
    { key: 'tab', label: 'no, and say why', answer: deny, takesNote: true },
  ]
}

export function withAsker({ from }: Approval, title: string): string {
  return from ? `${oneLine(from.name, 60)} asks: ${title}` : title
}

/** All that is being asked. It goes to the scrollback, where no length is cut. */
export function describeRequest(approval: Approval, width: number): string[] {
  const { kind, tool, summary, detail = summary, questions, always = [], choices = [] } = approval
  const titled = (title: string, body: string[]): string[] => [
    ...indent(wrap(withAsker(approval, title), width - 2).map(style.bold), `${style.yellow('?')} `),
    ...body.map((line) => `  ${style.yellow('│')} ${line}`),
  ]
  if (kind === 'plan') return titled('Plan', renderMarkdown(detail, width - 4))
  if (kind === 'question') {
    const numbered = choices.flatMap((choice, index) => wrap(`${index + 1}. ${choice}`, width - 4))
    return titled('Question', [...wrap(detail, width - 4), ...numbered])
  }
  const reasons = questions.map(({ reason }) => reason)
  if (always.length > 0) reasons.push(`"Always" saves ${always.join(', ')}`)
  return [
    ...titled(detail === summary ? tool : `${tool} ${summary}`, detailOf(approval, width - 4)),
    ...indent(reasons.flatMap((reason) => wrap(reason, width - 2)).map(style.dim)),
  ]
}

/** A command may be written to look like a diff, whose headers are not shown. */
function detailOf({ tool, summary, detail = summary }: Approval, width: number): string[] {
  const isDiff = ['edit', 'write'].includes(tool) && /^@@ /m.test(detail)
  return isDiff ? renderDiff(detail, width) : wrap(detail.replaceAll('\r', '␍'), width)
}
