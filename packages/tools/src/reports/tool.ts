import { runInNewContext } from 'node:vm'
import { CinchError, count, defineTool, type Json, messageOf, type Tool, ToolError, z } from '@cinch/core'
import type { ValidateFunction } from 'ajv'

export type Schema = Record<string, Json | undefined>

const MAX_SCHEMA_LENGTH = 20_000
const MAX_REPORT_LENGTH = 100_000
const MAX_PROBLEMS = 10
/** A `pattern` can backtrack for ever, and it runs on the host's own thread. */
const VALIDATION_MS = 1000

const made = new WeakMap<Schema, Tool>()

export async function reportTool(schema: Schema): Promise<Tool> {
  const tool = made.get(schema) ?? toolFor(schema, await compile(schema))
  made.set(schema, tool)
  return tool
}

async function compile({ $schema, $async, ...schema }: Schema): Promise<ValidateFunction> {
  const { Ajv2020 } = await import('ajv/dist/2020.js')
  try {
    if (JSON.stringify(schema).length > MAX_SCHEMA_LENGTH)
      throw new Error(`it is over ${count(MAX_SCHEMA_LENGTH, 'character')}`)
    return new Ajv2020({ allErrors: true, validateFormats: false, logger: false }).compile(schema)
  } catch (error) {
    throw new CinchError('BAD_SCHEMA', `This JSON Schema cannot be used: ${messageOf(error)}. Correct it.`)
  }
}

function toolFor(schema: Schema, validate: ValidateFunction): Tool {
  // A tool's arguments are an object, so any other value travels inside one.
  const isObject = schema.type === 'object'
  const { $defs, definitions, $schema, ...value } = schema
  return defineTool({
    name: 'report',
    description: 'Hand in your result. Call it once, when the work is done: it ends your turn.',
    input: z.record(z.string(), z.json()),
    parameters: isObject ? schema : { type: 'object', properties: { value }, required: ['value'], $defs, definitions },
    access: () => ({ session: true }),
    summary: () => '',
    run(args) {
      const value = isObject ? args : args.value
      const problems = value === undefined ? ['`value` is missing'] : problemsIn(value, validate)
      if (value !== undefined && problems.length === 0)
        return { text: 'Accepted.', events: [{ type: 'report/accepted', data: { value } }] }
      throw new ToolError('BAD_REPORT', `It does not fit. Correct it and call report again.\n${problems.join('\n')}`)
    },
  })
}

function problemsIn(value: Json, validate: ValidateFunction): string[] {
  if (JSON.stringify(value).length > MAX_REPORT_LENGTH) return [`It is over ${count(MAX_REPORT_LENGTH, 'character')}`]
  runInNewContext('validate(value)', { validate, value }, { timeout: VALIDATION_MS })
  return (validate.errors ?? [])
    .slice(0, MAX_PROBLEMS)
    .map(({ instancePath, message, params }) => `${instancePath || 'It'} ${message} ${JSON.stringify(params)}`)
}
