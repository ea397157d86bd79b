import './avatar.css'
import type { CSSProperties, ReactNode } from 'react'
import { GLYPHS } from './glyphs'

/** Far enough apart to tell at a glance. */
const HUES = [25, 60, 100, 145, 185, 225, 265, 305, 345]
const letters = new Intl.Segmenter()

/** Gives an element `--agent` and `--agent-soft` along with the class `agent-tint`. A name keeps its colour. */
export function tintOf(name: string): CSSProperties {
  const hash = [...name.toLowerCase()].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003, 0)
  return { '--agent-hue': HUES[hash % HUES.length] } as CSSProperties
}

/** It is decoration, so the name must stand beside it. `icon` is an emoji. */
export function Avatar({ name, icon, size = 24 }: { name: string; icon?: string; size?: number }): ReactNode {
  const [[first], Glyph] = [letters.segment(icon || name), GLYPHS.get(icon ?? '')]
  return (
    <span className="agent-avatar agent-tint" style={{ ...tintOf(name), fontSize: size / 2 }} aria-hidden>
      {Glyph ? <Glyph size={Math.round(size * 0.58)} /> : first?.segment.toUpperCase()}
    </span>
  )
}

/** A name in its colour, as in a mention. */
export function AgentPill({ name, children = name }: { name: string; children?: ReactNode }): ReactNode {
  return (
    <bdi className="agent-pill agent-tint" style={tintOf(name)}>
      {children}
    </bdi>
  )
}
