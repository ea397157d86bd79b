import { normalize } from 'node:path/posix'
import { type Atlas, edgeTo, isProblem, type Place } from './atlas'
import { LIMITS } from './limits'
import type { Graph, MapEdge, MapNode } from './types'

const MAX_MATCHES = 30

function graphOf(atlas: Atlas, nodes: MapNode[], edges: MapEdge[], isCut: boolean): Graph {
  const { counts, truncated, scan } = atlas
  return { nodes, edges, counts, limits: LIMITS, truncated: truncated || isCut, graph_fingerprint: scan.fingerprint }
}

export function wholeGraph(atlas: Atlas): Graph {
  let symbols = 0
  const places = [...atlas.places.values()].filter(({ node }) => node.kind !== 'symbol' || ++symbols <= LIMITS.symbols)
  const imports = atlas.imports.map(
    ({ from, to, line }): MapEdge => ({
      source: from.node.id,
      target: to.node.id,
      kind: 'imports',
      grade: 'static',
      line,
    }),
  )
  const nodes = places.map(({ node }) => node)
  return graphOf(atlas, nodes, [...places.flatMap(edgeTo), ...imports], symbols > LIMITS.symbols)
}

/** A folder that holds only one folder gives that one's level. */
export function levelGraph(atlas: Atlas, asked: string): Graph {
  const path = normalize(asked).replace(/\/$/, '')
  let top = atlas.places.get(`file:${path}`) ?? atlas.get(`directory:${path}`)
  while (top.children.length === 1 && top.children[0]?.node.kind === 'directory') top = top.children[0]
  const isFile = top.node.kind === 'file'
  const inside = new Set(isFile ? [top, ...top.children] : top.children)
  const [imports, weights] = [foldImports(atlas, top, inside), new Map<Place, number>()]
  for (const { from, to, count } of imports)
    for (const end of [from, to]) weights.set(end, (weights.get(end) ?? 0) + count)
  const weightOf = (place: Place): number => (place.node.kind === 'directory' ? 1e9 : 0) + (weights.get(place) ?? 0)
  const busiest = (places: Place[], limit: number): Place[] =>
    places.length > limit ? places.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, limit) : places
  const others = [...weights.keys()].filter((place) => !inside.has(place))
  const own = isFile ? [...inside] : busiest([...inside], LIMITS.level_nodes)
  const shown = new Set([...own, ...busiest(others, LIMITS.level_outside)])
  const nodes = [...shown].map((place) => (inside.has(place) ? place.node : { ...place.node, outside: true }))
  const edges = imports
    .filter(({ from, to }) => shown.has(from) && shown.has(to))
    .map(
      ({ from, to, count }): MapEdge => ({
        source: from.node.id,
        target: to.node.id,
        kind: 'imports',
        grade: 'static',
        count,
      }),
    )
  const declared = isFile ? top.children.flatMap(edgeTo) : []
  return {
    ...graphOf(atlas, nodes, [...edges, ...declared], shown.size < inside.size + others.length),
    folder: top.node.path,
  }
}

/**
 * The imports that touch `inside`, added up, the most first. An end elsewhere becomes the largest place that holds
 * it and not `top`.
 */
export function foldImports(atlas: Atlas, top: Place, inside: Set<Place>): { from: Place; to: Place; count: number }[] {
  const around = new Set<Place>()
  for (let place: Place | undefined = top; place; place = place.parent) if (!inside.has(place)) around.add(place)
  const fold = (place: Place): Place =>
    inside.has(place) || !place.parent || around.has(place.parent) ? place : fold(place.parent)
  const counts = new Map<Place, Map<Place, number>>()
  for (const found of atlas.imports) {
    const [from, to] = [fold(found.from), fold(found.to)]
    if (from === to || !(inside.has(from) || inside.has(to))) continue
    const targets = counts.get(from) ?? new Map<Place, number>()
    counts.set(from, targets.set(to, (targets.get(to) ?? 0) + 1))
  }
  return [...counts]
    .flatMap(([from, targets]) => [...targets].map(([to, count]) => ({ from, to, count })))
    .sort((a, b) => b.count - a.count)
}

export function search(atlas: Atlas, query: string): MapNode[] {
  const text = query.trim().toLowerCase()
  const [exact, starting, holding]: [MapNode[], MapNode[], MapNode[]] = [[], [], []]
  for (const { node } of text ? atlas.places.values() : []) {
    if (isProblem(node)) continue
    const label = node.label.toLowerCase()
    if (label === text) exact.push(node)
    else if (label.startsWith(text)) starting.push(node)
    else if ((node.kind === 'symbol' ? label : node.path.toLowerCase()).includes(text)) holding.push(node)
  }
  return [exact, starting, holding].flatMap((nodes) => nodes.slice(0, MAX_MATCHES)).slice(0, MAX_MATCHES)
}
