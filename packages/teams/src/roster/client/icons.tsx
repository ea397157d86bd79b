import { t } from 'cinch/client'
import type { ReactNode } from 'react'
import { Avatar } from './avatar'
import { GLYPHS } from './glyphs'

interface PickerProps {
  name: string
  icon?: string
  onChange(icon: string): void
}

/** Radio buttons, so that it is one stop for Tab and the arrow keys choose. */
export function IconPicker({ name, icon = '', onChange }: PickerProps): ReactNode {
  return (
    <fieldset className="roster-icons">
      <legend>{t('Icon', '图标')}</legend>
      {[...new Set(['', ...GLYPHS.keys(), icon])].map((one) => (
        <label key={one}>
          <input
            type="radio"
            name="icon"
            aria-label={one || t('Its initial', '名称首字')}
            checked={one === icon}
            onChange={() => onChange(one)}
          />
          <Avatar name={name || '?'} icon={one} size={32} />
        </label>
      ))}
    </fieldset>
  )
}
