import { Await, Code, Form, Notice, t, useCall } from 'cinch/client'
import type { ReactNode } from 'react'
import type { ConfigText } from '../view'
import { Group, Overridden } from './parts'
import { Refusal, SaveBar, useDraft, useSaver } from './saving'

export function YamlView({ version }: { version: number }): ReactNode {
  const config = useCall<ConfigText>('settings/text', {}, version)
  return (
    <Await from={config}>
      {({ file, text, revision, refused, composed, overrides }) => (
        <div className="settings-yaml">
          <Group title={t('Your config', '你的配置')} hint={<code>{file}</code>}>
            {text === undefined ? (
              <Refusal refused={refused} />
            ) : (
              <Editor text={text} revision={revision} reload={config.reload} />
            )}
            {Object.entries(overrides).map(([path, origin]) => (
              <Notice key={path} tone="warning">
                <code>{path}</code>
                <Overridden by={origin} />
              </Notice>
            ))}
          </Group>
          <Group
            title={t('In effect', '生效的配置')}
            hint={t('Every layer, with the source of each value.', '合并所有层后的配置，并标出每个值的来源。')}
          >
            <Code text={composed} language="yaml" />
          </Group>
        </div>
      )}
    </Await>
  )
}

function Editor({ text, revision, reload }: { text: string; revision: string; reload(): void }): ReactNode {
  const [draft, saver] = [useDraft('text', text, revision), useSaver()]
  const lines = Math.max(14, draft.value.split('\n').length + 1)
  const badLine = saver.refused?.line
  const save = (): Promise<void> =>
    saver.save('settings/save-text', { revision: draft.revision, text: draft.value }, () => {
      draft.markSaved()
      reload()
    })
  return (
    <Form onSubmit={save}>
      <div className="settings-editor">
        {badLine && <mark style={{ translate: `0 ${badLine - 1}lh` }} />}
        <pre aria-hidden>{Array.from({ length: lines }, (_, index) => index + 1).join('\n')}</pre>
        <textarea
          aria-label="config.yml"
          aria-invalid={Boolean(badLine)}
          placeholder={'plugins:\n  loop: { config: { maxSteps: 50 } }'}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          value={draft.value}
          onChange={({ target }) => draft.set(target.value)}
        />
      </div>
      {text.includes('<hidden-') && (
        <p className="muted small">
          {t(
            'A mark such as <hidden-1> stands for a secret. Leave it to keep the secret.',
            '<hidden-1> 这类标记代表密钥，保持不变即可保留原值。',
          )}
        </p>
      )}
      <SaveBar draft={draft} saver={saver} />
    </Form>
  )
}
