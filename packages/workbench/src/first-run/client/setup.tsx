import { Await, t, useCall } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Readiness } from '../index'
import type { Providers } from '../providers'
import { ConnectForm } from './connect-form'
import { DemoButton } from './demo'
import { Failure } from './failure'
import { PINNED } from './words'

export default function Setup({ problem, onConnected }: Readiness & { onConnected(): void }): ReactNode {
  return (
    <section className="card stack first-run-card">
      <div>
        <h2>{t('Connect a model', '连接模型')}</h2>
        <p className="muted">
          {t('Cinch needs a model to work with. The demo needs no key.', 'Cinch 需要一个模型才能工作。演示无需密钥。')}
        </p>
      </div>
      <Await from={useCall<Providers>('providers/list')}>
        {({ providers, isPinned }) => (
          <>
            {(isPinned || problem?.code !== 'NO_MODEL') && <Failure error={problem} />}
            {isPinned && <p className="muted small">{PINNED}</p>}
            <ConnectForm providers={providers} onConnected={onConnected}>
              <DemoButton />
            </ConnectForm>
          </>
        )}
      </Await>
    </section>
  )
}
