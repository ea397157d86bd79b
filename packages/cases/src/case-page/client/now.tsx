import { Code, Notice, PendingApprovals, revealed, Spinner, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Case } from '../../case/types'
import type { Screen } from '../screen'
import { SessionLink } from './parts'
import { translated } from './reasons'
import { JOBS, STAGES, timeOf } from './words'

/** Where the case is and why, and what it waits for. */
export function Now({ case: now, job, landed }: Screen): ReactNode {
  const { status, deadline, rollback, reason } = now
  return (
    <>
      <div className="stack" role="status">
        {reason && (
          <Notice tone={deadline ? 'warning' : STAGES[status].tone} title={revealed(translated(reason))}>
            {deadline &&
              t(
                `Unless someone acts, it is escalated on ${timeOf(deadline)}.`,
                `若无人处理，将于 ${timeOf(deadline)} 转人工。`,
              )}
          </Notice>
        )}
        {job && (
          <p className="card row">
            <Spinner />
            <span className="grow">{t(`Running: ${JOBS[job.kind]}`, `正在进行：${JOBS[job.kind]}`)}</span>
            <SessionLink session={job.session} label={t('Watch', '查看')} />
          </p>
        )}
      </div>
      <Requests {...now} />
      {landed && (
        <section className="card stack" aria-label={t('Branch', '分支')}>
          <h2>
            {rollback
              ? t('The revert is on a branch', '回滚已提交到分支')
              : t('The fix is on a branch', '修复已提交到分支')}
          </h2>
          <p>
            <code>{landed.branch}</code> <code className="muted">{landed.commit.slice(0, 8)}</code>
          </p>
          <p className="muted">
            {rollback
              ? t('If you merged the fix, merge this to undo it:', '如果已合并过修复，请合并此分支以撤销：')
              : t('To merge it, run this in the repository:', '在仓库中运行以下命令即可合并：')}
          </p>
          <Code text={`git merge ${landed.branch}`} wrap />
        </section>
      )}
    </>
  )
}

/** What roles and checks ask for, in the chat's own cards. A gate has its own screen. */
function Requests({ case_id: session, repository_ref: cwd }: Case): ReactNode {
  return <PendingApprovals session={session} cwd={cwd} only={({ from }) => from} />
}
