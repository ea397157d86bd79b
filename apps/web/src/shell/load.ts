import * as cordis from 'cordis'
import * as react from 'react'
import * as jsx from 'react/jsx-runtime'
import * as dom from 'react-dom'
import * as domClient from 'react-dom/client'
import { t } from '../api/preferences'
import * as client from '../client'

export interface Half {
  inject?: string[]
  apply(ctx: cordis.Context): unknown
}

/** What the host's compiler leaves out of a plugin, since two Reacts cannot share a page. */
const PROVIDED: Record<string, object> = {
  'cinch/client': client,
  cordis,
  react,
  'react/jsx-runtime': jsx,
  'react-dom': dom,
  'react-dom/client': domClient,
}

let loads = 0

/** A user's browser half. The host has wrapped it, as CommonJS, in a module's default export. */
export async function loadHalf(script: string): Promise<Half> {
  // A browser remembers a failed import by its address, fragment included.
  const { default: run } = await import(/* @vite-ignore */ script).catch(
    () => import(/* @vite-ignore */ `${script}#${++loads}`),
  )
  const module: { exports: Partial<Half> & { default?: Half } } = { exports: {} }
  run((name: string) => PROVIDED[name], module, module.exports)
  const half = module.exports.apply ? (module.exports as Half) : module.exports.default
  if (typeof half === 'object' && typeof half?.apply === 'function') return half
  throw new Error(t('It must have `export function apply(ctx)`.', '缺少 `export function apply(ctx)`。'))
}
