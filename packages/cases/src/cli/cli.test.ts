import { execFile } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { BIN, ON_A_TERMINAL, User } from '@cinch/cli/testing'
import { ARCHIVES, Fixture } from '@cinch/cli/testing/fixture'
import { calls, gitIn, needs, Site } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { verifyBundle } from '../evidence/bundle'
import { NODE, REPORTS } from '../testing'

const ESCAPE = '\x1b]0;canary\x07'

/** One script serves every role: only the repair has the tool to write, and each takes its own part of the report. */
function developer(files = NODE.files) {
  const report = { ...Object.assign({}, ...Object.values(REPORTS)), remediation_strategy: `Add.${ESCAPE}` }
  const user = new User(
    [calls('read', { file_path: 'sum.js' }), calls('write', NODE.fix), calls('report', report)],
    files,
  )
  for (const line of ['init -b main', 'add -A', 'commit -m Start']) gitIn(user.workspace.path, ...line.split(' '))
  return user
}

async function json(user, ...args) {
  const { stdout, stderr } = await user.cinch('cases', ...args, '--json')
  expect(stdout, stderr).not.toBe('')
  return JSON.parse(stdout)
}

/** Types the answers, one for each question, and resolves to the screen. */
function onTerminal(user, args, ...answers): Promise<string> {
  return new Promise((resolve) => {
    const line = [...ON_A_TERMINAL, process.execPath, BIN, 'cases', ...args]
    const child = execFile('python3', line, { cwd: user.workspace.path, env: user.env }, (_, screen) => resolve(screen))
    child.stdout.on('data', (text) => text.includes('[y/N]') && child.stdin.write(`${answers.shift()}\r`))
  })
}

async function whileServing(user, key, work) {
  const token = 'the-token-of-a-bot'
  Object.assign(user.env, { CINCH_APPROVAL_KEY: key, CINCH_TOKEN: token })
  const server = user.start(['serve', '--port', '0', '--no-open'])
  delete user.env.CINCH_APPROVAL_KEY
  await server.printed('Serving')
  const { url } = JSON.parse(user.home.read('server.json'))
  await work(url, { authorization: `Bearer ${token}`, 'content-type': 'application/json' })
  server.child.kill('SIGTERM')
  await server.done
}

it('takes a failing test to a release and a rollback, and lets only a person through', async () => {
  const user = developer()
  const opened = await user.cinch('cases', 'open', '--checks', '--title', `Sum${ESCAPE}`, '--ask', 'write')
  const [, id] = /Opened case (\S+)/.exec(opened.stderr) ?? expect.fail(opened.stderr)
  expect(opened.stdout).toContain(`Next: cinch cases approve ${id} --ask write\n`)
  expect(opened.stdout).toContain('Plan: Add.␛')
  expect(opened.stdout + opened.stderr).not.toContain('\x1b')

  const key = 'the-key-that-the-server-has'
  await whileServing(user, key, async (url, headers) => {
    const report = { source_type: 'log', repository_ref: user.workspace.path, raw_content: 'Something is off.' }
    await fetch(`${url}/api/v1/cases`, { method: 'POST', headers, body: JSON.stringify(report) })
  })
  const [{ observation_id }] = await json(user, 'pending', 'list')
  expect(await json(user, 'pending', 'drop', observation_id)).toEqual({ observation_id })
  const piped = user.start(['cases', 'approve', id], 'y\n').done
  user.env.CINCH_APPROVAL_KEY = 'a-key-of-my-own-choosing'
  expect((await user.cinch('cases', 'approve', id)).stderr).toContain("not the server's approval key")
  expect(await piped).toMatchObject({ code: 1, stderr: expect.stringContaining('needs a person') })
  delete user.env.CINCH_APPROVAL_KEY

  const screen = await onTerminal(user, ['approve', id.slice(5, 10), '--ask', 'write'], 'y', 'y')
  expect(screen).toMatch(
    /Plan: Add.*Approve this plan.*repair asks to run write.*a \+ b.*Checks after: .* exited with 0/s,
  )
  expect(screen).not.toContain(ESCAPE)

  user.env.CINCH_APPROVAL_KEY = key
  const { release } = await json(user, 'approve', id)
  expect(gitIn(user.workspace.path, 'show', `${release.branch}:sum.js`)).toContain('a + b')
  const { rollback } = await json(user, 'rollback', id)
  expect(gitIn(user.workspace.path, 'show', `${rollback.branch}:sum.js`)).toContain('a - b')

  const [entry] = await json(user, 'knowledge', 'list')
  expect(await json(user, 'knowledge', 'verify', entry.knowledge_id)).toMatchObject({ status: 'verified' })
  expect(await user.cinch('cases', 'verify', id)).toMatchObject({ code: 0 })
})

it('leaves an interrupted case to be resumed', async () => {
  const test = `setTimeout(() => { ${NODE.files['sum.test.js']} }, 300)`
  const user = developer({ ...NODE.files, 'sum.test.js': test })
  const opening = user.start(['cases', 'open'], 'The sum is wrong.\r\n')
  await opening.printed('checks before')
  opening.child.kill('SIGINT')
  const { code, stderr } = await opening.done

  expect(code).toBe(130)
  expect(await json(user, 'resume', /cases resume ([\w-]+)/.exec(stderr)[1])).toMatchObject({ status: 'PLAN_APPROVAL' })
  expect((await user.cinch('__complete', 'fish', 'cinch cases show ')).stdout).toContain('The sum is wrong.')
})

it('plays the demo, whose bundle verifies offline until it is changed', async () => {
  const user = new User()
  user.env.TMPDIR = user.workspace.path
  const { code, stderr } = await user.cinch('demo', 'case')
  expect(stderr).toMatch(
    /scripted.*exited with 1.*answered by the demo.*exited with 0.*answered by the demo.*RELEASED/s,
  )
  expect(code).toBe(0)

  const [, bundle] = /cinch cases verify (\S+)/.exec(stderr)
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace('the demo', 'somebody'))
  expect(await user.cinch('cases', 'verify', bundle)).toMatchObject({ code: 1 })
})

for (const archive of ARCHIVES) {
  needs('bwrap')(`verifies and rolls back the case of ${archive}, and refuses a newer bundle`, async () => {
    const { root } = new Site()
    const fixture = Fixture.open(archive, root.path)
    const bundle = root.read('bundle.jsonl')
    const { session: id } = JSON.parse(bundle.split('\n')[0])

    await fixture.cinch('cases', 'verify', '../bundle.jsonl')
    expect(JSON.parse(await fixture.cinch('cases', 'rollback', id, '--json')).status).toBe('ROLLED_BACK')
    await fixture.cinch('cases', 'verify', id)

    const damaged = fc.asyncProperty(fc.noBias(fc.nat(bundle.length - 1)), async (at) => {
      const file = root.write('damaged.jsonl', `${bundle.slice(0, at)}~${bundle.slice(at + 1)}`)
      expect((await verifyBundle(file)).ok).toBe(bundle[at] === '~')
    })
    await fc.assert(damaged, { seed: 1, numRuns: 25 })

    const newer = bundle.replace('"version":1', '"version":99')
    await expect(verifyBundle(root.write('newer.jsonl', newer))).rejects.toThrow(/format 99.*Upgrade Cinch/)
    expect(root.read('newer.jsonl')).toBe(newer)
  })
}
