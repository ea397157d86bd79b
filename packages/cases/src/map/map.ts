import { basename } from 'node:path'
import { type Context, z } from '@cinch/core'
import { Atlas } from './atlas'
import { dossierOf, previewOf } from './dossier'
import { openFiles } from './files'
import { Explainer } from './interpreter'
import { scan } from './scan'
import type { CodeMap } from './types'
import { levelGraph, search, wholeGraph } from './views'

export const needs = ['sandbox', 'policy']

export const Config = z.strictObject({
  maxTokens: z.int().min(64).default(1024).describe('For one explanation. A model that reasons needs more'),
})

const MAX_PROJECTS = 8
/** Long enough to serve the keystrokes of one search. */
const FRESH_MS = 5000

export function apply(ctx: Context, { maxTokens }: z.infer<typeof Config>): void {
  const { kernel } = ctx
  const [explainer, stop] = [new Explainer(kernel, maxTokens), new AbortController()]
  const known = new Map<string, { atlas: Atlas; at: number }>()
  ctx.effect(() => () => stop.abort())
  ctx.on('project/changed', (project) => {
    const last = known.get(project)
    if (last) last.at = 0
  })

  async function refresh(project: string): Promise<Atlas> {
    const last = known.get(project)?.atlas
    const found = await scan(await openFiles(kernel, project), last?.scan, stop.signal)
    const atlas = found.fingerprint === last?.scan.fingerprint ? last : await Atlas.of(found, basename(project))
    // The same contents may have new stamps.
    atlas.scan.files = found.files
    known.delete(project)
    known.set(project, { atlas, at: Date.now() })
    for (const old of [...known.keys()].slice(0, -MAX_PROJECTS)) known.delete(old)
    return atlas
  }

  // One scan at a time, since the parser's table of languages is shared by the whole process.
  let lastScan: Promise<unknown> = Promise.resolve()
  function current(project: string): Promise<Atlas> {
    const atlas = lastScan.then(() => refresh(project))
    lastScan = atlas.catch(() => {})
    return atlas
  }

  ctx.provide('codeMap', {
    async graph(project, folder) {
      const atlas = await current(project)
      return folder === undefined ? wholeGraph(atlas) : levelGraph(atlas, folder)
    },
    async search(project, query) {
      const last = known.get(project)
      return search(last && Date.now() - last.at < FRESH_MS ? last.atlas : await current(project), query)
    },
    async interpret(project, request, signal) {
      const { node_id, selection, include_preview, include_source, interpret = true, language } = request
      const atlas = await current(project)
      const dossier = dossierOf(atlas, node_id, selection)
      const { path } = dossier.node
      const readsSource = (include_preview || include_source || selection) && atlas.scan.files.get(path)?.facts
      const source = readsSource && kernel.host.secrets.redact(await (await openFiles(kernel, project)).read(path))
      const preview = source ? previewOf(dossier, source) : undefined
      if (include_preview) dossier.preview = preview
      if (!interpret) return { dossier, interpreter: { status: 'skipped', reason: 'Not asked for.' }, cached: false }
      return {
        dossier,
        ...(await explainer.explain(dossier, include_source ? preview?.text : undefined, language, signal)),
      }
    },
  } satisfies CodeMap)
}
