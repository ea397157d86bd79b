import './settings.css'
import { hrefOf, type Place, SlotEntry, t, useRoute, useSlot } from 'cinch/client'
import { ChevronLeft, Puzzle } from 'lucide-react'
import type { ReactNode } from 'react'

/** The `settings` slot's entries beside the chosen one. On a phone the two take turns. */
export default function SettingsPage(place: Place): ReactNode {
  const [{ section, session, cwd }, entries] = [useRoute(), useSlot('settings')]
  const chosen = entries.find(({ id }) => id === section)
  const shown = chosen ?? entries[0]
  const list = { page: 'settings', session, cwd }
  return (
    <div className="settings" data-chosen={Boolean(chosen)}>
      <nav className="settings-nav" aria-label={t('Sections of the settings', '设置分区')}>
        {entries.map(({ id, title = id, icon: Icon = Puzzle }) => (
          <a key={id} href={hrefOf({ ...list, section: id })} aria-current={id === shown?.id ? 'page' : undefined}>
            <Icon size={15} />
            <span className="clip">{title}</span>
          </a>
        ))}
      </nav>
      {shown && (
        <section key={shown.id} className="settings-section" aria-labelledby="settings-title">
          <a className="settings-back" href={hrefOf(list)}>
            <ChevronLeft size={15} /> {t('All settings', '全部设置')}
          </a>
          <h2 id="settings-title">{shown.title ?? shown.id}</h2>
          <SlotEntry entry={shown} props={place} />
        </section>
      )}
    </div>
  )
}
