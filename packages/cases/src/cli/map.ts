import { statSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { note, say, sayJson } from '@cinch/cli'
import { count } from '@cinch/core'
import type { Graph, Interpretation, MapNode } from '../map/types'
import { type Flags, repositoryOf, withDesk } from './desk'
import { listing, table } from './print'

export function map(typed: string | undefined, flags: Flags & { search?: string; explain?: boolean }): Promise<void> {
  return withDesk(flags, async ({ ctx: { codeMap } }) => {
    const project = await repositoryOf(flags)
    const path = relative(project, resolve(flags.workspace ?? '.', typed ?? project)) || '.'
    if (flags.search !== undefined)
      return listing(await codeMap.search(project, flags.search), flags, 'Nothing has that name.', rowOf)
    const result = flags.explain
      ? await codeMap.interpret(project, { node_id: `${kindOf(project, path)}:${path}` })
      : await codeMap.graph(project, path)
    if (flags.json) sayJson(result, 2)
    else if ('dossier' in result) explain(result)
    else showLevel(result)
  })
}

function kindOf(project: string, path: string): MapNode['kind'] {
  const found = statSync(join(project, path), { throwIfNoEntry: false })
  if (found?.isDirectory()) return 'directory'
  return found || !path.includes('#') ? 'file' : 'symbol'
}

function rowOf({ id, kind, symbol_kind, start_line, totals }: MapNode): string[] {
  const sizes = totals && [
    ...(kind === 'directory' ? [count(totals.files, 'file')] : []),
    count(totals.symbols, 'symbol'),
    ...(totals.problems > 0 ? [count(totals.problems, 'problem')] : []),
  ]
  return [symbol_kind ?? kind, nameOf(id), sizes?.join(', ') ?? (start_line ? `line ${start_line}` : '')]
}

function nameOf(id: string): string {
  return id.slice(id.indexOf(':') + 1)
}

function showLevel({ nodes, edges, counts, truncated }: Graph): void {
  table(nodes.filter(({ outside }) => !outside).map(rowOf))
  const imports = edges.filter(({ kind }) => kind === 'imports')
  if (imports.length > 0) say('\nImports', 'bold')
  table(imports.map(({ source, target, grade, count = 1 }) => [nameOf(source), '→', nameOf(target), grade, count]))
  const totals = Object.entries(counts).map(([name, amount]) => `${name.replace('_', ' ')} ${amount}`)
  note(`\nThe whole project: ${totals.join(', ')}.${truncated ? ' A limit left some out.' : ''}`, 'dim')
}

function explain({ dossier, interpreter }: Interpretation): void {
  table(dossier.evidence_refs.map(({ id, text }) => [id, text]))
  if (interpreter.status !== 'ok') return void say(`\nExplanation: ${interpreter.status}. ${interpreter.reason}`)
  const { role, flow, certainty, evidence_refs, model } = interpreter
  say(['', role, ...flow.map((step, at) => `${at + 1}. ${step}`)].join('\n'))
  say(`Written by ${model} from ${evidence_refs.join(', ')}: ${certainty}. No code was run.`, 'dim')
}
