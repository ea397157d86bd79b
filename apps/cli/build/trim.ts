// Work that a library does at every start, and that the command can do without. The versions are pinned, and the
// build fails when a text that is replaced here has gone.
import { readFileSync } from 'node:fs'
import type { Options } from 'tsup'

export type Plugin = NonNullable<Options['esbuildPlugins']>[number]

type Edit = [from: string | RegExp, to: string]

const LAZY_ASSERT: Edit = ["require('node:assert')", '(ok, message) => ok || $&(ok, message)']

const EDITS: Record<string, Edit[]> = {
  'cordis/lib/index.js': [
    // It names each closure as it is made, and records two stack traces for each effect.
    [/var __name = .*/g, 'function __name(target) { return target }'],
    ['new Error()', "{ stack: '' }"],
    // It records another at each use of a service, in case there is none. Here that waits until it is thrown.
    [/new Error\((`cannot get property .*`)\)/g, '{ __proto__: Error.prototype, message: $1 }'],
    ['function enhanceError(error) {', '$& Error.captureStackTrace(error, enhanceError);'],
    // Each row that starts looks at every service, through two proxies each.
    [
      /for \(const key of Reflect.ownKeys\(this.ctx.reflect.store\)\) \{\n.*/g,
      'for (const impl of [...this.provisions].filter((own) => this.ctx.reflect.store[own.isolate] === own)) {',
    ],
  ],
  // Zod compiles a parser for each schema on first use, which costs more than a short run's parsing.
  'zod/v4/core/schemas.js': [['const jit = !core.globalConfig.jitless', 'const jit = false']],
  // The translations are large, and Cinch's messages are in English.
  'zod/v4/locales/index.js': [[/^export \{ default as (?!en ).*/gm, '']],
  // Plain HTTP/1.1 needs none of Node's `assert`, `http` and `http2`.
  'undici/lib/core/connect.js': [LAZY_ASSERT],
  'undici/lib/core/request.js': [LAZY_ASSERT],
  'undici/lib/core/util.js': [
    LAZY_ASSERT,
    ["const { IncomingMessage } = require('node:http')", ''],
    ['=== IncomingMessage', "=== require('node:http').IncomingMessage"],
  ],
  'undici/lib/dispatcher/client-h1.js': [LAZY_ASSERT],
  'undici/lib/dispatcher/client.js': [
    LAZY_ASSERT,
    ["require('node:http')", '{ maxHeaderSize: 16384 }'],
    ["require('./client-h2.js')", '(...args) => $&(...args)'],
  ],
}

function edited(file: string, edits: Edit[]): string {
  return edits.reduce(
    (code, [from, to]) => {
      const result = code.replaceAll(from, to)
      if (result === code) throw new Error(`${file} no longer holds ${from}. Bring build/trim.ts up to date.`)
      return result
    },
    readFileSync(file, 'utf8'),
  )
}

export const trimLibraries: Plugin = {
  name: 'trim-libraries',
  setup(build) {
    for (const [file, edits] of Object.entries(EDITS)) {
      build.onLoad({ filter: new RegExp(`/node_modules/${file}$`) }, ({ path }) => ({ contents: edited(path, edits) }))
    }
  },
}
