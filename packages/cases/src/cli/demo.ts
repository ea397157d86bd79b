import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { note, withHost } from '@cinch/cli'
import { CinchError, type Host, root } from '@cinch/core'
import type { Stage } from '../case/transitions'
import type { Case } from '../case/types'
import { git } from '../git'
import { AS_CINCH } from '../release/objects'
import { askAtGate } from './actions'
import { respond } from './demo-script'
import { CASE_ROWS } from './desk'
import { verify, writeBundle } from './evidence'
import { carryOn, interruptibly } from './follow'
import { failureIn, submit } from './open'
import { isOnTerminal, needPerson } from './person'

/** Only the model is scripted. The demo has its own data folder, so it neither reads nor changes the user's. */
export async function demo(): Promise<void> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'cinch-demo-case-')))
  const [cwd, bundle] = [join(scratch, 'project'), join(scratch, 'evidence.jsonl')]
  const home = mkdtempSync(join(tmpdir(), 'cinch-demo-data-'))
  const { HOME, LANG, PATH } = process.env
  const env = { HOME, LANG, PATH: [dirname(process.execPath), PATH].join(delimiter) }
  // The checks are known, so they may run on a machine whose sandbox is incomplete too.
  const choices = { model: 'replay/demo', allow: ['bash(npm test)'], plugins: { replay: { config: { respond } } } }

  note("Demo: the model's replies are scripted. The checks, the gates, the commit and the evidence are real.", 'yellow')
  try {
    await makeRepository(cwd)
    const { release, chain_anchor: anchor } = await withHost(
      { ...choices, defaults: CASE_ROWS, cwd, home, env, watch: false },
      async (host) => {
        const failure = await failureIn(host, cwd)
        return interruptibly('`cinch demo case` starts afresh.', () => play(host, failure, bundle))
      },
    )
    await verify(bundle, { anchor })
    note(`\nThe fix: git -C ${cwd} show ${release?.branch}\nIts evidence: cinch cases verify ${bundle}`)
    note('For a real case: cinch login, then cinch cases open --checks in your repository.')
  } finally {
    rmSync(home, { recursive: true, force: true })
  }
}

async function makeRepository(cwd: string): Promise<void> {
  cpSync(join(root, 'demo/project'), cwd, { recursive: true })
  const env = { ...AS_CINCH, GIT_CONFIG_GLOBAL: '/dev/null' }
  for (const line of ['init --initial-branch main', 'add --all', 'commit --message Start'])
    await git(cwd, line.split(' '), { env })
}

async function play(host: Host, failure: string | undefined, bundle: string): Promise<Case> {
  const { cwd } = host.ctx.host
  const report = { source_type: 'self_test', title: 'An uneven bill loses a cent', repository_ref: cwd }
  const { case_id: id } = await submit(host, { ...report, raw_content: failure })
  const pass = async (): Promise<Case> => {
    note('')
    return carryOn(host, id, await askAtGate(host, id, 'approve', {}, isOnTerminal ? needPerson : answerForDemo))
  }
  expect('PLAN_APPROVAL', await carryOn(host, id))
  expect('RELEASE_APPROVAL', await pass())
  const released = expect('RELEASED', await pass())
  await writeBundle(host, id, bundle)
  return released
}

async function answerForDemo(question: string): Promise<string> {
  note(`${question} Yes: answered by the demo, since there is no terminal. A real case needs a person.`, 'yellow')
  return 'the demo'
}

function expect(stage: Stage, reached: Case): Case {
  if (reached.status === stage) return reached
  throw new CinchError('DEMO_FAILED', `The case stopped in ${reached.status}. ${reached.reason} Run \`cinch doctor\`.`)
}
