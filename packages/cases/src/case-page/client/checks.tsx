import { format, Notice, revealed, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { CheckRun } from '../../checks/types'
import { Output, Part, SessionLink, Tag, Words } from './parts'
import { translated } from './reasons'
import { JOBS, OUTCOMES } from './words'

export function Checks({ before, after }: { before?: CheckRun; after?: CheckRun }): ReactNode {
  return (
    <>
      {before?.outcome === 'passed' && (
        <Notice tone="warning" title={t('The checks passed before the patch too', '打补丁之前检查就已通过')}>
          {t(
            'So they do not show that it mends anything. Judge it by the diff.',
            '因此检查结果不能证明问题已修复，请根据差异自行判断。',
          )}
        </Notice>
      )}
      <div className="cases-checks">
        <Run title={JOBS.before} run={before} />
        <Run title={JOBS.after} run={after} />
      </div>
    </>
  )
}

export function Run({ title, run }: { title: string; run?: CheckRun }): ReactNode {
  return (
    <Part title={title} aside={run && <Tag of={OUTCOMES[run.outcome]} />}>
      {!run && <p className="muted">{t('No result yet.', '暂无结果。')}</p>}
      {run?.problem && <Words text={translated(run.problem)} />}
      {run?.results.map(({ command, exit_code, duration_ms, output }, index) => (
        <div key={index} className="cases-file">
          <div className="row cases-wrap">
            <code className="grow">{revealed(command)}</code>
            <span className="muted small">
              {exit_code !== null && `${t('exit', '退出码')} ${exit_code} · `}
              {format.duration(duration_ms)}
            </span>
          </div>
          {output && <Output text={output} isFromEnd />}
        </div>
      ))}
      {run && <SessionLink session={run.session} label={t('See the whole run', '查看完整运行')} />}
    </Part>
  )
}
