import { Await, t, useCall } from 'cinch/client'
import { ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import type { FileDiff } from '../diff'
import type { Screen } from '../screen'
import { Actions } from './actions'
import { Run } from './checks'
import { PatchView } from './patch'
import { Plan } from './plan'
import { JOBS } from './words'

/** The plan and the patch, with a gate's buttons only below what they decide on. */
export function Work(screen: Screen): ReactNode {
  const { plan, patch } = screen
  if (!plan) return null
  if (!patch)
    return (
      <Sheet title={t('The plan', '计划')} gate={screen.case.pending_action && t('Review the plan', '审阅计划')}>
        <Plan {...plan} />
        {screen.checks.before && <Run title={JOBS.before} run={screen.checks.before} />}
        <Decision {...screen} />
      </Sheet>
    )
  return (
    <Sheet title={t('The repair', '修复')} gate={screen.case.pending_action && t('Review the release', '审阅发布')}>
      <details>
        <summary>{t('The approved plan', '已批准的计划')}</summary>
        <div className="cases-sheet">
          <Plan {...plan} />
        </div>
      </details>
      <Repair {...screen} patch={patch} />
    </Sheet>
  )
}

function Repair(screen: Screen & Required<Pick<Screen, 'patch'>>): ReactNode {
  const diff = useCall<FileDiff[]>('cases/diff', { id: screen.case.case_id, artifact: screen.patch.diff })
  return (
    <Await from={diff}>
      {(files) => (
        <>
          <PatchView {...screen} files={files} />
          <Decision {...screen} />
        </>
      )}
    </Await>
  )
}

function Sheet({ title, gate, children }: { title: string; gate: string | null; children: ReactNode }): ReactNode {
  return (
    <section className="card cases-sheet" data-gate={Boolean(gate)} aria-label={gate ?? title}>
      <h2 className="row">
        {gate && <ShieldCheck size={18} />}
        {gate ?? title}
      </h2>
      {children}
    </section>
  )
}

function Decision(screen: Screen): ReactNode {
  const { pending_action } = screen.case
  if (!pending_action) return null
  return (
    <div className="cases-decision row cases-wrap">
      <Actions screen={screen} among={['approve_plan', 'reject_plan', 'approve_release', 'reject_release']} />
      {!screen.actions.includes(pending_action) && (
        <p className="muted">{t("Waiting for the case's owner to decide.", '正在等待案件所有者决定。')}</p>
      )}
    </div>
  )
}
