import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { settings } from '@cinch/core'
import { note, say } from '../../terminal'
import { requireFree } from './folder'

const pluginSource = (tool: string): string => `import { type Context, z } from 'cinch'

export const inject = ['tools']
export const Config = z.object({ greeting: z.string().default('Hello') })

export function apply(ctx: Context, config: z.infer<typeof Config>) {
  ctx.tools.register({
    name: '${tool}',
    description: 'Greet a person by name.',
    input: z.object({ person: z.string() }),
    // What a call touches: \`reads\` and \`writes\` list paths, and there are \`exec\` and \`net\`.
    access: () => ({}),
    run: ({ person }) => \`\${config.greeting}, \${person}!\`,
  })
}
`

const testSource = (tool: string): string => `import assert from 'node:assert/strict'
import { afterEach, test } from 'node:test'
import { calls, cleanUp, scriptedModel, startHost } from 'cinch/testing'
import * as plugin from './index'

afterEach(cleanUp)

test('greets the person', async () => {
  const model = scriptedModel([calls('${tool}', { person: 'Ada' })])
  const host = await startHost({ model, plugins: { mine: { use: plugin } } })

  await host.run('Greet Ada.')

  assert.deepEqual(model.lastRequest.toolResults, ['Hello, Ada!'])
})
`

const clientSource = (name: string, tool: string): string => `import { type Context, Notice } from 'cinch/client'

export const inject = ['slots']

export function apply(ctx: Context) {
  ctx.slots.register('sidebar', { id: '${name}-hello', component: () => <p className="muted">Hello from ${name}</p> })
  ctx.slots.register('conversation', {
    id: '${tool}',
    tool: '${tool}',
    component: ({ result }) => <Notice tone="success">{result?.data.text ?? '…'}</Notice>,
  })
}
`

export function create(name: string, { project, client }: { project?: boolean; client?: boolean }): void {
  const plugins = settings.pluginsFolder({ project })
  requireFree(plugins, name)
  const folder = join(plugins, name)
  // With a suffix, so that a plugin named after a built-in tool does not replace that tool with a greeting.
  const tool = `${name.slice(0, 58).replaceAll('-', '_')}_greet`
  mkdirSync(folder)
  const files: Record<string, string> = { 'index.ts': pluginSource(tool), 'index.test.ts': testSource(tool) }
  if (client) files['client.tsx'] = clientSource(name, tool)
  for (const [file, source] of Object.entries(files)) {
    writeFileSync(join(folder, file), source)
    say(join(folder, file))
  }
  const live = project ? 'It takes effect after `cinch trust`' : 'It is live, and each save reloads it'
  note(`${live}. Run its test with: cinch plugin test ${name}`)
}
