import { type ReactNode, useMemo } from 'react'
import { t, theme } from '../../api/preferences'
import { Store, useStore } from '../../api/store'
import { CopyButton } from '../button'
import { Notice } from '../feedback'
import { Background, useBackground } from './background'
import { Code } from './code'
import { Scroller } from './scroller'

export interface Job {
  text: string
  isDark: boolean
  colours: Record<string, string>
}

export interface Drawing {
  url: string
  width: number
}

/** A wide diagram shrinks to this share of its size, and then scrolls. */
const MIN_SCALE = 0.65

const mermaid = new Background<Job, Drawing>(
  () => new Worker(new URL('./diagram.worker.ts', import.meta.url), { type: 'module' }),
  20_000,
)

const darkSystem = matchMedia('(prefers-color-scheme: dark)')
const isSystemDark = new Store(darkSystem.matches)
darkSystem.addEventListener('change', ({ matches }) => isSystemDark.set(matches))

/** Of a mind map or a timeline. Left to Mermaid, they are black in the dark. */
const BRANCHES = Array.from({ length: 12 }, (_, index) => `cScale${index}`)

/** Mermaid's theme variables, by the token that they take. */
const PALETTE = {
  'accent-soft': ['primaryColor', 'mainBkg', 'nodeBkg', 'actorBkg', 'stateBkg'],
  accent: ['primaryBorderColor', 'nodeBorder', 'actorBorder', 'pie1'],
  info: ['pie2'],
  warning: ['pie3', 'noteBorderColor'],
  'syntax-keyword': ['pie4'],
  danger: ['pie5'],
  'warning-soft': ['noteBkgColor'],
  text: ['primaryTextColor', 'textColor', 'nodeTextColor', 'actorTextColor', 'signalTextColor', 'noteTextColor'],
  muted: ['lineColor', 'arrowheadColor', 'defaultLinkColor', 'signalColor'],
  'line-strong': ['clusterBorder', 'actorLineColor', ...BRANCHES],
  raised: ['clusterBkg'],
  sunken: ['background', 'edgeLabelBackground', 'pieStrokeColor', 'pieOuterStrokeColor'],
}

/** An image cannot read the page's tokens, so an element resolves them first. */
function coloursFor(isDark: boolean): Job['colours'] {
  const probe = document.body.appendChild(document.createElement('span'))
  probe.style.colorScheme = isDark ? 'dark' : 'light'
  const colours = Object.entries(PALETTE).flatMap(([token, names]) => {
    probe.style.color = `var(--${token})`
    return names.map((name) => [name, getComputedStyle(probe).color])
  })
  probe.remove()
  return Object.fromEntries(colours)
}

/** Drawn in a worker and shown as an image, in which a browser runs no script and loads nothing. */
export function Diagram({ text }: { text: string }): ReactNode {
  const [chosen, bySystem] = [useStore(theme), useStore(isSystemDark)]
  const isDark = chosen === 'system' ? bySystem : chosen === 'dark'
  const job = useMemo(() => ({ text, isDark, colours: coloursFor(isDark) }), [text, isDark])
  const answer = useBackground(mermaid, job)
  if (!answer?.output) {
    return (
      <div className="stack">
        <Code text={text} />
        {answer && (
          <Notice tone="warning" title={t('This diagram could not be drawn', '无法绘制此图表')}>
            {answer.error && <pre className="code-error">{answer.error}</pre>}
          </Notice>
        )}
      </div>
    )
  }
  const { url, width } = answer.output
  const size = { width: `clamp(${width * MIN_SCALE}px, 100% - 2 * var(--space-4), ${width}px)` }
  return (
    <div className="code">
      <Scroller>
        <img src={url} alt={`${t('Diagram: ', '图表：')}${text}`} style={size} />
      </Scroller>
      <div className="code-actions">
        <CopyButton text={text} label={t('Copy the source', '复制源码')} />
      </div>
    </div>
  )
}
