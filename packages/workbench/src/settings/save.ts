import { once } from 'node:events'
import { createServer } from 'node:net'
import { isDeepStrictEqual } from 'node:util'
import { type Context, isPolicyRow, isVital, messageOf, type Plan, type PlannedRow, type RowState } from '@cinch/core'
import { ConfigFile } from './config-file'
import { Mask } from './mask'
import { Refusal, type Refused } from './refusal'
import { maskOf } from './view'

/** Without one of these, nobody could come back to this page to undo the change. */
export const ESSENTIAL = 'store sessions access access-routes http server rpc gui web-app settings'.split(' ')
/** Their config decides who can reach the page. */
const DOORS = ['store', 'http', 'server']
const MAX_BYTES = 2 ** 20

export interface Terms {
  /** Of the file that the change was made to. A change that fits any text needs none. */
  revision?: string
  confirmed?: boolean
}

export interface Saved {
  refused?: Refused
}

/** Gets the file's text with its secrets hidden, and a way to see which rows a draft would have. */
export type Change = (text: string, preview: (draft: string) => Promise<Plan>) => string | Promise<string>

/** Checks a change to the user's config, writes it and applies it. One that does not hold is taken back. */
export async function save(ctx: Context, terms: Terms, change: Change): Promise<Saved> {
  const file = new ConfigFile(ctx.host.home)
  const masks: Mask[] = []
  try {
    checkRevision(ctx, terms.revision ?? file.revision)
    const mask = maskOf(file, ctx.host)
    masks.push(mask)
    const preview = (draft: string): Promise<Plan> => ctx.loader.preview(file.path, file.encode(mask.reveal(draft)))
    const text = mask.reveal((await change(mask.text, preview)).replace(/\r\n?/g, '\n'))
    masks.push(new Mask(text, ctx.host))
    const content = file.encode(text)
    if (content.length > MAX_BYTES) throw new Error('The file must be at most 1 MB.')
    await checkPlan(ctx, await ctx.loader.preview(file.path, content), terms)
    checkRevision(ctx, file.revision)
    await apply(ctx, file, content)
    return {}
  } catch (error) {
    const refused = error instanceof Refusal ? error.refused : located(messageOf(error), file.path)
    return { refused: { ...refused, detail: masks.reduce((detail, mask) => mask.scrub(detail), refused.detail ?? '') } }
  }
}

function checkRevision({ host }: Context, revision: string): void {
  if (new ConfigFile(host.home).revision !== revision) throw new Refusal({ code: 'CONFLICT' })
}

async function checkPlan(ctx: Context, next: Plan, { confirmed }: Terms): Promise<void> {
  const mistake = next.rows.find((row) => row.problem && isVital(row))?.problem
  if (mistake) throw new Error(mistake.message)
  const { rows } = ctx.loader.plan
  const after = ({ id }: PlannedRow): PlannedRow | undefined => next.rows.find((row) => row.id === id)
  const named = (list: PlannedRow[]): string => list.map(({ id }) => id).join(', ')
  const gone = rows.filter((row) => after(row)?.use !== row.use)
  const essential = gone.filter(({ id }) => ESSENTIAL.includes(id))
  if (essential.length > 0) throw new Refusal({ code: 'ESSENTIAL', detail: named(essential) })

  const differs = (row: PlannedRow): boolean => !isDeepStrictEqual(row.version?.config, after(row)?.version?.config)
  const doors = rows.filter((row) => DOORS.includes(row.id) && differs(row))
  const server = doors.find(({ id }) => id === 'server')
  if (server) await checkAddress(ctx, after(server)?.version?.config as Address)
  const risky = [...gone.filter(isPolicyRow), ...doors]
  if (risky.length > 0 && !confirmed) throw new Refusal({ code: 'UNCONFIRMED', detail: named(risky) })
}

interface Address {
  host: string
  port?: number
}

/** A new address takes effect at the next start, which is too late to learn that it cannot be had. */
async function checkAddress({ kernel }: Context, { host, port = 0 }: Address): Promise<void> {
  const isOurs = port === Number(new URL(kernel.need('server').url).port)
  const probe = createServer((socket) => socket.destroy()).listen(isOurs ? 0 : port, host)
  await once(probe, 'listening').catch((error) => {
    throw new Refusal({ code: 'WOULD_NOT_START', detail: messageOf(error) })
  })
  probe.close()
}

/** Only starting a row shows that it starts: a folder may be missing, or a service that it needs. */
async function apply({ loader, host }: Context, file: ConfigFile, content: Buffer): Promise<void> {
  const before = loader.rows()
  file.write(content)
  const written = new ConfigFile(host.home).revision
  const states = await loader.reload()
  const stopsStart = ({ id, error }: RowState): boolean => {
    const row = loader.plan.rows.find((one) => one.id === id)
    return Boolean(error) && (!row || isVital(row)) && !before.some((old) => old.id === id && old.error === error)
  }
  const broken = states.find(stopsStart)
  if (!broken) return
  if (new ConfigFile(host.home).revision === written) file.restore()
  await loader.reload()
  throw new Refusal({ code: 'WOULD_NOT_START', detail: broken.error })
}

/** A mistake in the settings starts with its file and line, and then its field. */
function located(message: string, file: string): Refused {
  const [, line, own] = (message.startsWith(file) && /^:(\d+): (.*)/s.exec(message.slice(file.length))) || []
  const detail = own ?? message
  const field = /^(\S+\.config\b.*?) (?:cannot be|is missing|is not|uses) /.exec(detail)?.[1]
  return { code: 'INVALID', detail, field, line: line ? Number(line) : undefined }
}
