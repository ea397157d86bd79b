import { relative } from 'node:path'
import {
  type Context,
  type Kernel,
  PerTurn,
  type Projection,
  type ProjectOnDisk,
  projectOnDisk,
  type SessionLog,
  z,
} from '@cinch/core'
import { foldersTo, type Place, placeAt, userPlaces } from './places'

export const name = 'instructions'
export const inject = ['prompt']
export const needs = ['policy', 'sandbox']

export const Config = z.strictObject({
  maxBytes: z
    .int()
    .min(1)
    .max(2 ** 20)
    .default(32_768)
    .describe('The cap on all instruction files together'),
})

declare module '@cinch/core' {
  interface SessionEvents {
    /** A call went into a subfolder that has instructions. */
    'instructions/found': { folder: string }
  }
}

const SECTION = 'instruction-files'
const USER = '~'
const MAX_SUBFOLDERS = 100

interface Known {
  subfolders: string[]
  /** The parts of the note that the model has had. */
  sent: string[]
}

const known: Projection<Known> = {
  name: SECTION,
  version: 1,
  init: () => ({ subfolders: [], sent: [] }),
  apply(state, { type, data }) {
    if (type === 'instructions/found') {
      state.subfolders = [...new Set([...state.subfolders, data.folder])].slice(-MAX_SUBFOLDERS)
    }
    if (type === 'prompt/note' && data.topic?.startsWith(`${SECTION}:`)) {
      state.sent = [...new Set([...state.sent, data.topic.slice(SECTION.length + 1)])]
    }
  },
}

export function apply(ctx: Context, { maxBytes }: z.infer<typeof Config>): void {
  const { kernel } = ctx
  const notes = new PerTurn<Record<string, string>>()
  const searches = new PerTurn<ProjectOnDisk & { searched: Set<string> }>()

  ctx.prompt.register({
    name: SECTION,
    place: 'note',
    order: 10,
    async text(session) {
      const state = await session.view(known)
      return notes.get(session, () => notesFor(kernel, session, state, maxBytes), state.subfolders.length)
    },
  })

  async function newFoldersOn(paths: string[], cwd: string, session: SessionLog): Promise<string[]> {
    const { disk, scope, searched } = await searches.get(session, async () => {
      const project = await projectOnDisk(kernel, cwd)
      return { ...project, searched: new Set(project.folders) }
    })
    const passed = paths.flatMap((path) => foldersTo(path, scope.root))
    const unseen = [...new Set(passed)].filter((folder) => !searched.has(folder))
    const places = await Promise.all(unseen.map((folder) => placeAt(disk, folder, scope)))
    // Calls run side by side, so another may have found a folder meanwhile.
    const found = unseen.filter((folder, index) => places[index] && !searched.has(folder))
    for (const folder of unseen) searched.add(folder)
    return found
  }

  ctx.on('tool/before', async ({ access, profile }, session) => {
    const paths = [...access.reads, ...access.writes]
    if (paths.length === 0) return []
    // A lost connection is for the call to report. A throw here would fail the whole turn.
    const found = await newFoldersOn(paths, profile.cwd, session).catch(() => [])
    return found.map((folder) => ({ type: 'instructions/found', data: { folder } }))
  })
}

/** A part for each folder, so that an edit or a newly entered folder sends no other text again. */
async function notesFor(
  kernel: Kernel,
  { status: { profile } }: SessionLog,
  { subfolders, sent }: Readonly<Known>,
  maxBytes: number,
): Promise<Record<string, string>> {
  const { disk, folders, scope } = await projectOnDisk(kernel, profile.cwd)
  // A token or an account is someone else, who could have the model repeat them.
  const personal = profile.owner ? [] : await userPlaces(kernel.host)
  const places = personal.map((place): [string, Place] => [USER, place])
  for (const folder of new Set([...folders, ...subfolders])) {
    const place = await placeAt(disk, folder, scope)
    if (place) places.push([`./${relative(scope.root, folder)}`, place])
  }

  const parts: Record<string, string> = {}
  if (places.length > 0) {
    const { Collector } = await import('./collect')
    const collector = await Collector.open(kernel, kernel.need('policy').boundary(profile), maxBytes)
    for (const [part, place] of places) {
      const text = !parts[part] && (await collector.textOf(place))
      if (text) parts[part] = `Follow ${titleOf(part)}. They replace any earlier version.\n${text}`
    }
  }
  for (const part of sent) parts[part] ??= `Disregard the earlier version of ${titleOf(part)}.`
  return parts
}

function titleOf(part: string): string {
  if (part === USER) return "the user's instructions for every project"
  return part === './' ? "the project's instructions" : `the project's instructions for work in ${JSON.stringify(part)}`
}
