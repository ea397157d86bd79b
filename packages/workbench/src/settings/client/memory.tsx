import type { Memory } from '@cinch/memory'
import {
  ask,
  Button,
  connection,
  Dialog,
  DialogActions,
  Field,
  Form,
  format,
  IconButton,
  type Place,
  revealed,
  t,
  useLoad,
} from 'cinch/client'
import { Pencil, Plus, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Group, Item, List, Provided, Search, Select } from './parts'

type Draft = Pick<Memory, 'text' | 'kind' | 'scope'> & { id?: string }

const KINDS: Record<Memory['kind'], string> = {
  preference: t('Preference', '偏好'),
  feedback: t('Feedback', '反馈'),
  project: t('Fact', '事实'),
  reference: t('Reference', '参考'),
}
const SCOPES: Record<Memory['scope'], string> = {
  project: t('This project', '本项目'),
  user: t('Every project', '所有项目'),
}

export default function Memories({ cwd }: Place): ReactNode {
  const [[query, setQuery], [draft, setDraft]] = [useState(''), useState<Draft>()]
  const memories = useLoad(() => connection.call<Memory[]>('settings/memories', { cwd, query }), cwd, query)
  const remove = ({ id, text }: Memory): void =>
    ask({
      title: t('Delete this memory?', '要删除这条记忆吗？'),
      body: revealed(text),
      action: t('Delete', '删除'),
      danger: true,
      run: () => connection.call('settings/forget', { cwd, id }).then(memories.reload),
    })
  const none = query ? t('Nothing matches.', '没有匹配的记忆。') : t('Nothing is remembered yet.', '还没有记忆。')
  return (
    <Provided from={memories}>
      {(found) => (
        <>
          <p className="muted">
            {t('What the agent knows in every later session.', '智能体在之后的会话中都会记得这些内容。')}
          </p>
          <div className="row">
            <Search label={t('Search memories', '搜索记忆')} value={query} onChange={setQuery} />
            <Button icon={Plus} onClick={() => setDraft({ text: '', kind: 'project', scope: 'project' })}>
              {t('Add a memory', '添加记忆')}
            </Button>
          </div>
          {Object.entries(SCOPES).map(([scope, title]) => (
            <Group key={scope} title={title} hint={scope === 'project' && <code>{cwd}</code>}>
              <List none={none}>
                {found
                  .filter((memory) => memory.scope === scope)
                  .map((memory) => (
                    <Item
                      key={memory.id}
                      title={<p className="settings-prose">{revealed(memory.text)}</p>}
                      hint={`${KINDS[memory.kind]} · ${format.time(+new Date(memory.updatedAt))}`}
                    >
                      <IconButton
                        size="small"
                        icon={Pencil}
                        label={t('Edit', '编辑')}
                        onClick={() => setDraft(memory)}
                      />
                      <IconButton
                        size="small"
                        icon={Trash2}
                        label={t('Delete', '删除')}
                        onClick={() => remove(memory)}
                      />
                    </Item>
                  ))}
              </List>
            </Group>
          ))}
          {draft && (
            <MemoryDialog cwd={cwd} first={draft} onSaved={memories.reload} onClose={() => setDraft(undefined)} />
          )}
        </>
      )}
    </Provided>
  )
}

function MemoryDialog({
  cwd,
  first,
  onSaved,
  onClose,
}: {
  cwd: string
  first: Draft
  onSaved(): void
  onClose(): void
}): ReactNode {
  const [draft, setDraft] = useState(first)
  const { id, text, kind, scope } = draft
  const set = (key: keyof Draft) => (value: string) => setDraft({ ...draft, [key]: value })
  const save = () => connection.call('settings/remember', { cwd, id, text, kind, scope }).then(onSaved).then(onClose)
  return (
    <Dialog title={id ? t('Edit the memory', '编辑记忆') : t('Add a memory', '添加记忆')} onClose={onClose}>
      <Form onSubmit={save}>
        <Field
          label={t('Text', '内容')}
          hint={t('Up to 2,000 characters, and no secrets.', '最多 2,000 个字符，不能包含密钥。')}
        >
          <textarea
            required
            rows={5}
            maxLength={2000}
            value={text}
            onChange={({ target }) => set('text')(target.value)}
          />
        </Field>
        <Field label={t('Kind', '类型')}>
          <Select value={kind} options={KINDS} onChange={set('kind')} />
        </Field>
        <Field label={t('Scope', '范围')}>
          <Select value={scope} options={SCOPES} onChange={set('scope')} />
        </Field>
        <DialogActions onClose={onClose} />
      </Form>
    </Dialog>
  )
}
