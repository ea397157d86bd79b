import { setMaxListeners } from 'node:events'
import {
  CinchError,
  type Draft,
  type Kernel,
  localFolderFor,
  newNotices,
  originOf,
  pathOf,
  projectOf,
  remoteOf,
  type SessionLog,
  withCopies,
} from '@cinch/core'
import { type Answer, answerOf, combine } from './answer'
import { covers, type ShownCall } from './condition'
import { runProcess } from './process'
import { type Hook, type HookEvent, Settings } from './settings'
import type { Source } from './sources'
import { writeTranscript } from './transcript'

/** The host waits five seconds for its rows as it stops. */
const DEFAULT_SECONDS: Partial<Record<HookEvent, number>> = { UserPromptSubmit: 30, SessionEnd: 4 }
const MAX_LOADED = 256
const PERMISSION_MODES = { auto: 'acceptEdits', ask: 'default', plan: 'plan' }

/** Finds the hooks for an event and runs them. */
export class HookRunner {
  /** By the text of their sources, which many workspaces may share. */
  readonly #loaded = new Map<string, Settings[]>()
  readonly #untold = new WeakMap<SessionLog, string[]>()
  #running = new AbortController()

  constructor(
    private readonly kernel: Kernel,
    private readonly sources: (cwd: string) => Source[],
  ) {}

  /** Parses the settings if they have changed, and then tells the user what is wrong with them. */
  load(cwd: string): Settings[] {
    const sources = this.sources(cwd)
    const key = JSON.stringify(sources)
    const loaded = this.#loaded.get(key)
    if (loaded) return loaded
    const settings = sources.map((source) => new Settings(source))
    if (this.#loaded.size === MAX_LOADED) this.#loaded.clear()
    this.#loaded.set(key, settings)
    const { warn } = this.kernel.host
    for (const problem of settings.flatMap(({ problems }) => problems)) warn(problem)
    const unsupported = [...new Set(settings.flatMap((one) => [...one.unsupported]))].join(', ')
    if (unsupported)
      warn(`Cinch has no such hooks, and skips them: ${unsupported}. docs/reference/hooks.md lists those that run.`)
    return settings
  }

  settingsFor(cwd: string): Settings[] {
    const settings = this.load(cwd)
    const isDisabled = settings.findLast(({ disablesAll }) => disablesAll !== undefined)?.disablesAll
    return settings.filter(({ source }) => !(isDisabled && source.file))
  }

  /** Resolves to nothing if no hook matches one of `subjects`. An event with none ignores matchers, and `if` needs a call. */
  async fire(
    log: SessionLog,
    event: HookEvent,
    fields: object,
    subjects?: string[],
    call?: ShownCall,
  ): Promise<Answer | undefined> {
    const { cwd } = log.status.profile
    const { userHome } = this.kernel.host
    const origin = originOf(this.kernel.host, cwd)
    const placesOf = ({ project = pathOf(cwd) }: Hook) =>
      withCopies(origin, [project]).map((project) => ({ cwd: pathOf(cwd), project, userHome }))
    const matching = this.settingsFor(cwd)
      .flatMap(({ hooks }) => hooks)
      .filter((hook) => hook.event === event && (subjects?.some((subject) => hook.matcher.test(subject)) ?? true))
      .filter((hook) => !hook.if || (call && placesOf(hook).some((places) => covers(hook.if ?? '', call, places))))
    // In another folder the same words name another script, and a hook that nobody waits for is no guard.
    const keyOf = (hook: Hook): string => JSON.stringify([hook.command, hook.args, hook.project ?? cwd, !hook.async])
    const hooks = [...new Map(matching.map((hook) => [keyOf(hook), hook])).values()]
    if (hooks.length === 0) return undefined

    const cancel = new AbortController()
    const signal = AbortSignal.any([cancel.signal, this.#running.signal])
    setMaxListeners(0, signal, this.#running.signal)
    const unsubscribe = log.subscribe(
      ({ type }) => type === 'turn/cancel' && log.status.turn?.cancelled && cancel.abort(),
    )
    try {
      const input = JSON.stringify({ ...(await this.#commonFields(log)), hook_event_name: event, ...fields })
      const answer = combine(await Promise.all(hooks.map((hook) => this.#run(hook, log, input, signal))))
      // A hook that was cut short has not said yes.
      if (signal.aborted) throw new CinchError('CANCELLED', `The ${event} hooks were interrupted.`)
      if (answer.message) this.tell(log, answer.message)
      return answer
    } finally {
      unsubscribe()
    }
  }

  /** The log gets it with the next step or the turn's end: a commit now would have the move, and its hooks, made again. */
  tell(log: SessionLog, text: string): void {
    this.kernel.host.warn(text)
    this.#untold.set(log, [...(this.#untold.get(log) ?? []), text])
  }

  /** For front ends that show nobody the host's warnings. */
  takeNotices(log: SessionLog): Draft[] {
    const told = this.#untold.get(log) ?? []
    this.#untold.delete(log)
    const problems = this.settingsFor(log.status.profile.cwd).flatMap(({ problems }) => problems)
    return [...newNotices(log, problems), ...told.map((text): Draft => ({ type: 'session/notice', data: { text } }))]
  }

  killAll(): void {
    this.#running.abort()
    this.#running = new AbortController()
  }

  async #run(hook: Hook, log: SessionLog, input: string, signal: AbortSignal): Promise<Answer> {
    if (signal.aborted) return {}
    // In a worktree, a script is the agent's to rewrite.
    const cwd = projectOf(this.kernel.host, log.status.profile.cwd)
    const { command, args, project = cwd } = hook
    // With no shell to do it, the one variable that hooks are promised is expanded here.
    const expand = (word: string): string => word.replace(/\$\{CLAUDE_PROJECT_DIR\}/g, () => project)
    // Git would otherwise find a repository around Cinch's own folder.
    const apart = remoteOf(cwd) && { GIT_CEILING_DIRECTORIES: this.kernel.host.home }
    const exit = runProcess({
      argv: args ? [command, ...args].map(expand) : ['/bin/sh', '-c', command],
      // From a subfolder, a relative path would miss the project's script, and find one that the agent can write.
      cwd: localFolderFor(this.kernel.host, project),
      env: { ...this.kernel.need('sandbox').userEnvironment(), ...apart, CLAUDE_PROJECT_DIR: project },
      input: `${input}\n`,
      seconds: hook.timeout ?? DEFAULT_SECONDS[hook.event] ?? 600,
      signal: hook.async ? this.#running.signal : signal,
    })
    return hook.async ? {} : answerOf(hook, await exit, Boolean(apart))
  }

  async #commonFields(log: SessionLog): Promise<object> {
    const { profile } = log.status
    return {
      session_id: log.id,
      transcript_path: await writeTranscript(this.kernel.host, log),
      cwd: profile.cwd,
      permission_mode: PERMISSION_MODES[this.kernel.need('policy').mode(profile)],
    }
  }
}
