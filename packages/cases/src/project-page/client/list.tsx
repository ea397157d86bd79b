import { Await, Button, Empty, hrefOf, t, useWatch } from 'cinch/client'
import { FolderGit2, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Project } from '../../projects/types'
import { StatusBadge } from './parts'
import { RegisterDialog } from './register'

export function ProjectList(): ReactNode {
  const [projects, [isAdding, setAdding]] = [useWatch<Project[]>('projects/watch'), useState(false)]
  return (
    <>
      <div className="projects-bar">
        <p className="muted">{t('Cinch watches a project without changing it.', 'Cinch 只监控项目，不会改动它。')}</p>
        <Button tone="accent" icon={Plus} onClick={() => setAdding(true)}>
          {t('Add a project', '添加项目')}
        </Button>
      </div>
      <Await from={projects}>
        {(all) =>
          all.length > 0 ? (
            all.map((project) => <Card key={project.project_id} {...project} />)
          ) : (
            <Empty icon={FolderGit2} title={t('No projects yet', '还没有项目')}>
              {t(
                'Add a git repository to follow its activity and review it.',
                '添加一个 git 仓库，即可跟踪其动态并进行审查。',
              )}
            </Empty>
          )
        }
      </Await>
      {isAdding && <RegisterDialog known={projects.data ?? []} onClose={() => setAdding(false)} />}
    </>
  )
}

function Card({ workspace, name, branch, status, error }: Project): ReactNode {
  return (
    <a className="projects-link card row" href={hrefOf({ page: 'projects', project: workspace })}>
      <FolderGit2 size={18} />
      <div className="grow">
        <p className="clip">
          <strong>{name}</strong> <span className="muted small">{branch}</span>
        </p>
        <p className="clip muted small">{error ?? workspace}</p>
      </div>
      <StatusBadge status={status} />
    </a>
  )
}
