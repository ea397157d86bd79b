import { decodeText, type Fs } from '@cinch/core'
import type { Check } from './types'

interface Manifest {
  scripts?: { test?: unknown }
  packageManager?: unknown
  dependencies?: object
  devDependencies?: object
}

const PYTHON_SETTINGS = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt']
const LOCKFILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn' }
/** How many test files are read to tell pytest from unittest. */
const SAMPLE = 50

/** The first runner that the folder has, as one check. */
export async function detectChecks(fs: Fs): Promise<Check[]> {
  const names = await namesIn(fs, '.')
  for (const detect of [python, node, make, go, cargo]) {
    const check = await detect(names, fs)
    if (check) return [check]
  }
  return []
}

async function python(names: string[], fs: Fs): Promise<Check | undefined> {
  const { folder, files } = await pythonTests(fs)
  const settings = await Promise.all(PYTHON_SETTINGS.map((file) => textOf(fs, file)))
  const namesPytest = names.includes('pytest.ini') || names.includes('conftest.py') || /\bpytest\b/.test(`${settings}`)
  if (!namesPytest && files.length === 0) return undefined
  const tests = await Promise.all(files.slice(0, SAMPLE).map((file) => textOf(fs, `${folder}/${file}`)))
  const isPytest = namesPytest || tests.some((text) => /^(def test|class Test\w*:|(import|from) pytest\b)/m.test(text))
  const run = await interpreter(names, fs)
  if (isPytest) return { kind: 'pytest', command: `${run} -m pytest` }
  const isFound = folder === '.' || (await namesIn(fs, folder)).includes('__init__.py')
  const pattern = files.every((file) => file.startsWith('test')) ? '' : " -p '*test*.py'"
  return { kind: 'unittest', command: `${run} -m unittest discover${isFound ? '' : ` -s ${folder}`}${pattern}` }
}

async function pythonTests(fs: Fs): Promise<{ folder: string; files: string[] }> {
  for (const folder of ['tests', 'test', '.']) {
    const files = (await namesIn(fs, folder)).filter((name) => /^(test.*|.*_test)\.py$/.test(name))
    if (files.length > 0) return { folder, files }
  }
  return { folder: '.', files: [] }
}

/** `src` comes first, or a copy that is installed elsewhere would be tested in place of the checkout. */
async function interpreter(names: string[], fs: Fs): Promise<string> {
  const venv = ['.venv', 'venv'].find((name) => names.includes(name))
  const hasSource = names.includes('src') && !(await namesIn(fs, 'src')).includes('__init__.py')
  return `${hasSource ? 'PYTHONPATH=src ' : ''}${venv ? `${venv}/bin/python` : 'python3'}`
}

async function node(names: string[], fs: Fs): Promise<Check | undefined> {
  const { scripts, packageManager } = await manifestIn(fs)
  const script = scripts?.test
  if (typeof script !== 'string' || !script.trim() || script.includes('no test specified')) return undefined
  const locked = Object.entries(LOCKFILES).find(([file]) => names.includes(file))?.[1]
  const kind = /^(npm|pnpm|yarn)@/.exec(`${packageManager}`)?.[1] ?? locked ?? 'npm'
  return { kind, command: `${kind} test` }
}

async function make(names: string[], fs: Fs): Promise<Check | undefined> {
  const file = ['GNUmakefile', 'makefile', 'Makefile'].find((name) => names.includes(name))
  const text = file ? await textOf(fs, file) : ''
  const target = ['test', 'check'].find((name) => new RegExp(`^${name}[ \t]*:(?!:?=)`, 'm').test(text))
  return target ? { kind: 'make', command: `make ${target}` } : undefined
}

function go(names: string[]): Check | undefined {
  return names.includes('go.mod') ? { kind: 'go', command: 'go test ./...' } : undefined
}

function cargo(names: string[]): Check | undefined {
  return names.includes('Cargo.toml') ? { kind: 'cargo', command: 'cargo test --offline' } : undefined
}

export async function manifestIn(fs: Fs): Promise<Manifest> {
  try {
    return JSON.parse(await textOf(fs, 'package.json')) ?? {}
  } catch {
    return {}
  }
}

export function textOf(fs: Fs, path: string): Promise<string> {
  return fs
    .read(path)
    .then(decodeText)
    .catch(() => '')
}

async function namesIn(fs: Fs, folder: string): Promise<string[]> {
  return (await fs.list(folder).catch(() => [])).map(({ name }) => name)
}
