import {
  Await,
  Badge,
  Button,
  connection,
  Dialog,
  DialogActions,
  Field,
  Form,
  navigate,
  t,
  useLoad,
  useMe,
} from 'cinch/client'
import { type ReactNode, useState } from 'react'
import type { Discovery, Project } from '../../projects/types'

async function register(workspace: string): Promise<void> {
  const { project } = await connection.request<{ project: Project }>('POST', 'projects', { workspace })
  navigate({ page: 'projects', project: project.workspace })
  // Registering may have made it a workspace.
  await connection.refreshMe()
}

export function RegisterDialog({ known, onClose }: { known: Project[]; onClose(): void }): ReactNode {
  const [[path, setPath], me] = [useState(''), useMe()]
  return (
    <Dialog title={t('Add a project', '添加项目')} onClose={onClose}>
      <Form onSubmit={() => register(path.trim())}>
        <Field label={t('Path of a git repository', 'git 仓库的路径')}>
          <input
            required
            placeholder={me.workspaces[0]}
            value={path}
            onChange={({ target }) => setPath(target.value)}
          />
        </Field>
        {me.isAdmin && <Discovered known={known} filter={path.trim().toLowerCase()} />}
        <DialogActions action={t('Add', '添加')} onClose={onClose} />
      </Form>
    </Dialog>
  )
}

function Discovered({ known, filter }: { known: Project[]; filter: string }): ReactNode {
  const found = useLoad(() => connection.request<Discovery>('GET', 'projects/discover'), 'discover')
  return (
    <Await from={found}>
      {({ git, processes, truncated }) => (
        <>
          <p className="muted small">
            {t(`Found on this machine: ${git.length}`, `在本机发现 ${git.length} 个`)}
            {truncated && t('. There may be more.', '，可能还有更多。')}
          </p>
          <ul className="projects-rows projects-found">
            {git
              .filter(({ path }) => path.toLowerCase().includes(filter))
              .map((repository) => (
                <Found
                  key={repository.path}
                  {...repository}
                  running={processes.filter(({ cwd }) => `${cwd}/`.startsWith(`${repository.path}/`))}
                  isKnown={known.some(({ workspace }) => workspace === repository.path)}
                />
              ))}
          </ul>
        </>
      )}
    </Await>
  )
}

type FoundProps = Discovery['git'][number] & { running: Discovery['processes']; isKnown: boolean }

function Found({ path, name, branch, last_commit, running, isKnown }: FoundProps): ReactNode {
  const programs = [...new Set(running.map((process) => process.name))].join(', ')
  return (
    <li className="row">
      <div className="grow">
        <p className="clip">
          <strong>{name}</strong>{' '}
          <span className="muted small">{[branch, last_commit?.subject].filter(Boolean).join(' · ')}</span>
        </p>
        <p className="clip muted small" title={path}>
          {path}
        </p>
        {programs && <p className="clip muted small">{t(`In use by ${programs}`, `正在使用：${programs}`)}</p>}
      </div>
      {isKnown ? (
        <Badge>{t('Added', '已添加')}</Badge>
      ) : (
        <Button size="small" aria-label={t(`Add ${name}`, `添加 ${name}`)} onClick={() => register(path)}>
          {t('Add', '添加')}
        </Button>
      )}
    </li>
  )
}
