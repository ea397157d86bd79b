// A host in a process of its own, for tests that kill it or change its user. It prints its report and its
// command's output, and then returns without closing.
import { startHost } from '@cinch/core'

async function main({ script, user, backend, tier, url }: Record<string, string>): Promise<void> {
  const { ctx } = await startHost({
    plugins: { sandbox: { config: { backend } }, policy: { config: { sandbox: tier } } },
  })
  if (user) {
    process.setgid?.(Number(user))
    process.setuid?.(Number(user))
  }
  const { fs, spawn } = await ctx.sandbox.open('one', ctx.policy.boundary({ cwd: url ?? ctx.host.cwd }))
  await fs.write('report.json', JSON.stringify(await ctx.sandbox.report()))
  const command = await spawn(['bash', '-c', `${script}`])
  for await (const chunk of command.output) process.stdout.write(chunk)
}

void main(JSON.parse(`${process.argv[2]}`)).catch((error: Error) => console.log(error.message))
