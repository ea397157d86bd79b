import { defaultClientConditions, defineConfig } from 'vite'

export default defineConfig({
  resolve: {
    alias: { 'cinch/client': `${import.meta.dirname}/src/client.ts` },
    // A package's version for browsers may use the DOM, which the highlighter's worker lacks.
    conditions: ['worker', ...defaultClientConditions],
    dedupe: ['react', 'react-dom'],
  },
  oxc: { jsx: { runtime: 'automatic' } },
  worker: { format: 'es' },
  logLevel: 'warn',
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The oldest with `light-dark()`, which a user's theme.css may use too.
    target: ['chrome123', 'firefox120', 'safari17.5'],
    assetsInlineLimit: 0,
    // The large chunks are lazy, and a test holds the first load to its budget.
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    // React libraries start with "use client", which means something only to a server that renders.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
})
