import { existsSync } from 'node:fs'
import { defineConfig } from 'vitest/config'

// A limit that only a hang reaches: no test measures speed.
const limits = { testTimeout: 120_000, hookTimeout: 120_000 }

const main = {
  ...limits,
  name: 'main',
  include: ['{apps,packages}/*/{src,test}/**/*.test.ts', 'scripts/docs/*.test.ts'],
}

const overSsh = {
  ...limits,
  name: 'ssh',
  include: ['packages/tools/src/{files,search,shell}/*.test.ts'],
  // These two call no tool.
  exclude: ['**/shell/output.test.ts', '**/search/file-search.test.ts'],
  env: { TOOLS_OVER_SSH: '1' },
  // Loading Cinch anew for each file would take longer than its tests.
  isolate: false,
}

const needsSkip = !existsSync('/usr/sbin/sshd') && process.env.CI !== 'true'
if (needsSkip) console.warn("Skipped the tools' tests over SSH: they need sshd, which is not installed.")

export default defineConfig({
  test: {
    projects: (needsSkip ? [main] : [main, overSsh]).map((test) => ({ test })),
    maxWorkers: '100%',
    reporters: ['dot'],
  },
})
