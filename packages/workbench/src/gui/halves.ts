import type { Loader } from '@cinch/core'
import { ServedFile } from './files'
import type { GuiEntryState } from './gui'

type Client = ReturnType<Loader['clients']>[number]

interface Version {
  script: ServedFile
  style?: ServedFile
  /** What it threw in a page. */
  failure?: { error: string; isStale: boolean }
}

interface Failure {
  message: string
  stack: string
  /** Whether that page still runs an earlier version. */
  isStale: boolean
}

export function addressOf(file: ServedFile): string {
  return `/api/v1/gui/files/${file.version}`
}

/** The browser halves of the user's plugins, which the loader compiles. */
export class Halves {
  readonly #versions = new WeakMap<object, Version>()

  constructor(private readonly loader: Loader) {}

  states(): GuiEntryState[] {
    return this.loader.clients().map((client) => {
      const { script, style, failure } = this.#versionOf(client) ?? {}
      const error = client.error ?? failure?.error
      const isStale = failure ? failure.isStale : script
      const state = error ? (isStale ? 'stale' : 'failed') : 'active'
      return { name: client.id, script: script && addressOf(script), style: style && addressOf(style), state, error }
    })
  }

  files(): (ServedFile | undefined)[] {
    return this.loader.clients().flatMap((client) => {
      const version = this.#versionOf(client)
      return [version?.script, version?.style]
    })
  }

  /** How a version started in a page. The latest word counts. */
  record(name: string, script: string, failure?: Failure): void {
    const client = this.loader.clients().find(({ id }) => id === name)
    const version = client && this.#versionOf(client)
    if (!version || addressOf(version.script) !== script) return
    version.failure = undefined
    if (!failure) return
    const { message, stack, isStale } = failure
    const [, line, column] = /^(?:#\d+)?:(\d+):(\d+)/.exec(stack.split(script)[1] ?? '') ?? []
    const place = line ? this.loader.placeInClient(name, Number(line), Number(column)) : client.bundle?.entry
    version.failure = { error: `${place}: ${message}`, isStale }
  }

  #versionOf({ bundle }: Client): Version | undefined {
    if (!bundle) return undefined
    const version = this.#versions.get(bundle) ?? {
      script: new ServedFile('client.js', bundle.code),
      style: bundle.css ? new ServedFile('client.css', bundle.css) : undefined,
    }
    this.#versions.set(bundle, version)
    return version
  }
}
