import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { root } from '@cinch/core'
import { Folder, needs, Site } from '@cinch/core/testing'
import { build } from 'esbuild'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { SSHD, startSshd } from '../src/ssh/testing'
import { CANARY, holder, lifeline, link, siteWithRepository } from './bench'

const NOBODY = '65534'
/** Laid out as npm would install Cinch, and under /tmp, which commands see replaced. */
let prefix: Folder

beforeAll(async () => {
  prefix = new Folder(mkdtempSync('/tmp/cinch-prefix-'), {
    'node_modules/cinch/presets/coding.yml': 'plugins:\n  sandbox:\n  policy:\n',
    'node_modules/helper/run': '#!/bin/sh\necho helped',
  })
  chmodSync(prefix.join('node_modules/helper/run'), 0o755)
  link(join(root, 'node_modules'), prefix.join('node_modules/cinch/node_modules'))
  const plugin = (name: string) =>
    `${name}: () => import(${JSON.stringify(join(import.meta.dirname, '../src', name, name))})`
  const contents = `export const root = __dirname, version = '0', importBuiltin = (name) => sources[name]()
    export const parsedPresets = new Map(), sources = { ${plugin('sandbox')}, ${plugin('policy')} }`
  await build({
    entryPoints: [join(import.meta.dirname, 'child-host.ts')],
    outfile: prefix.join('node_modules/cinch/host.cjs'),
    bundle: true,
    platform: 'node',
    logLevel: 'error',
    external: ['@deepseek-ai/*', 'better-sqlite3', 'esbuild'],
    plugins: [{ name: 'builtins', setup: ({ onLoad }) => onLoad({ filter: /builtins\.ts$/ }, () => ({ contents })) }],
  })
})

afterAll(() => rmSync(prefix.path, { recursive: true }))

function startChild(site: Site, options: Record<string, string | undefined>, wrapper: string[] = []) {
  const host = [process.execPath, prefix.join('node_modules/cinch/host.cjs'), JSON.stringify(options)]
  const [program = '', ...args] = [...wrapper, ...host]
  const child = spawn(program, args, { cwd: site.workspace.path, env: site.env, stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}

/** Gives the site to an ordinary user, unless the tests run as one already. */
function handOver(site: Site): string | undefined {
  if (process.getuid?.() !== 0) return undefined
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, site.root.path])
  return NOBODY
}

for (const [backend, tier] of [
  ['bubblewrap', 'workspace-write'],
  ['bubblewrap', 'danger-full-access'],
  ['landlock', 'workspace-write'],
  ['none', 'workspace-write'],
]) {
  needs('bwrap', 'setsid')(`everything dies with a host that gets kill -9 (${backend}, ${tier})`, async () => {
    const site = new Site()
    const { ended } = lifeline(site)
    const script = `trap '' TERM HUP; ${['setsid', 'env -i', 'timeout 600'].map(holder).join('; ')}; echo up; sleep 600`
    const child = startChild(site, { backend, tier, script })
    expect(String(await once(child.stdout, 'data'))).toBe('up\n')
    child.kill('SIGKILL')
    await ended
  })
}

needs(
  'bwrap',
  'setsid',
  'ssh',
  SSHD,
)('a host leaves nothing on a remote, after kill -9 or its own end', async () => {
  const site = new Site()
  const sshd = await startSshd()
  Object.assign(site.env, sshd.env)
  const url = sshd.url(site.workspace.path)
  const { ended } = lifeline(site)
  const child = startChild(site, { url, script: `trap '' TERM HUP; ${holder('setsid')}; echo up; sleep 600` })
  expect(String(await once(child.stdout, 'data'))).toBe('up\n')
  child.kill('SIGKILL')
  await ended
  expect(await text(startChild(site, { url, script: 'echo done' }).stdout)).toBe('done\n')
})

needs('bwrap')(
  'a host that is installed under /tmp runs its helpers, and exits past a background process',
  async () => {
    const site = new Site()
    const { ended } = lifeline(site)
    const child = startChild(site, { script: `${holder()}; ${prefix.join('node_modules/helper/run')}` })
    expect(await text(child.stdout)).toBe('helped\n')
    await ended
  },
)

needs('bwrap', 'git')('an ordinary user can commit, and is confined', async () => {
  const site = siteWithRepository()
  site.userHome.write('.ssh/id', CANARY)
  const user = handOver(site)
  const script = `id -u; git add -A; git commit -q -m Inside; git log -1 --format=%s
    { cat ~/.ssh/id; touch ../outside .git/hooks/pre-commit; } 2>/dev/null`
  expect(await text(startChild(site, { user, script }).stdout)).toBe(`${user ?? process.getuid?.()}\nInside\n`)
  expect(JSON.parse(site.workspace.read('report.json'))).toMatchObject({ backend: 'bubblewrap', complete: true })
  expect([site.root.has('outside'), site.workspace.has('.git/hooks/pre-commit')]).toEqual([false, false])
})

needs('bwrap', 'git')('nothing runs while a locked folder keeps the sandbox from guarding what is in it', async () => {
  const site = siteWithRepository()
  const user = handOver(site)
  expect(await text(startChild(site, { user, script: 'chmod 0 .git && echo locked' }).stdout)).toBe('locked\n')
  const output = await text(startChild(site, { user, script: 'chmod 755 .git; touch .git/hooks/pre-commit' }).stdout)
  chmodSync(site.workspace.join('.git'), 0o755)
  expect(output).toContain('chmod u+rx')
  expect(site.workspace.has('.git/hooks/pre-commit')).toBe(false)
})

needs('bwrap')('a bubblewrap that cannot make namespaces gives way to Landlock, and the report says why', async () => {
  const site = new Site()
  const container = ['bwrap', '--dev-bind', '/', '/', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL']
  const child = startChild(site, { script: 'touch ../outside 2>/dev/null; echo ran' }, container)
  expect([await text(child.stdout), site.root.has('outside')]).toEqual(['ran\n', false])
  expect(JSON.parse(site.workspace.read('report.json'))).toMatchObject({
    backend: 'landlock',
    complete: false,
    gaps: expect.arrayContaining(['The network is open.']),
    fix: expect.stringMatching(/installed but cannot make a sandbox here \(bwrap: .+\).*AppArmor/),
  })
})
