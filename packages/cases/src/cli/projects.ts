import { resolve } from 'node:path'
import { EXIT, note, say, sayJson } from '@cinch/cli'
import { type Flags, repositoryOf, withDesk, withProject } from './desk'
import { listing, table } from './print'

export function discover(flags: Flags): Promise<void> {
  return withDesk(flags, async ({ ctx }) => {
    const found = await ctx.projects.discover()
    if (flags.json) return sayJson(found, 2)
    listing(found.git, flags, 'No repository was found.', ({ path, branch, last_commit }) => [
      path,
      branch ?? '',
      last_commit?.subject ?? '',
    ])
    if (found.processes.length > 0) say('\nRunning in a project:', 'bold')
    table(found.processes.map(({ pid, name, cwd }) => [pid, name, cwd]))
    if (found.truncated) note('There may be more. `cinch cases projects add PATH` takes any repository.', 'dim')
  })
}

export function add(workspace: string | undefined, flags: Flags & { name?: string }): Promise<void> {
  return withDesk(flags, async ({ ctx }) => {
    const project = await ctx.projects.register(await repositoryOf({ workspace }), flags.name)
    if (flags.json) sayJson(project, 2)
    else say(`Registered ${project.workspace} as ${project.name}. \`cinch serve\` watches it.`)
  })
}

export function remove(workspace: string | undefined, flags: Flags): Promise<void> {
  return withDesk(flags, async ({ ctx }) => {
    // Its folder may be gone.
    const project =
      (await ctx.projects.find(resolve(workspace ?? '.'))) ??
      (await ctx.projects.get(await repositoryOf({ workspace })))
    await ctx.projects.unregister(project.workspace)
    if (flags.json) sayJson(project, 2)
    else say(`${project.workspace} is no longer watched.`)
  })
}

export function list(flags: Flags): Promise<void> {
  return withDesk(flags, async ({ ctx }) =>
    listing(await ctx.projects.list(), flags, 'There are no projects. `cinch cases projects add` adds one.', (one) => [
      one.name,
      one.status,
      one.branch ?? '',
      one.workspace,
      one.error ?? '',
    ]),
  )
}

export function ask(words: string[], flags: Flags): Promise<void> {
  return withProject(flags, async ({ ctx }, path) => {
    const { assistant } = await ctx.projects.ask(path, { question: words.join(' ') })
    const { status, answer, sources, follow_ups } = assistant
    if (status !== 'ok') process.exitCode = EXIT.failed
    if (flags.json) return sayJson(assistant, 2)
    if (status !== 'ok') return note(`The assistant: ${status}. ${answer}`, 'yellow')
    say(answer)
    note(`Written by a model, from: ${sources.join(', ') || 'stored records'}`, 'dim')
    for (const question of follow_ups) note(`You could ask: ${question}`, 'dim')
  })
}
