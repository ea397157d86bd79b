import { basename, dirname, relative } from 'node:path'
import { type Boundary, type Kernel, oneLine, type SlashCommand, workspaceOf } from '@cinch/core'
import { BadFile, Page, Reader } from '@cinch/core/pages'
import { type Place, placesOf } from './places'
import { commandPrompt, skillPrompt } from './prompts'
import { filesUnder } from './walk'

const GOOD_NAME = /^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/

interface Entry {
  name: string
  description: string
  hint?: string
  body: string
  /** The real path of its Markdown file. */
  path: string
}

export interface Skill extends Entry, Place {
  isForModel: boolean
  isForUser: boolean
}

/** The skills and command files of a workspace, as they are on the disk now. */
export class Library {
  private constructor(
    private readonly reader: Reader,
    private readonly places: (kind: 'skills' | 'commands') => Promise<Place[]>,
    private readonly isRemote: boolean,
  ) {}

  static async open(kernel: Kernel, boundary: Boundary, owner?: string): Promise<Library> {
    const asker = { cwd: workspaceOf(boundary), owner }
    const reader = await Reader.open(kernel, boundary)
    return new Library(reader, (kind) => placesOf(kind, kernel, asker), Boolean(boundary.remote))
  }

  get warnings(): Reader['warnings'] {
    return this.reader.warnings
  }

  /** The nearest first. */
  skills(): Promise<Skill[]> {
    const find = async (place: Place): Promise<string[]> =>
      (await filesUnder(this.reader, place, (names) => names.some(isSkillFile))).filter(isSkillFile)
    return this.#load('skills', find, async (page, path, file, { scope }) => {
      const description = page.text('description')
      if (!description) {
        throw new BadFile('It has no description. Add one to its front matter.', page.lineOf('description'))
      }
      return {
        name: this.#nameOf(page, file),
        description: oneLine(description, 1024),
        hint: page.text('argument-hint'),
        isForModel: !page.flag('disable-model-invocation'),
        isForUser: page.flag('user-invocable') ?? true,
        body: page.body,
        path,
        folder: await this.reader.admit(dirname(file), scope),
        scope,
      }
    })
  }

  /** A skill comes after a command file of its name, and so wins. */
  async commands(): Promise<SlashCommand[]> {
    const files = await this.#commandFiles()
    const skills = (await this.skills()).filter(({ isForUser }) => isForUser)
    return [
      ...files.map((file) => commandOf(file, (args) => commandPrompt(file.body, args))),
      ...skills.map((skill) => commandOf(skill, (args) => this.promptOf(skill, args))),
    ]
  }

  async promptOf(skill: Skill, args?: string): Promise<string> {
    const all = (await filesUnder(this.reader, skill)).map((file) => relative(skill.folder, file))
    const files = all.filter((file) => !isSkillFile(file))
    const prompt = skillPrompt(skill, files, args)
    const isOutOfReach = this.isRemote && skill.scope.owner === 'user' && files.length > 0
    return isOutOfReach
      ? `${prompt}\n\nThe skill's files are on the user's machine, so your tools cannot reach them.`
      : prompt
  }

  #commandFiles(): Promise<Entry[]> {
    const find = async (place: Place): Promise<string[]> =>
      (await filesUnder(this.reader, place)).filter((file) => /\.md$/i.test(file))
    return this.#load('commands', find, (page, path, file, { folder }) => {
      const { body } = page
      if (!body) throw new BadFile('It has no text to send. Write the prompt in it.')
      const name = relative(folder, file).slice(0, -'.md'.length).replaceAll('/', ':').replace(/\s+/g, '-')
      const description = page.text('description') ?? body.replace(/^#+|\n.*/gs, '')
      return { name, description, hint: page.text('argument-hint'), body, path }
    })
  }

  async #load<Found extends Entry>(
    kind: 'skills' | 'commands',
    find: (place: Place) => Promise<string[]>,
    make: (page: Page, path: string, file: string, place: Place) => Found | Promise<Found>,
  ): Promise<Found[]> {
    const byName = new Map<string, Found>()
    for (const place of (await this.places(kind)).reverse()) {
      for (const file of await find(place)) {
        try {
          const { path, text } = await this.reader.read(file, place.scope)
          this.#add(byName, await make(new Page(text), path, file, place))
        } catch (error) {
          this.reader.skip(file, error)
        }
      }
    }
    return [...byName.values()]
  }

  #add<Found extends Entry>(byName: Map<string, Found>, entry: Found): void {
    const winner = byName.get(entry.name.toLowerCase())
    if (!winner) byName.set(entry.name.toLowerCase(), entry)
    // Installers link or copy one skill into every tool's folder, which is no clash.
    else if (winner.body !== entry.body) throw new BadFile(`${winner.path} has the same name and wins. Rename one.`)
  }

  #nameOf(page: Page, file: string): string {
    const folder = basename(dirname(file))
    const written = page.text('name') ?? folder
    const name = oneLine(written, 64).replace(/[\s/]/g, '-').toLowerCase()
    if (!GOOD_NAME.test(written) || written !== folder) {
      const advice = "A skill's name should be its folder's, in lower-case letters, digits and hyphens."
      this.reader.warn(`${file}:${page.lineOf('name')}`, `Loaded as "${name}". ${advice}`)
    }
    return name
  }
}

function isSkillFile(path: string): boolean {
  return basename(path).toLowerCase() === 'skill.md'
}

function commandOf(
  { name, description, hint }: Entry,
  promptFor: (args: string) => string | Promise<string>,
): SlashCommand {
  return {
    name,
    description: oneLine(description, 200),
    hint,
    isTemplate: true,
    run: async (args) => ({ prompt: await promptFor(args) }),
  }
}
