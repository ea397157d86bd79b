import { CinchError, type Context, codeOf, poll, SettingsError, ToolError, z } from '@cinch/core'
import { compare, MAX_TEXT_BYTES, read, save } from './content'
import { addPreview } from './preview'
import { Place, Reach } from './reach'
import { create, list, remove, rename, stamps } from './tree'

export const inject = ['gui', 'rpc', 'http']
export const needs = ['access', 'policy', 'sandbox', 'tools']

/** Polling works through any `Fs`, a remote one too. */
const POLL_MS = 600

const Path = z.string().max(4096)
const File = Place.extend({ path: Path })
const Text = File.extend({ text: z.string().max(MAX_TEXT_BYTES) })

export function apply(ctx: Context): void {
  const { rpc, kernel } = ctx
  ctx.gui.register({ name: 'files' })
  addPreview(ctx)

  function method<Params extends z.ZodType<z.output<typeof File>>>(
    name: string,
    summary: string,
    params: Params,
    work: (reach: Reach, params: z.output<Params>) => Promise<unknown>,
  ): void {
    rpc.method({
      name: `files/${name}`,
      credential: 'token',
      summary,
      params,
      handle: async ({ principal, params }) =>
        work(await Reach.open(kernel, principal, params), params).catch((error) => explained(error, params.path)),
    })
  }

  // One at a time, so that of two saves of the same version the second finds the conflict.
  let lastSave: Promise<unknown> = Promise.resolve()
  method(
    'save',
    'Replace the version with this digest',
    Text.extend({ digest: z.string().optional() }),
    (reach, to) => {
      lastSave = lastSave.catch(() => {}).then(() => save(reach, to.path, to.text, to.digest))
      return lastSave
    },
  )
  method('list', 'List a folder', File.extend({ limit: z.int().min(1).max(5000) }), (reach, { path, limit }) =>
    list(reach, path, limit),
  )
  method('read', 'Read a file for the editor', File, (reach, { path }) => read(reach, path))
  method('compare', 'Compare a text with a file', Text, (reach, { path, text }) => compare(reach, path, text))
  method('create', 'Make a file or a folder', File.extend({ isFolder: z.boolean() }), (reach, { path, isFolder }) =>
    create(reach, path, isFolder),
  )
  method('rename', 'Move a file or a folder', File.extend({ to: Path }), (reach, { path, to }) =>
    rename(reach, path, to),
  )
  method('remove', 'Delete a file or a folder', File, (reach, { path }) => remove(reach, path))

  rpc.method({
    name: 'files/watch',
    credential: 'token',
    summary: 'Subscribe to stamps that change when these files or folders do',
    params: Place.extend({ paths: z.array(Path).max(200) }),
    handle({ principal, params, connection }) {
      const look = async (): Promise<unknown> => stamps(await Reach.open(kernel, principal, params), params.paths)
      return connection.subscribe({ items: (signal) => poll(POLL_MS, signal, () => kernel.whenOpen(look)) })
    },
  })
}

/** The disk's refusals are no failure of the server. They keep their code, which the page translates. */
function explained(error: unknown, path: string): never {
  const code = codeOf(error)
  if (error instanceof ToolError) throw new SettingsError(error.code, error.message)
  if (error instanceof CinchError || !code?.match(/^E[A-Z]+$/)) throw error
  if (code === 'EEXIST') throw new SettingsError(code, 'That name is taken. Choose another.')
  throw new SettingsError(code, `The system answered ${code} for ${path}. Check the path and its permissions.`)
}
