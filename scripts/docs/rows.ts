// Makes docs/reference/rows.md from the built-in rows' schemas, the presets and the commands' lists of rows.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { z } from 'zod'
import { importBuiltin, root, sources } from '../../packages/core/src/loader/builtins'
import { parseLayer } from '../../packages/core/src/settings/layer'
import { SERVER_ROWS } from '../../packages/webserver/src/serve/rows'
import { WORKBENCH_ROWS } from '../../packages/workbench/src/rows'
import { type Key, keysOf } from './keys'

export interface Row {
  id: string
  source: string
  mountedBy: string[]
  keys: Key[]
}

const INTRO = `# Rows and their settings

<!-- Made by \`npm run docs\`. Edit the schemas, not this page. -->

Every built-in row, by package. [Settings](settings.md) says what the rows do and where to write their keys. The key
\`maxSteps\` of the row \`loop\` is \`plugins: { loop: { config: { maxSteps: 50 } } }\`. In a key, \`NAME\` is a name of your
choice and \`N\` a place in a list.

Every preset has the rows of \`base\`, and \`team\` has those of \`coding\`. \`cinch worker\` has the rows marked "server", and
\`cinch serve\` has those and the ones marked "workbench".
`

/** A preset's rows, with those that it inherits. */
function presetRows(name: string): { own: string[]; inherited: string[] } {
  const file = join(root, 'presets', name)
  const layer = parseLayer(file, readFileSync(file))
  const inherited = layer.extends ? Object.values(presetRows(layer.extends)).flat() : []
  return { own: Object.keys(layer.plugins).filter((id) => !inherited.includes(id)), inherited }
}

async function mounters(): Promise<[string, string[]][]> {
  const base = presetRows('base.yml').own
  const presets = readdirSync(join(root, 'presets')).flatMap((file): [string, string[]][] => {
    const { own, inherited } = presetRows(file)
    const rows = [...own, ...inherited.filter((id) => !base.includes(id))]
    return own.length > 0 ? [[`\`${basename(file, '.yml')}\``, rows]] : []
  })
  const desk = sources.cases ? await import(join(root, 'packages/cases/src/cli/desk.ts')) : { CASE_ROWS: {} }
  return [
    ...presets,
    ['server', Object.keys(SERVER_ROWS)],
    ['workbench', Object.keys(WORKBENCH_ROWS)],
    ['`cinch cases`', Object.keys(desk.CASE_ROWS)],
    ['`cinch acp`', ['acp']],
    ['server, with `CINCH_DATABASE_URL`', ['fleet']],
    ['`CINCH_DATABASE_URL`, as the row `store`: write its keys there', ['postgres']],
  ]
}

export async function readRows(): Promise<Row[]> {
  const lists = await mounters()
  return Promise.all(
    Object.entries(sources).map(async ([id, source]) => {
      const { Config } = (await importBuiltin(id)) as { Config?: z.ZodType }
      const mountedBy = lists.filter(([, ids]) => ids.includes(id)).map(([name]) => name)
      return { id, source, mountedBy, keys: Config ? keysOf(Config) : [] }
    }),
  )
}

function table(head: string[], lines: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`
  return `${line(head)}|${'---|'.repeat(head.length)}\n${lines.map(line).join('')}`
}

function packageSection(name: string, rows: Row[]): string {
  const link = ({ id, source }: Row) => `[\`${id}\`](../../${source})`
  const mounts = rows.map((row) => [link(row), row.mountedBy.join(', ') || 'Only your own settings'])
  const cells = (key: Key) => [`\`${key.path}\``, key.type, key.default, key.description?.replace(/\.$/, '') ?? '']
  const settings = rows
    .filter(({ keys }) => keys.length > 0)
    .map(({ id, keys }) => `### \`${id}\`\n\n${table(['Key', 'Type', 'Default', 'Meaning'], keys.map(cells))}`)
  return [`## Package ${name}\n`, table(['Row', 'Mounted by'], mounts), ...settings].join('\n')
}

/** The sections of `previous` stay for packages that this checkout lacks. */
export function rowsPage(rows: Row[], previous: string): string {
  const packageOf = ({ source }: Row) => source.split('/')[1] ?? ''
  const sections = new Map<string, string>()
  for (const section of previous.split(/\n(?=## )/).slice(1)) sections.set(section.split(/\s/)[2] ?? '', section)
  for (const name of new Set(rows.map(packageOf))) {
    const own = rows.filter((row) => packageOf(row) === name)
    sections.set(name, packageSection(name, own))
  }
  return [INTRO, ...[...sections.values()].sort()].join('\n')
}
