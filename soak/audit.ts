import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { answerTo } from './model'
import type { StoredSession } from './plugins/probe'
import type { Run } from './run'
import type { Site } from './site'

/** What the logs say became of one prompt. */
interface Fate {
  stored: number
  answers: number
  endings: string[]
  /** How its command ended: `ok`, or an error's code. */
  command?: string
}

/** Holds the logs and the workspace to what the clients were told. */
export function audit(run: Run, { folders }: Site, sessions: StoredSession[]): void {
  const fates = new Map<string, Fate>()
  for (const session of sessions) {
    if (session.problem) run.fail('chain', `${session.id}: ${session.problem}`)
    readFates(session, fates)
  }
  run.count('Chains checked', sessions.length)
  for (const job of run.acknowledged) {
    run.count(`Prompts acknowledged to ${job.split('-')[1]} clients`)
    if (!fates.has(job)) run.fail('lost', job)
  }

  const effects = new Map<string, number>()
  for (const job of folders.flatMap((folder) => readFileSync(join(folder, 'ledger'), 'utf8').split('\n'))) {
    effects.set(job, (effects.get(job) ?? 0) + 1)
  }
  for (const [job, fate] of fates) {
    const isAnsweredOnce = fate.stored === 1 && fate.answers === 1 && fate.endings.join() === 'done'
    if (!isAnsweredOnce) run.fail('answered once', `${job}: ${JSON.stringify(fate)}`)
    const times = effects.get(job) ?? 0
    if (times > 1 || (times === 0 && fate.command === 'ok')) run.fail('side effect', `${job} ran ${times} times`)
    if (fate.command) run.count(`Commands that ended ${fate.command}`)
  }
}

function readFates({ events }: StoredSession, fates: Map<string, Fate>): void {
  const inputs = new Map<number, string>()
  let [job, command] = ['', '']
  for (const { seq, type, data } of events) {
    if (type === 'input/queued') {
      inputs.set(seq, data.text)
      const fate = fates.get(data.text) ?? { stored: 0, answers: 0, endings: [] }
      fates.set(data.text, { ...fate, stored: fate.stored + 1 })
    }
    if (type === 'turn/start') job = inputs.get(data.input) ?? ''
    const fate = fates.get(job)
    if (!fate) continue
    if (type === 'tool/call' && data.name === 'bash') command = data.id
    if (type === 'tool/result' && data.id === command) fate.command = data.error ?? 'ok'
    if (type === 'model/reply' && data.parts.some((part) => 'text' in part && part.text === answerTo(job)))
      fate.answers++
    if (type === 'turn/end') fate.endings.push(data.message ?? data.outcome)
  }
}
