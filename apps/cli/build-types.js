// Builds the declarations in dist. TypeScript 7 writes one for each source and tsup only joins them, which is several
// times quicker than tsup's own compiler. tsup cannot run on 7.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'tsup'

const root = join(import.meta.dirname, '../..')
const dist = join(root, 'dist')
const pieces = join(import.meta.dirname, '.types')

function rewrite(folder, change, destination = (name) => join(folder, name)) {
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
    writeFileSync(destination(name), change(readFileSync(join(folder, name), 'utf8')))
  }
}

rmSync(pieces, { recursive: true, force: true })
execFileSync(join(root, 'node_modules/.bin/tsc'), ['-p', 'tsconfig.types.json'], { stdio: 'inherit' })
rewrite(pieces, (text) => text.replace(/^import '.+\.css';$/gm, '').replace(/(['"])@cinch\/core\1/g, "'cinch'"))

await build({
  config: false,
  entry: {
    index: `${pieces}/apps/cli/src/public-types.d.ts`,
    testing: `${pieces}/packages/core/src/testing/kit.d.ts`,
    // `cinch/client` is only types, since the page provides the values.
    client: `${pieces}/apps/web/src/client.d.ts`,
  },
  outDir: dist,
  format: 'esm',
  external: ['cinch', 'cordis', 'react', 'zod'],
  dts: { only: true, compilerOptions: { paths: { '@cinch/*': [`${pieces}/packages/*/src/index.d.ts`] } } },
  silent: true,
})
rmSync(pieces, { recursive: true })

// Cordis's declarations import each other with no extension, so a project on NodeNext would see none of them.
rewrite(dist, (text) => text.replace(/(['"])cordis\1/g, "'./cordis-index.js'"))
rewrite(
  join(root, 'node_modules/cordis/lib'),
  (text) => text.replace(/['"]\.(?:\/(\w+))?['"]/g, (_, name = 'index') => `'./cordis-${name}.js'`),
  (name) => join(dist, `cordis-${name}`),
)
