import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{apps,packages}/*/{src,test}/**/*.test.ts'],
    maxWorkers: '100%',
    reporters: ['dot'],
    // A limit that only a hang reaches: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
