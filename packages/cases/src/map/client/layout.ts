import type { Graph, MapEdge, MapNode } from '../types'

export const BOX = { width: 184, height: 52 }
const STEP = { x: 204, y: 108 }

export interface Point {
  x: number
  y: number
}

export interface Layout {
  points: Map<string, Point>
  width: number
  height: number
}

/** Rows, with what imports above what is imported. A row holds at most `columns`, and the rest wrap. */
export function layOut({ nodes, edges }: Graph, columns: number): Layout {
  const incoming = Map.groupBy(edges, ({ target }) => target)
  const [points, layers] = [new Map<string, Point>(), layersOf(nodes, edges)]
  const width = (Math.min(columns, Math.max(1, ...layers.map(({ length }) => length))) - 1) * STEP.x + BOX.width
  const pull = ({ id }: MapNode): number => {
    const above = (incoming.get(id) ?? []).flatMap(({ source }) => points.get(source)?.x ?? [])
    return above.length > 0 ? above.reduce((sum, x) => sum + x) / above.length : width / 2
  }
  let y = 0
  for (const layer of layers) {
    for (let start = 0; start < layer.length; start += columns, y += STEP.y) {
      const row = layer.slice(start, start + columns).sort((a, b) => pull(a) - pull(b))
      const left = (width - BOX.width - (row.length - 1) * STEP.x) / 2
      for (const [index, { id }] of row.entries()) points.set(id, { x: left + index * STEP.x, y })
    }
  }
  return { points, width, height: Math.max(0, y - STEP.y) + BOX.height }
}

function layersOf(nodes: MapNode[], edges: MapEdge[]): MapNode[][] {
  const incoming = Map.groupBy(edges, ({ target }) => target)
  const depths = new Map<string, number>()
  for (const id of importersFirst(edges))
    depths.set(id, Math.max(0, ...(incoming.get(id) ?? []).map(({ source }) => (depths.get(source) ?? -1) + 1)))
  const deepest = Math.max(1, ...depths.values())
  // A long chain is squeezed, or the picture would be one thin column.
  const squeeze = Math.min(1, (Math.sqrt(nodes.length) + 2) / deepest)
  const layers = Map.groupBy(nodes, ({ id }) => Math.round((depths.get(id) ?? deepest + 1 / squeeze) * squeeze))
  return [...layers].sort(([a], [b]) => a - b).map(([, layer]) => layer)
}

/** Where imports form a cycle, the order goes against the lighter ones. */
function importersFirst(edges: MapEdge[]): string[] {
  const left = new Map(edges.flatMap(({ source, target }) => [source, target]).map((id) => [id, { in: 0, out: 0 }]))
  const add = ({ source, target, count = 1 }: MapEdge, sign: number): void => {
    const [from, to] = [left.get(source), left.get(target)]
    if (!from || !to) return
    from.out += sign * count
    to.in += sign * count
  }
  for (const edge of edges) add(edge, 1)
  const order: string[] = []
  while (left.size > 0) {
    const share = (weights: { in: number; out: number }): number => weights.in / (weights.in + weights.out || 1)
    const [id] = [...left].reduce((best, next) => (share(next[1]) < share(best[1]) ? next : best))
    for (const edge of edges) if (edge.source === id || edge.target === id) add(edge, -1)
    left.delete(id)
    order.push(id)
  }
  return order
}

export function curveBetween(from: Point, to: Point): string {
  const [x1, x2] = [from.x + BOX.width / 2, to.x + BOX.width / 2]
  // Arrows from different sides land apart.
  const end = x2 + Math.max(-60, Math.min(60, (x1 - x2) / 8)) + (to.y < from.y ? 16 : 0)
  const y1 = from.y + (to.y < from.y ? 0 : BOX.height)
  const y2 = to.y + (to.y > from.y ? 0 : BOX.height)
  const bend = to.y < from.y ? -40 : 40
  return `M${x1} ${y1}C${x1} ${y1 + bend} ${end} ${y2 + (to.y > from.y ? -40 : 40)} ${end} ${y2}`
}
