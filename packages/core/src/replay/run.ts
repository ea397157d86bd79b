import { mkdtemp, realpath } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { removeFolder } from '../files'
import { type Host, startHost } from '../host/host'
import { verifyExport } from '../sessions/verify'
import { confine } from './confine'
import { Player } from './player'
import { type Recording, readRecording } from './recording'
import type { ReplayOptions, ReplayResult } from './replay'
import { Scratch } from './scratch'

const NO_ACCESS = { reads: [], writes: [], exec: false, net: false, session: false }
const NO_CHECKPOINT =
  'This turn changed nothing, so it has no checkpoint. It ran on the files of another turn, which you may have edited in between.'

export async function runReplay(file: string, options: ReplayOptions): Promise<ReplayResult> {
  const recording = await readRecording(file)
  const { problem } = await verifyExport(file)
  const root = await realpath(await mkdtemp(join(tmpdir(), 'cinch-replay-')))
  const hosts: Host[] = []
  try {
    // This host only reads checkpoints. The one that replays has none, so that it takes none.
    const reader = await startHost({ ...options, watch: false, only: ['sandbox', 'checkpoints'], onWarning: () => {} })
    hosts.push(reader)
    const scratch = await Scratch.make(reader.ctx, recording, root)
    const host = await startOffline(options, root)
    hosts.push(host)
    if (problem) host.ctx.host.warn(`${file} is not as it was exported, and is replayed as it is. ${problem.message}`)
    return await play(host, recording, scratch, options.signal)
  } finally {
    await Promise.all(hosts.map((host) => host.close()))
    await removeFolder(root)
  }
}

function startOffline({ plugins, ...options }: ReplayOptions, root: string): Promise<Host> {
  const rows = {
    store: { use: 'store', config: { file: join(root, 'sessions.db') } },
    checkpoints: false,
    fallback: false,
  }
  return startHost({ ...options, watch: false, isReplay: true, plugins: { ...plugins, ...rows } })
}

async function play(host: Host, recording: Recording, scratch: Scratch, signal?: AbortSignal): Promise<ReplayResult> {
  const { ctx } = host
  const isApprovable = confine(ctx, scratch)
  const session = await host.openSession({ cwd: scratch.path, model: 'recorded/model', attended: true })
  const { profile } = session.status
  const boundary = ctx.policy.boundary(profile)
  const { fs } = await ctx.sandbox.open(session.id, boundary)
  const screen = await ctx.policy.screen({
    session: session.id,
    id: '',
    name: '',
    args: {},
    access: NO_ACCESS,
    profile,
    boundary,
    fs,
  })
  const player = new Player(ctx, recording, { session, isApprovable, tempDir: fs.tempDir })
  const cancel = (): void => void session.cancel().catch(() => {})
  signal?.addEventListener('abort', cancel)
  let turns = 0
  try {
    for (const turn of recording.turns) {
      if (signal?.aborted) break
      await scratch.prepareFor(turn)
      await player.play(turn)
      turns++
      for await (const file of player.divergence || signal?.aborted ? [] : scratch.differences(turn)) {
        // A divergence would print what the rules keep from being read.
        if (screen(join(scratch.path, file.path)) === 'allow') player.compareFile(turn.left?.seq ?? 0, file)
      }
      if (player.divergence && scratch.source === 'checkpoint' && !turn.taken) player.divergence.note = NO_CHECKPOINT
      if (player.divergence) break
    }
    signal?.throwIfAborted()
    return { source: scratch.source, turns, results: player.compared, divergence: player.divergence }
  } finally {
    signal?.removeEventListener('abort', cancel)
    await ctx.kernel.notify('session/removed', session.id)
  }
}
