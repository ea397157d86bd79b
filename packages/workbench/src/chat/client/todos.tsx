import type { Todo, TodoList } from '@cinch/core'
import { connection, type Place, t, useFeed, useLoad, useStore } from 'cinch/client'
import { ChevronRight, Circle, CircleCheck, CircleDot, ListTodo } from 'lucide-react'
import type { ReactNode } from 'react'
import { useFold } from './state'

const STATES = {
  pending: { icon: Circle, label: t('To do', '待办') },
  in_progress: { icon: CircleDot, label: t('In progress', '进行中') },
  done: { icon: CircleCheck, label: t('Done', '已完成') },
}

/** The list may be older than the loaded events, so the server keeps it. */
export function Todos({ session }: Place): ReactNode {
  const version = useStore(
    useFeed(session),
    ({ events }) => events.findLast(({ type }) => type === 'todo/replaced' || type === 'session/rewound')?.seq,
  )
  const load = async () => (session ? connection.call<TodoList>('chat/todos', { session }) : undefined)
  const items = useLoad(load, session, version).data?.items ?? []
  const [isOpen, toggle] = useFold(`${session} todos`)
  const open = items.filter(({ status }) => status !== 'done')
  const current = open.find(({ status }) => status === 'in_progress') ?? open[0]
  if (!current) return null
  return (
    <section className="chat-todos" aria-label={t('To-do list', '待办清单')}>
      <button type="button" className="chat-line" aria-expanded={isOpen} onClick={toggle}>
        <ListTodo size={14} />
        <span>{progressOf(items)}</span>
        <span className="grow clip chat-current">{!isOpen && current.text}</span>
        <ChevronRight size={14} className="chat-chevron" />
      </button>
      {isOpen && <TodoItems items={items} />}
    </section>
  )
}

export function progressOf(items: Todo[]): string {
  const done = items.filter(({ status }) => status === 'done').length
  return t(`${done} of ${items.length} done`, `已完成 ${done}/${items.length}`)
}

export function TodoItems({ items }: { items: Todo[] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <ul className="chat-items" tabIndex={0}>
      {items.map(({ text, status }, at) => {
        const { icon: Icon, label } = STATES[status]
        return (
          <li key={at} data-status={status}>
            <Icon size={14} role="img" aria-label={label} />
            {text}
          </li>
        )
      })}
    </ul>
  )
}
