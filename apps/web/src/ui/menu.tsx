import * as Dropdown from '@radix-ui/react-dropdown-menu'
import { Check } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import type { Icon } from '../api/slots'
import { report } from './toast'

export interface MenuItem {
  label: string
  hint?: string
  icon?: Icon
  /** Makes it one of several choices. */
  checked?: boolean
  danger?: boolean
  disabled?: boolean
  /** A rejection is shown to the person. */
  run(): unknown
}

/** `children` is the button that opens it. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactElement }): ReactNode {
  return (
    // A modal menu would add a style element, which the page's policy forbids.
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{children}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
          {items.map(({ label, hint, icon: Icon, checked, danger, disabled, run }) => (
            <Dropdown.Item
              key={label}
              role={checked === undefined ? 'menuitem' : 'menuitemradio'}
              aria-checked={checked}
              data-danger={danger}
              disabled={disabled}
              onSelect={() => (async () => run())().catch(report)}
            >
              {Icon && <Icon size={15} />}
              <span className="grow">
                {label}
                {hint && <small>{hint}</small>}
              </span>
              {checked && <Check size={15} />}
            </Dropdown.Item>
          ))}
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  )
}
