import {
  type Completion,
  connection,
  Editor,
  IconButton,
  Problem,
  Store,
  t,
  touch,
  useSession,
  useSettled,
  useStore,
} from 'cinch/client'
import { ArrowUp, Square } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Description } from '../channels'
import type { Candidate } from '../gui'

/** Chinese has no space before an @, and an address such as a@b.org is no mention. */
const UNFINISHED = /(?<![\w@])[@＠]([^\s@＠]{0,100})$/u

/** By channel. The `key` lasts until the text changes, so sending again after a lost answer posts it once. */
const drafts = new Store<Record<string, { text: string; key: string }>>({})

interface Props {
  channel: Description
  agents: Candidate[]
  onSent(): void
}

export function Box({ channel: { id, members, thread }, agents, onSent }: Props): ReactNode {
  const { text = '', key } = useStore(drafts, (all) => all[id]) ?? {}
  const [error, setError] = useState<unknown>()
  // A message that wakes nobody makes a turn too, which is over at once.
  const isBusy = useSettled((useSession(id, 'info')?.state ?? 'idle') !== 'idle')
  const box = useRef<HTMLTextAreaElement>(null)
  const write = (text: string): void =>
    drafts.set({ ...drafts.get(), [id]: { text, key: `${Date.now()} ${Math.random()}` } })
  useEffect(() => {
    if (!touch.matches) box.current?.focus()
  }, [])

  async function send(): Promise<void> {
    if (!text.trim() || !key) return
    write('')
    setError(undefined)
    box.current?.focus()
    await connection.call('channels/post', { id, text, key }).then(onSent, (error) => {
      const typed = drafts.get()[id]?.text
      if (typed) write(`${text}\n${typed}`)
      else drafts.set({ ...drafts.get(), [id]: { text, key } })
      setError(error)
    })
  }

  return (
    <>
      <Problem error={error} />
      <div className="editor-box channels-box">
        <Editor
          ref={box}
          text={text}
          label={thread ? t('Reply', '回复') : undefined}
          placeholder={
            thread ? t('Reply', '回复') : t('Write a message, and use @ to wake an agent', '输入消息，用 @ 唤醒智能体')
          }
          completion={completionOf(thread ? [] : members, agents)}
          onChange={write}
          onSubmit={send}
        />
        {isBusy && (
          <IconButton
            tone="plain"
            icon={Square}
            label={t('Stop', '停止')}
            onClick={() => connection.request('POST', `channels/${id}/stop`)}
          />
        )}
        <IconButton tone="accent" icon={ArrowUp} label={t('Send', '发送')} disabled={!text.trim()} onClick={send} />
      </div>
    </>
  )
}

function completionOf(members: string[], agents: Candidate[]): Completion<{ start: number; names: string[] }> {
  return {
    label: t('Members', '成员'),
    triggerAt(text, caret) {
      const [typed, query = ''] = UNFINISHED.exec(text.slice(Math.max(0, caret - 200), caret)) ?? []
      const at = (name: string): number => name.toLowerCase().indexOf(query.toLowerCase())
      const names = members.filter((name) => at(name) >= 0).sort((a, b) => at(a) - at(b))
      // With no space to end it, the rest of a Chinese sentence would keep an empty list open.
      return typed && names.length > 0 ? { start: caret - typed.length, names } : undefined
    },
    useSuggestions: (trigger) => ({
      isStale: false,
      items: (trigger?.names ?? []).map((name) => {
        const { icon, description = '' } = agents.find((agent) => agent.name === name) ?? {}
        return { insert: `@${name}`, label: name, hint: icon, detail: description }
      }),
    }),
  }
}
