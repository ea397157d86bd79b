import { type Context, z } from '@cinch/core'
import { ErrorBody } from '../http/errors'
import { pathsOf } from '../http/paths'
import type { Credential, Route } from '../http/types'

export const inject = ['http']

export function apply(ctx: Context): void {
  const { http, host } = ctx
  http.route({
    method: 'GET',
    path: 'openapi.json',
    credential: 'token',
    summary: 'This description',
    replies: { 200: { description: 'An OpenAPI 3.1 document', schema: z.looseObject({}) } },
    handle: () => ({ body: new Description().of(http.routes(), host.version) }),
  })
}

type Described = Omit<Route, 'handle'>
type JsonSchema = z.core.JSONSchema.BaseSchema

const PARAMETER = /:(\w+)(?:\{[^/]*\})?\??/g
const ERROR = { 'application/json': { schema: { $ref: '#/components/schemas/Error' } } }

const SCHEMES = {
  bearer: { type: 'http', scheme: 'bearer' },
  gatewayToken: { type: 'apiKey', in: 'header', name: 'X-Gateway-Token' },
  approvalKey: { type: 'apiKey', in: 'header', name: 'X-Approval-Key' },
}

function camelCase(words: string): string {
  return words.replace(/\W+(\w?)/g, (_, first) => first.toUpperCase())
}

function securityOf(credential: Credential): object[] {
  const key = credential === 'token' ? {} : { approvalKey: [] }
  return credential === 'none' ? [] : ['bearer', 'gatewayToken'].map((token) => ({ [token]: [], ...key }))
}

function errorsOf({ credential, method }: Described): [number, string][] {
  const errors: [number, string, boolean][] = [
    [400, 'The request is malformed', true],
    [401, 'The token is missing or wrong', credential !== 'none'],
    [403, 'The caller may not do this', true],
    [413, 'The body is too large', method !== 'GET'],
    [429, 'A limit is reached. See Retry-After', true],
    [503, 'The server is stopping, or cannot store anything', true],
  ]
  return errors.filter(([, , applies]) => applies).map(([status, description]) => [status, description])
}

class Description {
  readonly #schemas: Record<string, JsonSchema> = {}

  of(routes: Described[], version: string): object {
    this.#schemas.Error = this.#schema(ErrorBody, 'output')
    const paths: Record<string, object> = {}
    for (const route of routes) {
      for (const path of pathsOf(route)) {
        const template = path.replace(PARAMETER, '{$1}')
        paths[template] = { ...paths[template], [route.method.toLowerCase()]: this.#operation(route, path) }
      }
    }
    const components = { schemas: this.#schemas, securitySchemes: SCHEMES }
    return { openapi: '3.1.0', info: { title: 'Cinch', version }, servers: [{ url: '/' }], paths, components }
  }

  #operation(route: Described, path: string): object {
    const { method, summary, credential, body, replies = { 200: { description: 'Done' } } } = route
    const inPath = [...path.matchAll(PARAMETER)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
    }))
    const answers = Object.entries(replies).map(([status, { description, schema, mediaType }]) => {
      const content = { [mediaType ?? 'application/json']: { schema: schema && this.#schema(schema, 'output') } }
      return [status, { description, content: schema || mediaType ? content : undefined }]
    })
    const errors = errorsOf(route).map(([status, description]) => [status, { description, content: ERROR }])
    return {
      operationId: path === pathsOf(route)[0] ? camelCase(`${method.toLowerCase()} ${route.path}`) : undefined,
      summary,
      description: credential === 'admin' ? 'For admins only.' : undefined,
      security: securityOf(credential),
      parameters: [...inPath, ...this.#parameters('query', route.query), ...this.#parameters('header', route.headers)],
      requestBody: body && {
        required: !body.safeParse({}).success,
        content: { 'application/json': { schema: this.#schema(body, 'input') } },
      },
      responses: Object.fromEntries([...errors, ...answers]),
    }
  }

  #parameters(place: string, fields: z.ZodType | undefined): object[] {
    const { properties = {}, required = [] } = fields ? this.#schema(fields, 'input') : {}
    return Object.entries(properties).map(([name, schema]) => ({
      name,
      in: place,
      required: required.includes(name),
      schema,
    }))
  }

  /** A recursive schema refers to its own root, so it needs a place of its own in the document. */
  #schema(type: z.ZodType, io: 'input' | 'output'): JsonSchema {
    const { $schema, ...schema } = z.toJSONSchema(type, { io, unrepresentable: 'any' })
    const name = `Schema${Object.keys(this.#schemas).length}`
    const text = JSON.stringify(schema)
    if (!text.includes('"$ref":"#')) return schema
    const moved: JsonSchema = JSON.parse(text.replaceAll('"$ref":"#', `"$ref":"#/components/schemas/${name}`))
    this.#schemas[name] = moved
    return moved
  }
}
