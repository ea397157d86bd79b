import './style.css'
import { type Context, Empty, format, hrefOf, type Place, saved, standing, t, useSession, useStore } from 'cinch/client'
import type {} from './index'

export const inject = ['slots']

const title = t('Milestones', '里程碑')
const showsLatest = saved('milestones.latest', true)

export function apply(ctx: Context) {
  ctx.slots.register('sidebar', { id: 'milestones', order: 200, component: Count })
  ctx.slots.register('page', { id: 'milestones', title, tab: 'session', order: 200, component: List })
  ctx.slots.register('settings', { id: 'milestones', title, order: 200, component: Settings })
  ctx.slots.register('shell.overlay', { id: 'milestones', component: Latest })
  ctx.slots.register('conversation', {
    id: 'milestones',
    event: 'milestone/reached',
    component: ({ event }) => <p className="milestone">{event.data.text}</p>,
  })
}

/** Those in the part of the log that the page has loaded. */
function useMilestones(session?: string) {
  return standing(useSession(session, 'events')).filter((event) => event.type === 'milestone/reached')
}

function Count({ session }: Place) {
  const { length } = useMilestones(session)
  if (length === 0) return null
  return <a className="milestone-count" href={hrefOf({ page: 'milestones', session })}>{`${title}: ${length}`}</a>
}

function List({ session }: Place) {
  const milestones = useMilestones(session)
  if (milestones.length === 0) return <Empty title={t('No milestones yet', '还没有里程碑')} />
  return (
    <ol className="milestone-list stack">
      {milestones.map(({ seq, time, data }) => (
        <li key={seq} className="milestone">
          {data.text} <span className="muted small">{format.time(time)}</span>
        </li>
      ))}
    </ol>
  )
}

function Settings() {
  return (
    <label className="row">
      <input
        type="checkbox"
        checked={useStore(showsLatest)}
        onChange={({ target }) => showsLatest.set(target.checked)}
      />
      {t('Show the latest milestone in a corner', '在角落显示最新的里程碑')}
    </label>
  )
}

function Latest({ session }: Place) {
  const [latest, isShown] = [useMilestones(session).at(-1), useStore(showsLatest)]
  return latest && isShown && <output className="milestone milestone-latest">{latest.data.text}</output>
}
