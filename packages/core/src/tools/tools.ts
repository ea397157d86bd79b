import type { Context } from 'cordis'
import { z } from 'zod'
import type { Work } from '../agents/work'
import { ToolError } from '../errors'
import { hasTool, profileInEffect } from '../family/children'
import type { Kernel } from '../kernel/kernel'
import { Registry } from '../kernel/registry'
import type { ToolSchema } from '../llm/types'
import type { SessionLog } from '../sessions/log'
import type { OpenCall } from '../sessions/status'
import { performCalls } from './pipeline'
import { UNKNOWN_TOOL } from './results'
import { schemaOf } from './schema'
import type { Tool } from './types'

export const Config = z.strictObject({
  maxOutput: z.int().min(1000).default(30_000).describe('Characters of a result that the model sees'),
  maxSpillMb: z.int().min(1).default(64).describe('How much of a longer result is kept in a file'),
  maxParallel: z.int().min(1).default(8).describe('Read-only calls that run together'),
})

export type ToolLimits = z.infer<typeof Config>

export function apply(ctx: Context, limits: ToolLimits): void {
  new Tools(ctx, limits)
}

declare module 'cordis' {
  interface Context {
    tools: Tools
  }
}

/** Gives a tool that is defined away from `ctx.tools.register` the types of its arguments. */
export function defineTool<Input extends z.ZodType>(tool: Tool<Input>): Tool<Input> {
  return tool
}

/** It never hands out a tool's body, so the pipeline is the only way to run one. */
export class Tools extends Registry<Tool> {
  private readonly kernel: Kernel = this.ctx.kernel
  private readonly described = new WeakMap<Tool, ToolSchema>()

  constructor(
    ctx: Context,
    private readonly limits: ToolLimits,
  ) {
    super(ctx, 'tools')
  }

  override register<Input extends z.ZodType>(tool: Tool<Input>): () => void {
    this.described.set(tool, schemaOf(tool))
    return super.register(tool)
  }

  schemas(): ToolSchema[] {
    const { described } = this
    return this.all().flatMap((tool) => described.get(tool) ?? [])
  }

  /** The schemas for a session's next request. */
  async schemasFor(session: SessionLog): Promise<ToolSchema[]> {
    const schemas: ToolSchema[] = []
    const profile = await profileInEffect(this.kernel, session)
    for (const tool of await this.allFor(session)) {
      const schema = hasTool(profile, tool.name) && this.described.get(tool)
      if (schema && (!tool.listed || (await tool.listed(session)))) schemas.push(schema)
    }
    return schemas
  }

  perform(calls: readonly OpenCall[], work: Work): Promise<void> {
    const { kernel, limits } = this
    const names = calls.map(({ name }) => name)
    const leased = names.flatMap((name) => this.newest(name) ?? [])
    const findTool = async (name: string): Promise<Tool> =>
      leased.find((tool) => tool.name === name) ?? this.findElsewhere(name, work.log)
    return this.lease(names, () => performCalls({ kernel, findTool, limits, ...work }, calls))
  }

  /** Among the session's own tools, and then among those that are registered only when a call names them. */
  private async findElsewhere(name: string, session: SessionLog): Promise<Tool> {
    const own = (await this.ownOf(session)).findLast((tool) => tool.name === name)
    if (own) return own
    for (const listener of this.kernel.listeners('tool/missing')) await listener(name, session)
    const tools = await this.allFor(session)
    const late = tools.find((tool) => tool.name === name)
    if (late) return late
    // Those that are listed only at times may be hundreds.
    const names = tools.flatMap((known) => (known.listed ? [] : known.name))
    throw new ToolError(UNKNOWN_TOOL, `There is no tool "${name}". Use one of: ${names.join(', ')}.`)
  }

  private async allFor(session: SessionLog): Promise<readonly Tool[]> {
    const own = await this.ownOf(session)
    if (own.length === 0) return this.all()
    const byName = new Map<string, Tool>()
    for (const tool of [...own, ...this.all()]) byName.set(tool.name, tool)
    return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1))
  }

  private async ownOf(session: SessionLog): Promise<Tool[]> {
    const tools: Tool[] = []
    for (const listener of this.kernel.listeners('tools/list')) tools.push(...(await listener(session)))
    for (const tool of tools) if (!this.described.has(tool)) this.described.set(tool, schemaOf(tool))
    return tools
  }
}
