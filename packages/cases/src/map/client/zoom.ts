import { select } from 'd3-selection'
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom'
import { type RefObject, useEffect, useMemo } from 'react'
import { BOX, type Layout, type Point } from './layout'

const MARGIN = 56
/** Smaller text cannot be read, so a tall level starts at its top. */
const MIN_FIT = 0.7

interface Zoom {
  by(factor: number): void
  pan(x: number, y: number): void
  reset(): void
  /** Brings a box into the frame, if it is outside. */
  show(point?: Point): void
}

/** Moves the frame's first child with the wheel, a drag and touch. */
export function useZoom(frame: RefObject<HTMLDivElement | null>, { width, height }: Layout): Zoom {
  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().scaleExtent([0.1, 3]).clickDistance(4), [])
  const element = (): HTMLDivElement => frame.current as HTMLDivElement

  function reset(): void {
    const { clientWidth, clientHeight } = element()
    const scale = Math.min(1, (clientWidth - MARGIN / 2) / width, Math.max(MIN_FIT, (clientHeight - MARGIN) / height))
    const [x, y] = [(clientWidth - width * scale) / 2, Math.max(MARGIN, clientHeight - height * scale) / 2]
    behaviour.transform(select(element()), zoomIdentity.translate(x, y).scale(scale))
  }

  useEffect(() => {
    const sheet = element().firstElementChild as HTMLElement
    behaviour.on('zoom', ({ transform: { x, y, k } }) => {
      sheet.style.transform = `translate(${x}px, ${y}px) scale(${k})`
    })
    select(element()).call(behaviour).on('dblclick.zoom', null)
    reset()
  }, [width, height])

  return {
    reset,
    by: (factor) => behaviour.scaleBy(select(element()), factor),
    pan(x, y) {
      const { k } = zoomTransform(element())
      behaviour.translateBy(select(element()), x / k, y / k)
    },
    show(point) {
      if (!point) return
      const middle: [number, number] = [point.x + BOX.width / 2, point.y + BOX.height / 2]
      const [x, y] = zoomTransform(element()).apply(middle)
      const isInside = x > 0 && y > 0 && x < element().clientWidth && y < element().clientHeight
      if (!isInside) behaviour.translateTo(select(element()), ...middle)
    },
  }
}
