import { IconButton, t } from 'cinch/client'
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import type { Graph, MapEdge, MapNode } from '../types'
import { BOX, curveBetween, type Layout, layOut } from './layout'
import { ICONS, summaryOf } from './nodes'
import { useZoom } from './zoom'

/** More lines than this for each box hide the structure, so the lighter ones wait for a box to be pointed at. */
const LINES_PER_NODE = 2.5
const [ZOOM_STEP, PAN_STEP, DOUBLE_CLICK_MS] = [1.3, 80, 250]

interface CanvasProps {
  graph: Graph
  selected?: string
  onSelect(node?: MapNode): void
  onUnfold(node: MapNode): void
}

export function Canvas({ graph, selected, onSelect, onUnfold }: CanvasProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null)
  const columns = innerWidth < 600 ? 3 : Math.max(5, Math.ceil(Math.sqrt(graph.nodes.length) * 0.8))
  const layout = useMemo(() => layOut(graph, columns), [graph, columns])
  const zoom = useZoom(frame, layout)
  const [pointed, setPointed] = useState<string>()
  useEffect(() => zoom.show(layout.points.get(selected ?? '')), [selected, layout])

  const active = [pointed, selected].find((id) => id && layout.points.has(id))
  const touches = ({ source, target }: MapEdge): boolean => source === active || target === active
  const near = new Set(graph.edges.filter(touches).flatMap(({ source, target }) => [source, target]))
  const lines = graph.edges.filter((edge, index) => touches(edge) || index < graph.nodes.length * LINES_PER_NODE)

  // A first click waits, or the dossier would open over the box before the second.
  const waiting = useRef<number>(undefined)
  useEffect(() => () => clearTimeout(waiting.current), [])
  function onClick(node: MapNode, clicks: number): void {
    clearTimeout(waiting.current)
    if (!node.totals || clicks === 0) onSelect(node)
    else if (clicks > 1) onUnfold(node)
    else waiting.current = window.setTimeout(() => onSelect(node), DOUBLE_CLICK_MS)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      '+': () => zoom.by(ZOOM_STEP),
      '=': () => zoom.by(ZOOM_STEP),
      '-': () => zoom.by(1 / ZOOM_STEP),
      '0': zoom.reset,
      ArrowLeft: () => zoom.pan(PAN_STEP, 0),
      ArrowRight: () => zoom.pan(-PAN_STEP, 0),
      ArrowUp: () => zoom.pan(0, PAN_STEP),
      ArrowDown: () => zoom.pan(0, -PAN_STEP),
      Escape: () => onSelect(),
    }
    const action = actions[event.key]
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    action()
  }

  return (
    <div className="map-stage">
      <div
        ref={frame}
        className="map-frame"
        role="application"
        aria-label={t('Map', '地图')}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys zoom and pan it.
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div className="map-sheet">
          <Lines edges={lines} layout={layout} active={active} />
          {graph.nodes.map((node) => {
            const [Icon, point] = [ICONS[node.kind], layout.points.get(node.id)]
            return (
              <button
                key={node.id}
                type="button"
                className="map-node"
                title={node.totals ? node.path : node.label}
                style={{ ...BOX, left: point?.x, top: point?.y }}
                aria-pressed={node.id === selected}
                data-kind={node.kind}
                data-outside={node.outside}
                data-far={active !== undefined && node.id !== active && !near.has(node.id)}
                onClick={({ detail }) => onClick(node, detail)}
                onFocus={() => zoom.show(point)}
                onPointerEnter={() => setPointed(node.id)}
                onPointerLeave={() => setPointed(undefined)}
              >
                <Icon size={18} />
                <strong>{node.label}</strong>
                <small>
                  {node.outside ? node.path : summaryOf(node)}
                  {Boolean(node.totals?.problems) && !node.outside && <b> ⚠ {node.totals?.problems}</b>}
                </small>
              </button>
            )
          })}
        </div>
      </div>
      <div className="map-controls">
        <IconButton icon={ZoomIn} label={t('Zoom in', '放大')} onClick={() => zoom.by(ZOOM_STEP)} />
        <IconButton icon={ZoomOut} label={t('Zoom out', '缩小')} onClick={() => zoom.by(1 / ZOOM_STEP)} />
        <IconButton icon={Maximize} label={t('Reset the view', '重置视图')} onClick={zoom.reset} />
      </div>
    </div>
  )
}

function Lines({ edges, layout, active }: { edges: MapEdge[]; layout: Layout; active?: string }): ReactNode {
  const toneOf = ({ source, target }: MapEdge): string => {
    if (!active) return 'plain'
    if (source === active) return 'out'
    return target === active ? 'in' : 'far'
  }
  return (
    <svg width={layout.width} height={layout.height} aria-hidden="true">
      {['plain', 'out', 'in'].map((tone) => (
        <marker
          key={tone}
          id={`map-${tone}`}
          data-tone={tone}
          markerUnits="userSpaceOnUse"
          markerWidth="10"
          markerHeight="10"
          refX="9"
          refY="5"
          orient="auto"
        >
          <path d="M0 0L10 5L0 10z" />
        </marker>
      ))}
      {edges.map((edge) => {
        const [from, to] = [layout.points.get(edge.source), layout.points.get(edge.target)]
        return (
          <path
            key={`${edge.source}\n${edge.target}`}
            d={from && to && curveBetween(from, to)}
            data-tone={toneOf(edge)}
            strokeWidth={Math.min(4, 1 + Math.log10(edge.count ?? 1))}
            strokeDasharray={edge.count ? undefined : '3 4'}
            markerEnd={edge.count ? `url(#map-${toneOf(edge)})` : undefined}
          />
        )
      })}
    </svg>
  )
}
