import { Fragment, type ReactNode, useEffect, useState } from 'react'
import { t } from '../api/preferences'
import { navigate } from '../api/router'
import { Dialog } from '../ui/dialog'

const isApple = /Mac|iPhone|iPad/.test(navigator.platform)

const CONTROL = isApple ? '⌘' : 'Ctrl'

/** The features handle these themselves. */
const OF_FEATURES = [
  { keys: [CONTROL, 'K'], label: t('Search the sessions', '搜索会话') },
  { keys: ['F2'], label: t('Go to the waiting approval', '转到待处理的审批') },
  { keys: ['Esc'], label: t('Stop the turn, from the message box', '在输入框中停止本轮') },
  { keys: [CONTROL, 'S'], label: t('Save the open file', '保存当前文件') },
  { keys: ['F2'], label: t('Rename, in the file tree', '在文件树中重命名') },
]

interface Shortcut {
  /** With Ctrl, or on a Mac with Command. */
  key: string
  shift?: boolean
  label: string
  run(): void
}

export function Shortcuts({ cwd, toggleSidebar }: { cwd: string; toggleSidebar(): void }): ReactNode {
  const [isShown, setShown] = useState(false)
  const shortcuts: Shortcut[] = [
    { key: 'O', shift: true, label: t('New session', '新建会话'), run: () => navigate({ page: 'chat', cwd }) },
    { key: 'B', label: t('Show or hide the sidebar', '显示或隐藏侧边栏'), run: toggleSidebar },
    { key: '/', label: t('Show the shortcuts', '显示快捷键'), run: () => setShown(!isShown) },
  ]
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (!(isApple ? event.metaKey : event.ctrlKey) || event.altKey || event.defaultPrevented) return
      // Some keyboards need Shift for the slash.
      const found = shortcuts.find(
        ({ key, shift = false }) => key === event.key.toUpperCase() && (key === '/' || shift === event.shiftKey),
      )
      if (found) event.preventDefault()
      found?.run()
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  })
  if (!isShown) return null
  const own = shortcuts.map(({ key, shift, label }) => ({ keys: [CONTROL, ...(shift ? ['Shift'] : []), key], label }))
  return (
    <Dialog title={t('Keyboard shortcuts', '键盘快捷键')} onClose={() => setShown(false)}>
      <dl className="shell-keys">
        {[...own, ...OF_FEATURES].map(({ keys, label }) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  )
}
