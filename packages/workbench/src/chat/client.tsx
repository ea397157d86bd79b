import { type Context, t } from 'cinch/client'
import { MessageSquare } from 'lucide-react'
import { Asked, Decided } from './client/approval'
import { TurnEnd } from './client/ending'
import { Compacted, CompactionFailed, Failure, Forked, Pruned, Rewound, SessionNotice } from './client/marks'
import { Prompt, Reply } from './client/messages'
import { ChatPage } from './client/page'
import { ToParent } from './client/parent'
import { Todos } from './client/todos'
import { TOOL_ROWS } from './client/tools/tools'

export const inject = ['slots']

/** Of the entries for one event or tool, the last counts. So a plugin's, at the default order, wins over these. */
const order = -100

export function apply({ slots }: Context): void {
  const title = t('Chat', '对话')
  slots.register('page', { id: 'chat', title, icon: MessageSquare, tab: 'workspace', order, component: ChatPage })
  slots.register('header', { id: 'parent', order, component: ToParent })
  slots.register('composer', { id: 'todos', order, component: Todos })

  for (const entry of [
    { event: 'input/queued', component: Prompt },
    { event: 'model/reply', component: Reply },
    { event: 'model/failed', component: Failure },
    { event: 'approval/asked', component: Asked },
    { event: 'approval/decided', component: Decided },
    { event: 'turn/end', component: TurnEnd },
    { event: 'session/notice', component: SessionNotice },
    { event: 'session/rewound', component: Rewound },
    { event: 'session/forked', component: Forked },
    { event: 'context/pruned', component: Pruned },
    { event: 'context/summarized', component: Compacted },
    { event: 'context/failed', component: CompactionFailed },
  ] as const) {
    slots.register('conversation', { id: `chat:${entry.event}`, order, ...entry })
  }
  for (const [tool, component] of Object.entries(TOOL_ROWS)) {
    slots.register('conversation', { id: `chat:${tool}`, order, tool, component })
  }
}
