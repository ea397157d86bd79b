#!/usr/bin/env node
// Runs the bundle from V8's code cache, which saves compiling it at every start. CommonJS, because Node's ES module
// loader alone costs several milliseconds.
const fs = require('node:fs')
const { createRequire } = require('node:module')
const path = require('node:path')
const { Script } = require('node:vm')

const bundle = path.join(__dirname, '../../../dist/cli.cjs')
if (!fs.existsSync(bundle)) {
  console.error('cinch is not built. Run `npm run build` in its folder.')
  process.exit(1)
}

// V8 refuses a cache that was made under other flags, and that includes Node's cache of its own modules.
for (const name of ['crypto', 'net', 'os', 'timers/promises']) require(`node:${name}`)
const { setFlagsFromString } = require('node:v8')
// The HTTP client would set it later.
setFlagsFromString('--liftoff-only')
// The young heap is large enough once the rows are mounted. Growing further would cost tens of megabytes.
const growYoungHeap = (factor) => setFlagsFromString(`--semi-space-growth-factor=${factor}`)
setImmediate(growYoungHeap, 1)
// Node 20 optimises a function so early that, with many sessions, compiling takes as much CPU as all their work.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1000000')

const home = process.env.CINCH_HOME || path.join(require('node:os').homedir(), '.cinch')
// A cache holds the functions that have run. Each server has its own, so that `run` never loads a server's code.
const named = (process.argv[2] ?? 'chat').replace(/^(-c|--(?!help|version).+)$/, 'chat')
const command = ['acp', 'serve', 'chat'].includes(named) ? named : 'run'
const cacheFile = path.join(home, 'cache', `${command}-${process.version}.bin`)
// V8 checks only the length of the source, so the cache starts with a stamp of the very file that it was made from.
const { ino, size, ctimeMs } = fs.statSync(bundle)
const stamp = Buffer.from(`${bundle} ${ino} ${size} ${ctimeMs}\n`)

function readCache() {
  try {
    const cache = path.isAbsolute(home) && fs.readFileSync(cacheFile)
    return cache.subarray(0, stamp.length).equals(stamp) ? cache.subarray(stamp.length) : undefined
  } catch {
    return undefined
  }
}

function saveCache() {
  const draft = `${cacheFile}.${process.pid}`
  // The flags must be those of the start that will read it.
  growYoungHeap(2)
  try {
    fs.mkdirSync(path.dirname(cacheFile), { recursive: true, mode: 0o700 })
    fs.writeFileSync(draft, Buffer.concat([stamp, script.createCachedData()]), { flush: true })
    fs.renameSync(draft, cacheFile)
  } catch {
    // Without a cache, the next start is only slower.
    fs.rm(draft, () => {})
  }
}

// Node takes milliseconds to load each of these, and none is needed before the first request.
const LAZY = /^node:(child_process|fs\/promises|readline|stream\/(consumers|promises))$/
const bundleRequire = createRequire(bundle)
const lazyRequire = (id) =>
  LAZY.test(id) ? new Proxy({}, { get: (_, key) => bundleRequire(id)[key] }) : bundleRequire(id)

const script = new Script(fs.readFileSync(bundle, 'latin1'), { filename: bundle, cachedData: readCache() })
if (script.cachedDataRejected !== false && path.isAbsolute(home) && named === command) {
  process.on('exit', (code) => code === 0 && saveCache())
}
script.runInThisContext()(lazyRequire, bundle, path.dirname(bundle))
