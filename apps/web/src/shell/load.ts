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

/** Nothing type-checks a user's plugin, and React reports a misspelt component only by an error's number. */
const checkedClient = new Proxy(client, {
  get(exported, name) {
    if (name in exported || typeof name === 'symbol' || name === '__esModule') return Reflect.get(exported, name)
    throw new Error(t(`cinch/client has no "${name}".`, `cinch/client 没有导出“${name}”。`))
  },
})

/** What the host's compiler leaves out of a plugin, since two Reacts cannot share a page. */
const PROVIDED: Record<string, object> = {
  'cinch/client': checkedClient,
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
