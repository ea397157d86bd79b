const TROUBLE = /\b(not ok|fail(ed|ure)?|fatal|panic(ked)?|\w*(error|exception))\b|[✖✗]|错误|失败/i
const ALL_WELL = /^(ok\b|[✔✓])|\b0 (fail|error)|\b(fail(ed)?|error):? 0\b/i
const TALLY = /\b[1-9]\d* (tests? )?(pass|fail|error|warning|problem)|\b(pass|fail)(ed|ures)?:? [1-9]/i
const WORD = /[\p{L}\p{N}]/u

/** The line that says most of a command's output: a failure's first complaint, a closing tally, or else the last. */
export function tellingLine(output: string, hasFailed: boolean): string {
  const lines = output
    .split('\n')
    .map((line) => line.trim().slice(0, 300))
    .filter((line) => WORD.test(line))
  const complaint = hasFailed && lines.find((line) => TROUBLE.test(line) && !ALL_WELL.test(line))
  return complaint || (lines.slice(-10).findLast((line) => TALLY.test(line)) ?? lines.at(-1) ?? '')
}
