import type { SessionEvent } from '@cinch/core'
import { type Mounted, type Place, SlotEntry, useCall, useFeed, useStore } from 'cinch/client'
import { type ComponentProps, memo, type ReactNode } from 'react'
import { Streaming } from './messages'
import type { Row } from './rows'
import { Status } from './status'
import { AnyTool } from './tools/tools'

/** By event type, or by `tool NAME`. */
export type Entries = ReadonlyMap<string, Mounted<'conversation'>>

type Props<Kind = Row['kind']> = Row & { kind: Kind; entries: Entries } & Required<Place>
type AnyEntry = ComponentProps<typeof SlotEntry<object>>['entry']

const ANY_TOOL = { id: 'chat:tool', serial: 0, component: AnyTool }

/** A row's props are its events, which never change, so a new event renders only the rows that it touches. */
export const RowView = memo(function RowView(props: Props): ReactNode {
  switch (props.kind) {
    case 'event':
      return <EventRow {...props} />
    case 'prompt':
      return props.event ? <PromptRow {...props} /> : <EarlierPrompt {...props} />
    case 'tool':
      return <ToolRow {...props} />
    case 'streaming':
      return <Streaming session={props.session} />
    case 'status':
      return <Status session={props.session} />
  }
})

function EventRow({ event, entries, session, cwd }: Omit<Props<'event'>, 'kind' | 'key'>): ReactNode {
  const entry = entries.get(event.type)
  return entry && <SlotEntry entry={entry as AnyEntry} props={{ event, session, cwd }} />
}

/** A prompt that was meant to steer may have come too late, and got a turn of its own. */
function PromptRow({ event, steered, ...rest }: Props<'prompt'>): ReactNode {
  return event && <EventRow {...rest} event={{ ...event, data: { ...event.data, steer: steered } }} />
}

function EarlierPrompt(props: Props<'prompt'>): ReactNode {
  const page = { session: props.session, before: props.input + 1, limit: 1 }
  const event = useCall<{ events: SessionEvent[] }>('session/events', page).data?.events[0]
  return event?.type === 'input/queued' && <PromptRow {...props} event={event} />
}

function ToolRow({ call, start, parked, result, entries, session, cwd }: Props<'tool'>): ReactNode {
  const output = useStore(useFeed(session), ({ live }) => (result ? undefined : live.output[call.data.id]))
  const entry = entries.get(`tool ${call.data.name}`) ?? ANY_TOOL
  return <SlotEntry entry={entry as AnyEntry} props={{ call, start, parked, result, output, session, cwd }} />
}
