import { ask, Button, connection, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Action } from '../../case/transitions'
import type { Screen } from '../screen'
import { Flags } from './patch'
import { ACTIONS } from './words'

const EFFECTS: Record<Action, string> = {
  approve_plan: t(
    'An agent carries it out in a copy of the repository. You see the patch before anything lands.',
    '智能体将在仓库的副本中执行此计划。补丁落地之前，你还会审阅一次。',
  ),
  reject_plan: t('The case is escalated, and no repair starts.', '案件将转人工，不会开始修复。'),
  approve_release: t(
    'Exactly this patch becomes a commit on a new branch. Your own files stay as they are.',
    '此补丁将原样提交到新分支，你的工作区文件保持不变。',
  ),
  reject_release: t('Nothing lands. A retry is told your reason.', '补丁不会落地。重试时会参考你给出的理由。'),
  approve_rollback: t('A new commit reverts the released patch.', '将用一个新提交撤销已发布的补丁。'),
  cancel: t('Its work stops, and the case is escalated.', '进行中的工作将停止，案件转人工。'),
  retry_repair: t(
    'The agent tries the approved plan again, knowing what went wrong.',
    '智能体将参考上次的问题，再次执行已批准的计划。',
  ),
  close_case: t('A closed case cannot be opened again or rolled back.', '案件关闭后无法重新打开，也无法回滚。'),
}

/** The question keeps the screen that it was asked on, whatever the page shows by the time it is answered. */
function confirm({ case: { case_id: id }, shown, patch }: Screen, action: Action): void {
  const isRejection = action.startsWith('reject')
  const flags = (action === 'approve_release' && patch?.flags) || []
  ask({
    title: t(`${ACTIONS[action]}?`, `${ACTIONS[action]}？`),
    body: (
      <div className="stack">
        <Flags flags={flags} />
        {EFFECTS[action]}
      </div>
    ),
    input: isRejection ? { label: t('Why?', '理由') } : undefined,
    action: ACTIONS[action],
    danger: isRejection || flags.length > 0 || action === 'approve_rollback' || action === 'cancel',
    async run(reason) {
      await connection.call('cases/act', { id, action, shown, reason: reason || undefined })
      document.querySelector('main')?.scrollTo(0, 0)
    },
  })
}

/** Those of `among` that are legal now. */
export function Actions({ screen, among }: { screen: Screen; among: Action[] }): ReactNode {
  return among
    .filter((action) => screen.actions.includes(action))
    .map((action) => (
      <Button
        key={action}
        tone={['approve_plan', 'approve_release', 'retry_repair'].includes(action) ? 'accent' : 'plain'}
        onClick={() => confirm(screen, action)}
      >
        {ACTIONS[action]}
      </Button>
    ))
}
