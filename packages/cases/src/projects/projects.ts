import { randomBytes } from 'node:crypto'
import { realpath } from 'node:fs/promises'
import { basename, resolve } from 'node:path'
import {
  type Context,
  expandHome,
  type Kernel,
  oneLine,
  type RecordKinds,
  requireLocal,
  SettingsError,
  type Store,
  z,
} from '@cinch/core'
import { redact } from '../intake/redact'
import { Assistant } from './assistant'
import { discover } from './discovery'
import { sight } from './look'
import { History, newEvent } from './records'
import { Repository } from './repository'
import { noProject } from './rights'
import { type Stored, statsOf } from './stats'
import type { Admits, Discovery, Project, ProjectEvent, Projects, Stats } from './types'

export const needs = ['store', 'cases', 'reviews']

export const Config = z.strictObject({
  roots: z
    .array(z.string().min(1))
    .default(['.', '~/code', '~/projects', '~'])
    .describe('Where discovery looks for repositories'),
})

export function apply(ctx: Context, { roots }: z.infer<typeof Config>): void {
  ctx.provide('projects', new ProjectList(ctx.kernel, roots))
}

class ProjectList implements Projects {
  private readonly assistant: Assistant
  private discovery?: Promise<Discovery>

  constructor(
    private readonly kernel: Kernel,
    private readonly roots: string[],
  ) {
    this.assistant = new Assistant(kernel)
  }

  async list(): Promise<Project[]> {
    const all = await Promise.all((await this.store.records('project').list()).map(({ data }) => this.describe(data)))
    return all.flatMap((project) => project ?? []).sort((a, b) => a.name.localeCompare(b.name))
  }

  async find(path: string): Promise<Project | undefined> {
    const [records, given] = [this.store.records('project'), this.absolute(path)]
    const found = (await records.get(given)) ?? (await records.get(await realpath(given).catch(() => given)))
    return found && this.describe(found.data)
  }

  async get(path: string): Promise<Project> {
    return (await this.find(path)) ?? Promise.reject(noProject(path))
  }

  async register(path: string, given = ''): Promise<Project> {
    requireLocal(path, 'A project')
    const workspace = await realpath(this.absolute(path)).catch(() => {
      throw new SettingsError('NO_FOLDER', `${path} is not a folder. Check the path.`)
    })
    const [records, name] = [this.store.records('project'), oneLine(given, 100)]
    const known = await records.get(workspace)
    if (!known) await this.add(workspace, name || basename(workspace))
    else if (name) await records.replace(known, { ...known.data, name })
    await this.kernel.notify('project/changed', workspace)
    return this.get(workspace)
  }

  async unregister(path: string): Promise<void> {
    const { workspace, project_id } = await this.get(path)
    await this.store.records('project').remove(workspace)
    await this.store.records('project/sighting').remove(project_id)
    await new History(this.store, project_id).keep(0)
    await this.kernel.notify('project/changed', workspace)
  }

  discover(): Promise<Discovery> {
    const roots = this.roots.map((root) => this.absolute(root))
    this.discovery ??= discover(this.kernel.host, roots).finally(() => (this.discovery = undefined))
    return this.discovery
  }

  async events(path: string, limit = 100): Promise<ProjectEvent[]> {
    return (await new History(this.store, (await this.get(path)).project_id).list()).reverse().slice(0, limit)
  }

  async record(path: string, { event_type, note, files }: Parameters<Projects['record']>[1]): Promise<ProjectEvent> {
    const clean = (text: string): string => oneLine(redact(text, this.kernel.host.secrets), 1000)
    const event = newEvent({ event_type: clean(event_type), source: 'api', note: clean(note), files: files.map(clean) })
    await new History(this.store, (await this.get(path)).project_id).add([event])
    return event
  }

  async stats(path: string, admits?: Admits): Promise<Stats> {
    return statsOf(await this.stored(path, admits))
  }

  async ask(...[path, question, options = {}]: Parameters<Projects['ask']>): ReturnType<Projects['ask']> {
    return this.assistant.ask(await this.stored(path, options.admits), question, options)
  }

  private get store(): Store {
    return this.kernel.need('store')
  }

  /** The first sighting is stored before the project, so that nothing which changes from here on is missed. */
  private async add(workspace: string, name: string): Promise<void> {
    const repository = new Repository(this.kernel.host, workspace)
    await repository.checkIsRoot()
    const project = {
      project_id: randomBytes(6).toString('hex'),
      workspace,
      name,
      created_at: new Date().toISOString(),
    }
    const sightings = this.store.records('project/sighting')
    await sightings.add(project.project_id, await sight(repository))
    if (!(await this.store.records('project').add(workspace, project))) await sightings.remove(project.project_id)
  }

  private async describe(project: RecordKinds['project']): Promise<Project | undefined> {
    const sighting = await this.store.records('project/sighting').get(project.project_id)
    return sighting && { ...project, ...sighting.data.facts }
  }

  private async stored(path: string, admits?: Admits): Promise<Stored> {
    const project = await this.get(path)
    const limit = Number.MAX_SAFE_INTEGER
    return {
      project,
      cases: await this.kernel.need('cases').list({ repository_ref: project.workspace, limit, admits }),
      runs: await this.kernel.need('reviews').list(project.workspace, limit),
      events: await new History(this.store, project.project_id).list(),
    }
  }

  private absolute(path: string): string {
    const { cwd, userHome } = this.kernel.host
    return resolve(cwd, expandHome(path, userHome))
  }
}
