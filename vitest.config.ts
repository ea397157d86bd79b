import { defineConfig } from 'vitest/config'

/** These measure their own process's memory, or set what a module reads as it loads. */
const ALONE = [
  'packages/core/src/loader/reload.test.ts',
  'packages/tools/src/shell/bash.test.ts',
  'apps/cli/src/chat/render/render.test.ts',
]

export default defineConfig({
  test: {
    maxWorkers: '100%',
    reporters: ['dot'],
    restoreMocks: true,
    // A limit that only a hang reaches: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'alone', include: ALONE } },
      // Every test boots a host of its own, so files can share a process, its loaded code and its browser.
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['{apps,packages}/*/{src,test}/**/*.test.ts'],
          exclude: ALONE,
          isolate: false,
        },
      },
    ],
  },
})
