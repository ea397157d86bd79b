import { Badge, format, Markdown, t } from 'cinch/client'
import type { ReactNode } from 'react'
import { OUTCOMES } from '../../case-page/client/words'
import type { CheckResult } from '../../checks/types'
import type { Prose } from '../../projects/prose'
import type { Results as ByTask, Inventory, ReviewRun, Scan } from '../../reviews/types'
import { ModelLabel, NoProse, Panel, Shares } from './parts'
import { TASKS } from './words'

export function resultsOf({ tasks }: ReviewRun): Partial<ByTask> {
  return Object.fromEntries(tasks.map(({ name, result }) => [name, result]))
}

export function Results({ run }: { run: ReviewRun }): ReactNode {
  const { prepare, project_review, test_probe, static_scan } = resultsOf(run)
  return (
    <>
      {test_probe?.results.map((result) => (
        <Check key={result.command} {...result} />
      ))}
      <div className="projects-columns">
        {prepare && <Structure {...prepare} />}
        {static_scan && <Findings {...static_scan} />}
      </div>
      {project_review && <Observations {...project_review.llm} />}
    </>
  )
}

function Check({ command, outcome, exit_code: code, duration_ms, output }: CheckResult): ReactNode {
  const { name: label, tone } = OUTCOMES[outcome]
  return (
    <Panel title={TASKS.test_probe} aside={<Badge tone={tone}>{label}</Badge>}>
      <p className="muted small">
        <code>{command}</code> · {code !== null && t(`exit code ${code} · `, `退出码 ${code} · `)}
        {format.duration(duration_ms)}
      </p>
      <details open={outcome !== 'passed'}>
        <summary>{t('The end of its output', '输出的末尾')}</summary>
        <pre className="projects-output detail">{output.trim()}</pre>
      </details>
    </Panel>
  )
}

function Structure({ file_count, total_bytes, folders, symbols, git }: Inventory): ReactNode {
  const size = `${Math.ceil(total_bytes / 1000).toLocaleString('en')} kB`
  return (
    <Panel title={t('Structure', '结构')}>
      <p className="muted small">{t(`Files: ${file_count} · ${size}`, `${file_count} 个文件 · ${size}`)}</p>
      <Shares
        title={t('Files by folder', '各文件夹的文件数')}
        rows={folders.slice(0, 8).map(({ path, files }) => [path, files])}
      />
      <Lines title={t('Declarations', '声明')} lines={symbols.map(({ path, names }) => [path, names.join(', ')])} />
      <Lines
        title={t('Latest commits', '最近的提交')}
        lines={git?.commits.map(({ sha, subject }) => [sha.slice(0, 8), subject]) ?? []}
      />
    </Panel>
  )
}

const HANDLERS = { catch_all: t('catches everything', '捕获所有异常'), empty: t('is empty', '为空') }

function Findings({ files_scanned: scanned, files_total: total, markers, handlers, handler_count }: Scan): ReactNode {
  return (
    <Panel title={TASKS.static_scan}>
      <p className="muted small">
        {t(`Source files read: ${scanned} of ${total}`, `已读取 ${scanned} / ${total} 个源文件`)}
      </p>
      <Shares title={t('Markers', '标记')} rows={Object.entries(markers)} />
      <Lines
        title={t(`Doubtful error handlers (${handler_count})`, `可疑的异常处理（${handler_count}）`)}
        lines={handlers.map(({ path, line, kind }) => [`${path}:${line}`, HANDLERS[kind]])}
      />
    </Panel>
  )
}

function Lines({ title, lines }: { title: string; lines: [name: string, text: string][] }): ReactNode {
  if (lines.length === 0) return null
  return (
    <details>
      <summary>{title}</summary>
      <ul className="projects-rows small">
        {lines.map(([name, text]) => (
          <li key={name}>
            <code>{name}</code> <span className="muted">{text}</span>
          </li>
        ))}
      </ul>
    </details>
  )
}

function Observations({ status, text, reason }: Prose): ReactNode {
  return (
    <Panel title={t("The model's observations", '模型的观察')} aside={status === 'ok' && <ModelLabel />}>
      {status === 'ok' ? <Markdown text={text} /> : <NoProse status={status} reason={reason} />}
    </Panel>
  )
}
