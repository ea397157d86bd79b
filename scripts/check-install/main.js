// Installs the last commit as a stranger would, from a tarball and from a git URL, and uses it.
// Usage: node scripts/check-install/main.js [NODE...], with the path of each Node to try. The default is this one.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { checkout, Installer } from './installer.js'
import { uses } from './uses.js'

async function step(name, work) {
  const start = performance.now()
  const result = await work().catch((error) => Promise.reject(new Error(`${name}: ${error.message}`)))
  console.log(`ok  ${name} (${Math.round((performance.now() - start) / 1000)} s)`)
  return result
}

async function tryRoute(installer, route, args) {
  const name = `Node ${installer.version}, ${route}`
  const user = await step(`${name}: install`, () => installer.install(route, args))
  for (const [title, use] of Object.entries(uses)) await step(`${name}: ${title}`, () => use(user))
}

async function tryRoutes(installer, tarball) {
  await tryRoute(installer, 'tarball', [tarball])
  await tryRoute(installer, 'git', ['--allow-git=root', '--install-links', `git+${pathToFileURL(checkout)}`])
}

function fail(error) {
  console.error(`FAILED  ${error.message}`)
  process.exitCode = 1
}

const nodes = process.argv.length > 2 ? process.argv.slice(2) : [process.execPath]
const scratch = mkdtempSync(join(tmpdir(), 'cinch-install-'))
try {
  const installers = await Promise.all(nodes.map((node) => Installer.on(node, mkdtempSync(join(scratch, 'node-')))))
  const tarball = await step('npm pack in a fresh clone', () => installers[0].pack())
  await Promise.all(installers.map((installer) => tryRoutes(installer, tarball).catch(fail)))
} catch (error) {
  fail(error)
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
