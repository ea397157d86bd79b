import { connection, Editor, IconButton, report, Segments, t, touch, useStore } from 'cinch/client'
import { ArrowUp, Square } from 'lucide-react'
import { type ClipboardEvent, type DragEvent, type ReactNode, useEffect, useState } from 'react'
import { addImages, ImageButton, Thumbnails } from './attachments'
import { completionAt } from './completion'
import type { Draft } from './draft'
import { submit } from './send'

interface BoxProps {
  draft: Draft
  isWorking: boolean
  takesImages: boolean
  /** Beside the buttons. */
  children: ReactNode
}

export function Box({ draft, isWorking, takesImages, children }: BoxProps): ReactNode {
  const [{ text, images, outbox }, { session }] = [useStore(draft), draft.place]
  const [steers, setSteers] = useState(false)
  const [isDropping, setDropping] = useState(false)
  const [reading, setReading] = useState(0)
  const command = outbox.find(({ isTried }) => isTried)
  const hasMessage = Boolean(text.trim()) || images.length > 0

  useEffect(() => {
    // On a phone the keyboard would cover the conversation that was just opened.
    if (!touch.matches || !draft.place.session) draft.focus()
  }, [draft])

  function send(): void {
    // An image that is still being shrunk belongs to this message.
    if (reading === 0) submit(draft, isWorking && steers)
    draft.focus()
  }

  async function stop(): Promise<void> {
    draft.focus()
    if (command) await connection.call('session/stop-command', { session, key: command.key })
    else if (isWorking) await connection.call('session/cancel', { session })
  }

  useEffect(() => {
    // A field, a menu, a dialog or the phone's drawer keeps Escape for itself.
    function onKey({ key, target, repeat, defaultPrevented }: KeyboardEvent): void {
      if (key !== 'Escape' || repeat || defaultPrevented || draft.box.current?.closest('[inert]')) return
      if (!(target as Element).closest('input, textarea, select, dialog, [role=menu]')) stop().catch(report)
    }
    if (isWorking || command) document.addEventListener('keydown', onKey)
    return () => document.removeEventListener('keydown', onKey)
  })

  function add(files: File[]): void {
    setReading((count) => count + 1)
    void addImages(draft, files).finally(() => setReading((count) => count - 1))
  }

  function paste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData
    // A spreadsheet or a word processor puts a picture of the copied text beside it.
    if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return
    event.preventDefault()
    add([...files])
  }

  function drag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setDropping(event.type === 'dragover')
    if (event.type === 'drop') add([...event.dataTransfer.files])
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard has a button for images.
    <div
      className="editor-box"
      data-dropping={isDropping}
      onPaste={paste}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
    >
      <Thumbnails draft={draft} />
      {images.length > 0 && !takesImages && (
        <p className="composer-note">{t('This model cannot see images.', '此模型无法查看图片。')}</p>
      )}
      <Editor
        ref={draft.box}
        text={text}
        completion={completionAt(draft.place)}
        onChange={(text) => draft.change({ text })}
        placeholder={
          isWorking
            ? t('Queue a message, or steer this turn', '追加消息，或引导当前这一轮')
            : t('Describe a task, or use / and @', '描述任务，/ 选择命令，@ 引用文件')
        }
        onSubmit={send}
        onEscape={() => (draft.outcome.get() ? draft.outcome.set(undefined) : stop().catch(report))}
      />
      {isWorking && hasMessage && <Timing steers={steers} onChange={setSteers} />}
      <div className="composer-bar">
        <ImageButton onPick={add} />
        {children}
        <span className="grow" />
        {(isWorking || command) && (
          <IconButton
            className="composer-stop"
            tone="plain"
            icon={Square}
            label={t('Stop', '停止')}
            title={t('Stop (Esc)', '停止（Esc）')}
            onClick={stop}
          />
        )}
        <IconButton
          className="composer-send"
          tone="accent"
          icon={ArrowUp}
          label={t('Send', '发送')}
          disabled={!hasMessage || reading > 0}
          onClick={send}
        />
      </div>
    </div>
  )
}

function Timing({ steers, onChange }: { steers: boolean; onChange(steers: boolean): void }): ReactNode {
  const options = [
    { value: false, label: t('Queue', '排队') },
    { value: true, label: t('Steer', '引导') },
  ]
  return (
    <div className="composer-timing">
      <Segments label={t('When it is read', '何时读取')} value={steers} options={options} onChange={onChange} />
      {steers
        ? t('Joins this turn at its next step', '在下一步加入当前这一轮')
        : t('Waits until this turn ends', '等当前这一轮结束后再处理')}
    </div>
  )
}
