import { userInfo } from 'node:os'
import { confirm, withHost } from '@cinch/cli'
import { CinchError } from '@cinch/core'
import type {} from '@cinch/webserver'

/** Only then has a person seen what was printed, and can answer. */
export const isOnTerminal: boolean = [process.stdin, process.stderr].every(({ isTTY }) => isTTY)

/** Resolves to how a person vouched for it, as an approver's name. Enter alone means no. */
export async function needPerson(question: string): Promise<string> {
  if (isOnTerminal && !(await confirm(question, false))) throw new CinchError('DECLINED', 'Nothing was decided.')
  if (!isOnTerminal) await checkKey()
  return `${userInfo().username} (${isOnTerminal ? 'at a terminal' : 'with the approval key'})`
}

async function checkKey(): Promise<void> {
  const { CINCH_APPROVAL_KEY: key = '', ...env } = process.env
  if (!key.trim()) throw refusal('This needs a person. Run it on a terminal, or set CINCH_APPROVAL_KEY.')
  await withHost({ env, defaults: { access: true }, only: ['store', 'access'] }, async ({ ctx }) => {
    if (await ctx.kernel.need('access').keys.isSharedApprovalKey(key.trim())) return
    throw refusal("CINCH_APPROVAL_KEY is not the server's approval key. Run this on a terminal, or use that key.")
  })
}

function refusal(message: string): CinchError {
  return new CinchError('FORBIDDEN', message)
}
