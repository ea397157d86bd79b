import type { Verification } from '@cinch/core'
import { Await, Button, CopyButton, Dialog, Notice, t, useCall } from 'cinch/client'
import { ShieldAlert, ShieldCheck, ShieldQuestion } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { select } from './hooks'
import { whole } from './words'

/** A check reads the whole log, so it is made on arrival and when the person looks closer. */
export function Verdict({ session, head }: { session: string; head: number }): ReactNode {
  const verdict = useCall<Verification>('trajectory/verify', { session })
  const [isOpen, setOpen] = useState(false)
  const { data } = verdict
  function open(): void {
    verdict.reload()
    setOpen(true)
  }
  return (
    <>
      <Button
        className="trajectory-verdict"
        size="small"
        tone={data?.problem ? 'danger' : 'quiet'}
        icon={data ? (data.problem ? ShieldAlert : ShieldCheck) : ShieldQuestion}
        onClick={open}
      >
        {verdict.error ? t('Chain not checked', '哈希链未校验') : headline(data, head)}
      </Button>
      {isOpen && (
        <Dialog title={t('The hash chain', '哈希链')} onClose={() => setOpen(false)}>
          <Await from={verdict}>{(found) => <Finding verdict={found} onLeave={() => setOpen(false)} />}</Await>
        </Dialog>
      )}
    </>
  )
}

function headline(verdict: Verification | undefined, head = 0): string {
  if (!verdict) return t('Checking the chain…', '正在校验哈希链…')
  const seq = whole((verdict.problem ?? verdict.head).seq)
  if (verdict.problem) return t(`Chain breaks at event ${seq}`, `哈希链在事件 ${seq} 处断开`)
  if (verdict.head.seq < head) return t(`Chain intact up to event ${seq}`, `哈希链完整（至事件 ${seq}）`)
  return t('Chain intact', '哈希链完整')
}

function Finding({ verdict, onLeave }: { verdict: Verification; onLeave(): void }): ReactNode {
  const { head, problem } = verdict
  function show(): void {
    select(problem?.seq)
    onLeave()
  }
  return (
    <div className="stack">
      <Notice tone={problem ? 'danger' : 'success'} title={headline(verdict)}>
        {problem && <code>{problem.message}</code>}
        {problem && (
          <Button size="small" onClick={show}>
            {t('Show the event', '查看该事件')}
          </Button>
        )}
      </Notice>
      <p>
        {t(
          'Each event’s hash covers the one before, so an event that was altered, removed or moved shows. The chain is not signed: whoever can write the database could rewrite all of it. To rule that out, keep this hash elsewhere and compare it later.',
          '每个事件的哈希都包含前一个事件的哈希，因此事件被修改、删除或移动都能发现。哈希链没有签名：能写入数据库的人可以重写整条链。要排除这种可能，请把下面的哈希另行保存，日后比对。',
        )}
      </p>
      <div className="row">
        <code className="grow trajectory-hash">
          #{head.seq} {head.hash}
        </code>
        <CopyButton text={`${head.seq} ${head.hash}`} />
      </div>
    </div>
  )
}
