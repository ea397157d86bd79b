import {
  type Boundary,
  type Context,
  count,
  type Kernel,
  PerTurn,
  type Profile,
  sameName,
  suggest,
  ToolError,
  z,
} from '@cinch/core'
import type { Library, Skill } from './library'
import { placesOf } from './places'

export const name = 'skills'
export const inject = ['prompt', 'tools', 'sandbox']
export const needs = ['policy', 'sessions']

export const Config = z.strictObject({
  maxIndexBytes: z.int().min(1).default(8000).describe('The cap on the list of skills in the prompt'),
})

declare module '@cinch/core' {
  interface Context {
    skills: {
      /** What the user's own session in `cwd` finds, and what is wrong with the files. */
      list(cwd: string): Promise<{ skills: Skill[]; warnings: Library['warnings'] }>
    }
  }
  interface Events {
    /** A skill was saved, so the list is read again without waiting for the next turn. */
    'skills/changed'(): void
  }
}

export function apply(ctx: Context, { maxIndexBytes }: z.infer<typeof Config>): void {
  const { kernel } = ctx
  const indexes = new PerTurn<string | undefined>()
  let changes = 0
  ctx.on('skills/changed', () => void changes++)
  ctx.effect(() => ctx.sandbox.share('skills'))

  ctx.provide('skills', {
    async list(cwd: string) {
      const library = await openLibrary(kernel, kernel.need('policy').boundary({ cwd }))
      return { skills: await library.skills(), warnings: library.warnings }
    },
  })

  ctx.prompt.register({
    name: 'skills',
    place: 'note',
    order: 20,
    text: (session) => indexes.get(session, () => indexFor(kernel, session.status.profile, maxIndexBytes), changes),
  })

  ctx.tools.register({
    name: 'skill',
    description: "Load a listed skill's instructions.",
    input: z.object({ name: z.string() }),
    access: () => ({}),
    summary: ({ name }) => name,
    async run({ name }, { boundary, session }) {
      const { profile } = (await kernel.need('sessions').get(session)).status
      return load(await openLibrary(kernel, boundary, profile.owner), name, profile)
    },
  })

  ctx.on('commands/list', async (cwd, _wanted, session) => {
    const asker = { cwd, owner: await ownerOf(kernel, session) }
    const places = await Promise.all([placesOf('skills', kernel, asker), placesOf('commands', kernel, asker)])
    if (places.flat().length === 0) return []
    return (await openLibrary(kernel, kernel.need('policy').boundary({ cwd }), asker.owner)).commands()
  })
}

async function ownerOf(kernel: Kernel, session?: string): Promise<string | undefined> {
  return session && (await kernel.need('sessions').find(session))?.owner
}

async function openLibrary(kernel: Kernel, boundary: Boundary, owner?: string): Promise<Library> {
  return (await import('./library')).Library.open(kernel, boundary, owner)
}

async function indexFor(kernel: Kernel, profile: Readonly<Profile>, maxBytes: number): Promise<string | undefined> {
  if ((await placesOf('skills', kernel, profile)).length === 0) return undefined
  const library = await openLibrary(kernel, kernel.need('policy').boundary(profile), profile.owner)
  const skills = (await offered(library, profile)).filter(({ isForModel }) => isForModel)
  const { text, leftOut, isCut } = (await import('./prompts')).indexOf(skills, maxBytes)
  if (isCut) {
    const effect = `Descriptions are shortened, and it leaves out ${count(leftOut, 'skill')}.`
    kernel.report(
      `The list of skills is over ${count(maxBytes, 'byte')}`,
      `${effect} Raise maxIndexBytes in the row "skills".`,
    )
  }
  return skills.length > 0 ? text : undefined
}

async function offered(library: Library, { skills }: Readonly<Profile>): Promise<Skill[]> {
  return (await library.skills()).filter(({ name }) => !skills || sameName(name, skills))
}

async function load(library: Library, wanted: string, profile: Readonly<Profile>): Promise<string> {
  const skills = await offered(library, profile)
  const name = sameName(
    wanted.replace(/^\//, ''),
    skills.map(({ name }) => name),
  )
  const skill = skills.find((one) => one.name === name)
  if (skill?.isForModel) return library.promptOf(skill)
  if (skill) throw new ToolError('USER_ONLY', `Only the user can start this skill, by typing /${skill.name}.`)
  const names = skills.filter(({ isForModel }) => isForModel).map(({ name }) => name)
  if (wanted === '?' && names.length > 0) return names.join('\n')
  const advice = names.length > 0 ? suggest(wanted, names) : 'None is installed, so go on without one.'
  throw new ToolError('NO_SKILL', `There is no skill "${wanted}". ${advice}`)
}
