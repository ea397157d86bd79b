import type { CreateElicitationRequest, PermissionOption, ToolCallContent } from '@agentclientprotocol/sdk'
import { type Answer, type Approval, type Call, oneLine, printable, z } from '@cinch/core'
import { itemOf, textBlock, verbatim } from './content'
import { changeOf } from './diffs'
import type { Pane } from './pane'
import { describeCall } from './tool-calls'

export const NO: Answer = { decision: 'deny' }

const Selected = z.object({ outcome: z.object({ outcome: z.literal('selected'), optionId: z.string() }) })
const Words = z.string().trim().max(40_000).nullish()
const Filled = z.object({ action: z.literal('accept'), content: z.object({ choice: Words, answer: Words }) })

type Choice = [option: PermissionOption, answer: Answer]

/** Only an option that was offered, selected as the protocol says, is anything but a no. */
export async function askPermission(pane: Pane, approval: Approval, call: Call, signal: AbortSignal): Promise<Answer> {
  const choices = choicesFor(approval)
  const described = describeCall(pane, call, approval.summary)
  const path = described.kind === 'edit' ? described.locations?.[0]?.path : undefined
  const title = withAsker(approval, described.title)
  const toolCall = { ...described, title, status: 'pending', content: contentOf(approval, path) }
  const params = { sessionId: pane.id, toolCall, options: choices.map(([option]) => option) }
  const { data } = Selected.safeParse(await pane.client.peer.request('session/request_permission', params, signal))
  return choices.find(([{ optionId }]) => optionId === data?.outcome.optionId)?.[1] ?? NO
}

export function withAsker({ from }: Approval, text: string): string {
  return from ? `${printable(oneLine(from.name, 60))} asks: ${text}` : text
}

/** Clients that answer by themselves take the first option of a kind. */
function choicesFor({ kind, always }: Approval): Choice[] {
  const isPlan = kind === 'plan'
  const choices: Choice[] = [
    [{ optionId: 'allow', kind: 'allow_once', name: isPlan ? 'Carry it out' : 'Allow' }, { decision: 'allow' }],
  ]
  if (isPlan) {
    const name = 'Carry it out, and ask before every change'
    choices.push([
      { optionId: 'ask', kind: 'allow_once', name },
      { decision: 'allow', mode: 'ask' },
    ])
  }
  if (always) {
    const name = printable(`Always allow ${always.join(', ')} in this workspace`)
    choices.push([{ optionId: 'always', kind: 'allow_always', name }, { decision: 'always' }])
  }
  return [...choices, [{ optionId: 'deny', kind: 'reject_once', name: isPlan ? 'Keep planning' : 'Deny' }, NO]]
}

function contentOf({ kind, summary, detail = summary, questions }: Approval, path?: string): ToolCallContent[] {
  const reasons = verbatim(printable(questions.map(({ reason }) => reason).join('\n')))
  if (kind === 'plan') return [itemOf(textBlock(detail)), reasons]
  const change = path === undefined ? undefined : changeOf(path, detail)
  return [...(change?.content ?? [verbatim(printable(detail))]), reasons]
}

export async function askInForm(pane: Pane, approval: Approval, signal: AbortSignal): Promise<Answer> {
  const { call, summary, choices } = approval
  const params: CreateElicitationRequest = {
    mode: 'form',
    sessionId: pane.id,
    toolCallId: pane.idOf(call),
    message: withAsker(approval, summary),
    requestedSchema: {
      type: 'object',
      properties: choices?.length
        ? {
            choice: { type: 'string', title: 'Choose', enum: choices },
            answer: { type: 'string', title: 'Or in your own words' },
          }
        : { answer: { type: 'string', title: 'Answer' } },
    },
  }
  const { data } = Filled.safeParse(await pane.client.peer.request('elicitation/create', params, signal))
  const note = [data?.content.choice, data?.content.answer].filter(Boolean).join('\n')
  return note ? { decision: 'allow', note } : NO
}

/** Buttons would take no words, and a client that approves everything would pick the person's answer for them. */
export function askInChat(pane: Pane, approval: Approval): void {
  const { summary, choices = [] } = approval
  pane.say(`\n\n${[withAsker(approval, summary), ...choices.map((choice) => `- ${choice}`)].join('\n')}\n`)
}
