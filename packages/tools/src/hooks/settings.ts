import { isTooDeep, MAX_NESTING, nearName, sameName, z } from '@cinch/core'
import { findNodeAtLocation, type JSONPath, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser'
import { CONDITION } from './condition'
import type { Source } from './sources'

const EVENTS = [
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'UserPromptSubmit',
  'Stop',
  'SubagentStop',
  'PreCompact',
  'SessionStart',
  'SessionEnd',
] as const
export type HookEvent = (typeof EVENTS)[number]

const File = z.object({ hooks: z.record(z.string(), z.unknown()).default({}), disableAllHooks: z.boolean().optional() })
const List = z.array(z.unknown())
const Matcher = z.string().default('').transform(compileMatcher)
const Group = z.object({ matcher: Matcher, hooks: z.array(z.looseObject({ type: z.string().default('command') })) })
const Command = z.object({
  command: z.string().min(1),
  args: z.array(z.string()).optional(),
  timeout: z.number().positive().optional(),
  async: z.boolean().optional(),
  if: z.string().regex(CONDITION, 'Write one rule, such as Bash(git push *) or Edit(*.ts)').optional(),
})

export interface Hook extends z.infer<typeof Command> {
  event: HookEvent
  matcher: RegExp
  project?: string
}

/** What one source holds. A mistake costs only the entry that it is in. */
export class Settings {
  readonly hooks: Hook[] = []
  readonly problems: string[] = []
  /** The events and types of hook that Cinch does not have. */
  readonly unsupported = new Set<string>()
  /** The problem that may have cost a PreToolUse hook. */
  lostGuard?: string
  disablesAll?: boolean

  constructor(readonly source: Source) {
    const { text, failure } = source
    const errors: ParseError[] = []
    const isDeep = isTooDeep(Buffer.from(text))
    const json: unknown = isDeep || parse(text, errors, { allowTrailingComma: true })
    const [syntax] = errors
    if (failure) this.#complain(0, `It cannot be read (${failure})`, true)
    else if (isDeep) this.#complain(0, `It is nested over ${MAX_NESTING} deep`, /PreToolUse/i.test(text))
    else if (syntax)
      this.#complain(syntax.offset, `It is not JSON (${printParseErrorCode(syntax.error)})`, /PreToolUse/i.test(text))
    else this.#readFile(json)
  }

  #readFile(json: unknown): void {
    const file = this.#check(File, json, [])
    this.disablesAll = file?.disableAllHooks
    const misspelt = file && Object.keys(json as object).find((key) => key !== 'hooks' && sameName(key, ['hooks']))
    if (misspelt)
      this.#complain(
        this.#offsetOf([misspelt]),
        `"${misspelt}" should be "hooks"`,
        /PreToolUse/i.test(this.source.text),
      )
    for (const [name, groups] of Object.entries(file?.hooks ?? {})) {
      const event = EVENTS.find((known) => known === name)
      const meant = event ?? sameName(name, EVENTS) ?? nearName(name, ['PreToolUse'])
      if (event) this.#readEvent(event, groups)
      else if (!meant) this.unsupported.add(name)
      else this.#complain(this.#offsetOf(['hooks', name]), `"${name}" should be "${meant}"`, meant === 'PreToolUse')
    }
  }

  #readEvent(event: HookEvent, groups: unknown): void {
    for (const [index, entry] of (this.#check(List, groups, ['hooks', event]) ?? []).entries()) {
      const group = this.#check(Group, entry, ['hooks', event, index])
      if (!group) continue
      for (const [at, hook] of group.hooks.entries()) {
        if (hook.type !== 'command') this.unsupported.add(`type "${hook.type}"`)
        const command = hook.type === 'command' && this.#check(Command, hook, ['hooks', event, index, 'hooks', at])
        if (command) this.hooks.push({ ...command, event, matcher: group.matcher, project: this.source.project })
      }
    }
  }

  #check<Value>(schema: z.ZodType<Value>, value: unknown, path: JSONPath): Value | undefined {
    const { data, error } = schema.safeParse(value)
    for (const issue of error?.issues.slice(0, 1) ?? []) {
      const place = [...path, ...issue.path] as JSONPath
      const isGuard = path[1] ? path[1] === 'PreToolUse' : /PreToolUse/i.test(this.source.text)
      this.#complain(this.#offsetOf(place), `${place.join('.')}: ${issue.message}`, isGuard)
    }
    return data
  }

  /** What is missing has no place, so its parent's stands in. */
  #offsetOf(path: JSONPath): number {
    const tree = path.length > 0 && parseTree(this.source.text)
    return tree ? (findNodeAtLocation(tree, path)?.offset ?? this.#offsetOf(path.slice(0, -1))) : 0
  }

  #complain(offset: number, cause: string, isGuard: boolean): void {
    const { file, text } = this.source
    const place = file ? `${file}:${text.slice(0, offset).split('\n').length}` : 'The hooks row'
    const problem = `${place}: ${cause}. The hooks there do not run until that is mended.`
    this.problems.push(problem)
    if (isGuard) this.lostGuard ??= problem
  }
}

function compileMatcher(matcher: string, context: z.RefinementCtx): RegExp {
  if (['', '*'].includes(matcher.trim())) return /^/
  if (/^[\w\s|,-]+$/.test(matcher)) return new RegExp(`^(${matcher.match(/[\w-]+/g)?.join('|')})$`)
  try {
    return new RegExp(matcher)
  } catch {
    context.addIssue(`"${matcher}" is not a regular expression`)
    return z.NEVER
  }
}
