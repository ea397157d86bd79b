/** The ralph loop, as a script like any that a user saves. */
export const RALPH = String.raw`// Give a task to a fresh agent, round after round, until a check command passes
const { text: task, check: command, agent: name, model } = args
const rounds = Number(args.rounds ?? 10)
const timeout = args.timeout && Number(args.timeout)
if (!task || typeof command !== 'string' || !command.trim() || !Number.isInteger(rounds) || rounds < 1) {
  throw { code: 'USAGE', message: 'Name the check first, then the task: /ralph --check "npm test" [--rounds 10] TASK' }
}

let failure
for (let round = 1; round <= rounds; round++) {
  phase('Round ' + round + '/' + rounds)
  const brief = [task, 'The work is done when this command exits with 0. Do not weaken what it checks:\n' + command]
  if (failure) brief.push('Earlier rounds have worked on these files, and the command has not passed. It gave:\n' + failure)
  await agent(brief.join('\n\n'), { agent: name, model, label: 'ralph-' + round }).catch((error) => {
    // Whatever it got done may be enough. An agent that could not start will not start next time either.
    if (error.code !== 'AGENT_FAILED') throw error
    log(error.message)
  })
  const { ok, output } = await check(command, { timeout }).catch((error) => {
    if (error.code !== 'OUTCOME_UNKNOWN') throw error
    log('The check was interrupted, so this round does not count as passed.')
    return { ok: false, output: 'No result: it was interrupted.' }
  })
  if (ok) return 'The check passed in round ' + round + ': ' + command
  failure = output
}
throw { code: 'CHECK_FAILED', message: failure + '\nThe check has not passed after round ' + rounds + ': ' + command }
`
