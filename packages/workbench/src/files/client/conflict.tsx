import { Await, Button, connection, Dialog, Diff, t, useLoad, useStore } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Document } from './document'

export function Conflict({ document }: { document: Document }): ReactNode {
  const { text, disk } = useStore(document)
  const compare = () =>
    connection.call<{ patch?: string; digest?: string }>('files/compare', { ...document.target, text })
  const compared = useLoad(compare, document.target, disk)
  return (
    <Dialog
      wide
      title={t('This file changed while you edited it', '此文件在你编辑期间被修改了')}
      onClose={() => document.compare(false)}
    >
      <Await from={compared}>
        {({ patch, digest }) => (
          <div className="stack">
            <p className="muted">
              {patch
                ? t(
                    'Keeping yours makes these changes to the file as it is now.',
                    '保留你的版本，将对当前文件做出以下更改。',
                  )
                : digest
                  ? t('The two versions differ too much to compare.', '两个版本差异过大，无法比较。')
                  : t(
                      'It has been deleted, or can no longer be opened as text.',
                      '它已被删除，或无法再以文本方式打开。',
                    )}
            </p>
            {patch && (
              <div className="files-diff">
                <Diff patch={patch} path={document.target.path} />
              </div>
            )}
            <div className="dialog-actions">
              <Button onClick={() => document.compare(false)}>{t('Cancel', '取消')}</Button>
              <Button onClick={() => document.load().then(() => document.discard())}>
                {t('Take theirs', '采用磁盘版本')}
              </Button>
              <Button tone="accent" onClick={() => document.save({ digest })}>
                {t('Keep mine', '保留我的版本')}
              </Button>
            </div>
          </div>
        )}
      </Await>
    </Dialog>
  )
}
