import { count, headOf, SettingsError, sha256 } from '@cinch/core'
import { type Atlas, isProblem, type Place } from './atlas'
import type { Dossier, MapNode, Neighbour, Selection } from './types'
import { foldImports } from './views'

const [MAX_NEIGHBOURS, MAX_REFERENCES, MAX_PACKAGES] = [24, 13, 24]
const SELECTION = { lines: 80, characters: 12_000 }
const PREVIEW = { lines: 160, characters: 16_000 }
const VERBS: Record<Neighbour['relation'], string> = {
  contained_in: 'is in',
  contains: 'contains',
  imports: 'imports',
  imported_by: 'is imported by',
  problem: 'has a problem',
}

export function dossierOf(atlas: Atlas, id: string, selection?: Selection): Dossier {
  const place = atlas.get(id)
  const { node } = place
  if (selection) checkSelection(node, selection)
  const holder = node.totals ? place : (place.parent ?? place)
  const groups = neighboursOf(atlas, place, holder)
  // One of each relation in turn, so that a hundred importers do not crowd out what it imports.
  const neighbours = Array.from({ length: MAX_NEIGHBOURS }, (_, index) => groups.flatMap((group) => group[index] ?? []))
    .flat()
    .slice(0, MAX_NEIGHBOURS)
  const texts = [describe(node), ...neighbours.map((neighbour) => describeEdge(holder.node, neighbour))]
  const facts = {
    node,
    packages: atlas.packages.get(holder)?.slice(0, MAX_PACKAGES) ?? [],
    neighbours,
    neighbour_count: groups.flat().length,
    evidence_refs: texts.slice(0, MAX_REFERENCES).map((text, index) => ({ id: `E${index + 1}`, text })),
    selection,
  }
  return { ...facts, fingerprint: sha256(JSON.stringify([facts, holder.node.sha256])) }
}

/** A symbol has the imports of its file, the `holder`: which of them it uses is not known. */
function neighboursOf(atlas: Atlas, place: Place, holder: Place): Neighbour[][] {
  const imports: { from: Place; to: Place; line?: number; count?: number }[] =
    holder.node.kind === 'file' ? atlas.imports : foldImports(atlas, holder, new Set([holder]))
  const as = (relation: Neighbour['relation'], { node }: Place, more = {}): Neighbour => ({
    node,
    relation,
    grade: isProblem(node) ? 'unresolved' : 'static',
    ...more,
  })
  const members = holder.children.filter(
    ({ node }) => holder === place || node.label.startsWith(`${place.node.label}.`),
  )
  return [
    place.parent ? [as('contained_in', place.parent)] : [],
    imports.filter(({ from }) => from === holder).map(({ to, line, count }) => as('imports', to, { line, count })),
    imports.filter(({ to }) => to === holder).map(({ from, line, count }) => as('imported_by', from, { line, count })),
    members.filter(({ node }) => !isProblem(node)).map((member) => as('contains', member)),
    place.children.filter(({ node }) => isProblem(node)).map((problem) => as('problem', problem)),
  ]
}

function describe({ kind, symbol_kind, label, path, totals, start_line, end_line }: MapNode): string {
  if (kind === 'directory') return `folder ${path} (${count(totals?.files ?? 0, 'file')})`
  if (kind === 'file') return `file ${path} (${count(totals?.symbols ?? 0, 'symbol')})`
  return `${symbol_kind ?? kind} ${label} at ${path}:${start_line}-${end_line}`
}

function describeEdge({ path }: MapNode, { relation, node, count: times }: Neighbour): string {
  const subject = relation === 'imports' || relation === 'imported_by' ? path : 'it'
  return `${subject} ${VERBS[relation]}: ${describe(node)}${times ? `, ${count(times, 'time')}` : ''}`
}

function checkSelection(node: MapNode, { path, start_line: start, end_line: end }: Selection): void {
  const { start_line: first = 0, end_line: last = 0 } = node
  if (path !== node.path || start < first || end > last || start > end)
    throw new SettingsError(
      'BAD_INPUT',
      `A selection must lie inside its node: ${node.path}, lines ${first} to ${last}.`,
    )
  if (end - start >= SELECTION.lines) throw new SettingsError('BAD_INPUT', `Select at most ${SELECTION.lines} lines.`)
}

/** The selected lines of `source`, or else the node's first. */
export function previewOf({ node, selection }: Dossier, source: string): Dossier['preview'] {
  const { start_line = 1, end_line = 1 } = selection ?? node
  const lines = source.split('\n').slice(start_line - 1, Math.min(end_line, start_line - 1 + PREVIEW.lines))
  const text = headOf(lines.join('\n'), PREVIEW.characters)
  if (selection && text.length > SELECTION.characters)
    throw new SettingsError('BAD_INPUT', `Select at most ${count(SELECTION.characters, 'character')}.`)
  return { path: node.path, start_line, end_line: start_line + text.split('\n').length - 1, text }
}
