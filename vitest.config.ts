import { existsSync } from 'node:fs'
import { defineConfig } from 'vitest/config'

const hasSshd = existsSync('/usr/sbin/sshd')
if (!hasSshd) console.warn("Skipped the tools' tests over SSH: they need sshd, which is not installed.")

const overSsh = {
  name: 'ssh',
  include: ['packages/tools/src/{files,search,shell}/*.test.ts'],
  // These use no workspace of the kit's.
  exclude: ['**/shell/output.test.ts', '**/search/file-search.test.ts'],
  env: { TOOLS_OVER_SSH: '1' },
}

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'main', include: ['{apps,packages}/*/{src,test}/**/*.test.ts'] } },
      ...(hasSshd || process.env.CI === 'true' ? [{ extends: true as const, test: overSsh }] : []),
    ],
    maxWorkers: '100%',
    reporters: ['dot'],
    // A limit that only a hang reaches: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
