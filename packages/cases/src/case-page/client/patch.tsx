import { Badge, countChanges, Diff, DiffCount, Notice, revealed, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Outputs } from '../../case/roles'
import type { Patch } from '../../release/types'
import type { FileDiff } from '../diff'
import type { Screen } from '../screen'
import { Checks } from './checks'
import { Lines, Part } from './parts'

const OPEN_FILES = 30

const FLAGS: Record<Patch['flags'][number]['kind'], { title: string; why: string }> = {
  tests: {
    title: t('This patch changes tests', '此补丁修改了测试'),
    why: t('A weakened test passes too. Read these changes first.', '被削弱的测试同样会通过，请先阅读这些改动。'),
  },
  check_command: {
    title: t('This patch changes how the checks run', '此补丁修改了检查的运行方式'),
    why: t('The runs before and after may not test the same thing.', '补丁前后的两次运行，检查的内容可能不同。'),
  },
  unseen: {
    title: t('This patch has changes that a diff cannot show', '此补丁含有差异中无法显示的改动'),
    why: t('Look at these files in the repository.', '请在仓库中查看这些文件。'),
  },
}

const ADVICE: Record<Outputs['verification']['recommendation'], string> = {
  release: t('Release it', '建议发布'),
  reject: t('Reject it', '建议驳回'),
  rollback: t('Roll it back', '建议回滚'),
  escalate: t('Have a person look into it', '建议转人工'),
}

export function Flags({ flags }: Pick<Patch, 'flags'>): ReactNode {
  return Object.entries(FLAGS).map(([kind, { title, why }]) => {
    const paths = flags.filter((flag) => flag.kind === kind).map(({ path }) => path)
    if (paths.length === 0) return null
    return (
      <Notice key={kind} tone="danger" title={title}>
        {why}
        <Lines lines={paths} />
      </Notice>
    )
  })
}

export function PatchView({ patch, files, checks, advice }: Screen & { patch: Patch; files: FileDiff[] }): ReactNode {
  const isFlagged = ({ path }: FileDiff): boolean => patch.flags.some((flag) => flag.path === path)
  const sorted = files.toSorted((a, b) => Number(isFlagged(b)) - Number(isFlagged(a)))
  return (
    <>
      <Flags {...patch} />
      <Part title={t('The patch', '补丁')} aside={<code className="muted">{patch.patch_ref}</code>}>
        {sorted.map((file, index) => (
          <details key={index} className="cases-file" open={index < OPEN_FILES}>
            <summary className="row cases-wrap">
              <code className="grow">{revealed(file.path)}</code>
              <span className="muted small">{revealed(file.note)}</span>
              {isFlagged(file) && <Badge tone="danger">{t('Flagged', '需留意')}</Badge>}
              <DiffCount {...countChanges(file.hunks)} />
            </summary>
            <Diff patch={file.hunks} path={file.path} fold={500} />
          </details>
        ))}
      </Part>
      <Checks {...checks} />
      {advice && <Advice {...advice} />}
    </>
  )
}

function Advice({ recommendation, checks }: Outputs['verification']): ReactNode {
  const label = <Badge>{t("A model's opinion, not evidence", '模型的意见，并非证据')}</Badge>
  return (
    <Part title={t("The verifier's advice", '验证者的建议')} aside={label}>
      <Notice tone={recommendation === 'release' ? 'plain' : 'warning'} title={ADVICE[recommendation]}>
        <Lines lines={checks} />
      </Notice>
    </Part>
  )
}
