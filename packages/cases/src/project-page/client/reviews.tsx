import {
  Await,
  Badge,
  Button,
  connection,
  Empty,
  hrefOf,
  navigate,
  Segments,
  t,
  useRoute,
  useWatch,
} from 'cinch/client'
import { Play, ScanSearch, Square } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { ReviewRun, Scope } from '../../reviews/types'
import type { RunSummary } from '..'
import { Graph } from './graph'
import { Panel, routeOf, Time } from './parts'
import { Results } from './results'
import { COMPONENTS, lookOf, MODES } from './words'

export function Reviews({ project, runs }: { project: string; runs: RunSummary[] }): ReactNode {
  const shown = useRoute().run ?? runs[0]?.run_id
  return (
    <>
      <Start project={project} isRunning={runs[0]?.status === 'running'} />
      {shown ? (
        <Run project={project} id={shown} />
      ) : (
        <Empty icon={ScanSearch} title={t('No reviews yet', '还没有审查')}>
          {t(
            'A review scans the project and runs its tests in a copy. If they fail, it opens a case.',
            '审查会扫描项目，并在副本中运行测试。测试失败时会创建案件。',
          )}
        </Empty>
      )}
      {runs.length > 1 && <History project={project} runs={runs} shown={shown} />}
    </>
  )
}

function Start({ project, isRunning }: { project: string; isRunning: boolean }): ReactNode {
  const [mode, setMode] = useState<Scope['mode']>('full')
  const [components, setComponents] = useState<Scope['components']>({ tests: true, static: true, git: true })

  async function start(): Promise<void> {
    const scope: Scope = { mode, components }
    const { run } = await connection.request<{ run: ReviewRun }>('POST', routeOf(project, '/drive'), { scope })
    navigate({ page: 'projects', project, run: run.run_id })
  }

  return (
    <div className="projects-bar card">
      <Segments
        label={t('Depth', '深度')}
        value={mode}
        options={(['full', 'fast'] as const).map((value) => ({ value, label: MODES[value] }))}
        onChange={setMode}
      />
      {(['tests', 'static', 'git'] as const).map((name) => (
        <label key={name} className="row">
          <input
            type="checkbox"
            checked={components[name]}
            onChange={({ target }) => setComponents({ ...components, [name]: target.checked })}
          />
          {COMPONENTS[name]}
        </label>
      ))}
      <Button tone="accent" icon={Play} disabled={isRunning} onClick={start}>
        {t('Start a review', '开始审查')}
      </Button>
    </div>
  )
}

function Run({ project, id }: { project: string; id: string }): ReactNode {
  const watched = useWatch<ReviewRun>('projects/watch-review', { project, run: id })
  return (
    <Await from={watched}>
      {(run) => (
        <>
          <Panel title={titleOf(run)} aside={<Standing {...run} />}>
            <Graph run={run} />
          </Panel>
          <Results run={run} />
        </>
      )}
    </Await>
  )
}

function titleOf({ scope: { mode } }: RunSummary): string {
  return t(`${MODES[mode]} review`, `${MODES[mode]}审查`)
}

function Standing(run: ReviewRun): ReactNode {
  const { name: label, tone } = lookOf(run)
  const cancel = (): Promise<unknown> => connection.request('POST', routeOf(run.workspace, '/drive/cancel'))
  return (
    <>
      <Time at={run.created_at} />
      <span role="status">
        <Badge tone={tone}>{label}</Badge>
      </span>
      {run.status === 'running' && (
        <Button size="small" icon={Square} onClick={cancel}>
          {t('Cancel', '取消')}
        </Button>
      )}
    </>
  )
}

function History({ project, runs, shown }: { project: string; runs: RunSummary[]; shown?: string }): ReactNode {
  return (
    <Panel title={t('Latest reviews', '最近的审查')}>
      <ul className="projects-rows">
        {runs.map((run) => (
          <li key={run.run_id}>
            <a
              className="projects-link row"
              href={hrefOf({ page: 'projects', project, run: run.run_id })}
              aria-current={run.run_id === shown}
            >
              <span className="grow">{titleOf(run)}</span>
              <Time at={run.created_at} />
              <Badge tone={lookOf(run).tone}>{lookOf(run).name}</Badge>
            </a>
          </li>
        ))}
      </ul>
    </Panel>
  )
}
