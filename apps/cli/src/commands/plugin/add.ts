import { existsSync, mkdtempSync, realpathSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { basename, extname, join, sep } from 'node:path'
import { CinchError, messageOf, type RowState, settings } from '@cinch/core'
import { withHost } from '../../host'
import { note, say, warn } from '../../terminal'
import { fetchPlugin, isGitUrl } from './fetch'
import { requireFree, usage } from './folder'

export async function add(source: string, flags: { name?: string }): Promise<void> {
  const plugins = settings.pluginsFolder()
  const name = flags.name ?? nameOf(source)
  if (!name) throw usage(`${source} gives no name for the plugin. Add --name NAME.`)
  requireFree(plugins, name)
  const isPath = existsSync(source) && !/\.(tgz|git)$/.test(source)
  if (!existsSync(source) && /^[./~]|\.[cm]?tsx?$/.test(source) && !isGitUrl(source))
    throw usage(`There is no ${source}. Check the path.`)
  const added = isPath ? link(source, join(plugins, name)) : await download(source, plugins, name)

  const row = await tryOut(added).catch((error) => {
    rmSync(added, { recursive: true })
    throw new CinchError('BAD_PLUGIN', `${source} was not added. ${messageOf(error)}`)
  })
  say(`Added ${row.id}: ${added}`)
  if (row.error) warn(row.error)
  note('A plugin runs outside the sandbox, with your full rights.', 'dim')
}

/** Resolves to the plugin's row, which may still wait for settings or a service. */
async function tryOut(path: string): Promise<RowState> {
  const real = realpathSync(path)
  const rows = await withHost({ lenient: true }, async ({ ctx }) => ctx.loader.rows())
  const row = rows.find(({ use }) => use === real || use.startsWith(real + sep))
  if (row && row.state !== 'failed') return row
  throw new Error(row?.error ?? 'It has no index.ts or client.tsx, and no entry in a package.json.')
}

function nameOf(source: string): string {
  const path = existsSync(source) ? realpathSync(source) : source.replace(/(#.*|(?<=.)@[^/:]*)$/, '')
  const last = basename(path.replace(/\/index\.[cm]?[jt]s$/, '')).replace(
    /(-\d[\w.-]*)?\.tgz$|\.(git|[cm]?[jt]sx?)$/,
    '',
  )
  return last
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
}

/** Linked and not copied, so that its imports still resolve and each save still reloads it. */
function link(source: string, target: string): string {
  const path = target + (statSync(source).isDirectory() ? '' : extname(source))
  symlinkSync(realpathSync(source), path)
  return path
}

/** By way of a hidden folder, so that a running host never sees half of it. */
async function download(source: string, plugins: string, name: string): Promise<string> {
  const stage = mkdtempSync(join(plugins, '.adding-'))
  try {
    renameSync(await fetchPlugin(source, stage), join(plugins, name))
    return join(plugins, name)
  } finally {
    rmSync(stage, { recursive: true, force: true })
  }
}
