import { ask, Badge, Button, connection, format, hrefOf, Markdown, navigate, revealed, t, useMe } from 'cinch/client'
import { Copy, Pencil, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Agent } from '../../agents/types'
import type { AgentProfile } from '../profile'
import { Avatar } from './avatar'
import type { Shown } from './page'
import { OutsideWarning } from './runtime'
import { descriptionOf, INHERITED, LABELS, SOURCES, TIERS } from './words'

const NONE_YET = <p className="muted">{t('None yet.', '暂无。')}</p>

export function Profile({ profile, cwd, listing }: Shown & { profile: AgentProfile }): ReactNode {
  const { agent, version, sessions, memories, files } = profile
  const { name, icon, source, identity, soul, runtime, file } = agent
  return (
    <>
      <header className="roster-head">
        <Avatar name={name} icon={icon} size={52} />
        <div className="grow">
          <h2 className="row">
            <span className="clip">{name}</span> <Badge>{SOURCES[source]}</Badge>
          </h2>
          <p className="muted">{revealed(descriptionOf(agent))}</p>
        </div>
        {useMe().isAdmin && <Actions name={name} cwd={cwd} isOwn={Boolean(version)} />}
      </header>
      {runtime && <OutsideWarning name={runtime} runtimes={listing.runtimes} />}
      {!runtime && <Facts {...agent} />}
      <Part title={LABELS.identity}>{identity && <Markdown text={revealed(identity)} />}</Part>
      <Part title={LABELS.soul}>{soul && <Markdown text={revealed(soul)} />}</Part>
      <Part title={t('Memory', '记忆')}>
        {memories && listOf(memories.map(({ id, text }) => <li key={id}>{revealed(text)}</li>))}
      </Part>
      <Part title={t('Files', '文件')}>
        {file && <code className="detail muted">{revealed(files ? file.replace(/[^/]*$/, '') : file)}</code>}
        {files && <Names names={files} />}
      </Part>
      <Part title={t('Recent sessions', '最近的会话')}>
        {listOf(
          sessions.map(({ id, title, state, updatedAt }) => (
            <li key={id} className="row">
              <a className="grow clip" href={hrefOf({ page: 'chat', session: id })}>
                {revealed(title || id)}
              </a>
              {state !== 'idle' && <Badge tone="accent">{t('Active', '进行中')}</Badge>}
              <time className="muted small">{format.time(updatedAt)}</time>
            </li>
          )),
        )}
      </Part>
    </>
  )
}

function Actions({ name, cwd, isOwn }: { name: string; cwd?: string; isOwn: boolean }): ReactNode {
  const open = (edit: string) => (): void => navigate({ page: 'agents', cwd, agent: name, edit })
  const remove = (): void =>
    ask({
      title: t(`Delete ${name}?`, `删除 ${name}？`),
      body: t(
        'Its folder and every file in it are deleted. Its sessions stay.',
        '它的文件夹及其中所有文件都会被删除，会话仍会保留。',
      ),
      action: t('Delete', '删除'),
      danger: true,
      run: () => connection.call('roster/remove', { name }).then(() => navigate({ page: 'agents', cwd })),
    })
  return (
    <div className="row">
      <Button icon={isOwn ? Pencil : Copy} onClick={open(isOwn ? 'own' : 'copy')}>
        {isOwn ? t('Edit', '编辑') : t('Copy to edit', '复制后编辑')}
      </Button>
      {isOwn && (
        <Button icon={Trash2} onClick={remove}>
          {t('Delete', '删除')}
        </Button>
      )}
    </div>
  )
}

function Facts({ model, tier, tools, without, skills }: Agent): ReactNode {
  const facts = {
    runtime: 'Cinch',
    model: model ? revealed(model) : INHERITED,
    tier: tier ? TIERS[tier] : INHERITED,
    tools: tools ? <Names names={tools} /> : INHERITED,
    ...(without && { without: <Names names={without} /> }),
    skills: skills ? <Names names={skills} /> : t('All', '全部'),
  }
  return (
    <dl className="card roster-facts">
      {Object.entries(facts).map(([field, value]) => (
        <div key={field}>
          <dt className="muted">{LABELS[field as keyof typeof facts]}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}

function Names({ names }: { names: string[] }): ReactNode {
  if (names.length === 0) return t('None', '无')
  return (
    <span className="roster-names">
      {[...new Set(names)].map((name) => (
        <code key={name}>{revealed(name)}</code>
      ))}
    </span>
  )
}

/** Left out where it has nothing to show. */
function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  if (![children].flat().some(Boolean)) return null
  return (
    <section className="roster-part">
      <h3>{title}</h3>
      {children}
    </section>
  )
}

function listOf(items: ReactNode[]): ReactNode {
  return items.length > 0 ? <ul className="roster-list">{items}</ul> : NONE_YET
}
