import type { Fs } from '@cinch/core'
import { manifestIn, textOf } from './detect'

interface Ended {
  command: string
  code: number
  output: string
}

const INSTALL = 'Install it in the project, or configure another check.'
const NO_TESTS = 'It found no tests. Add one, or configure another check.'
/** Programs that exit with a code of their own when what they were to start is missing. */
const NO_RUNNER = [
  /^(.*\/)?python[\d.]*: No module named \w+$/m,
  /^g?make(\[\d+\])?: \*\*\* .{0,200} Error 127$/m,
  /^(\/bin\/)?sh: (line )?(\d+: )?\S+: (command )?not found\n.*ELIFECYCLE/m,
  /^\S+: error: unrecognized arguments: .*\n +inifile: /m,
]
const NO_DOWNLOAD =
  /^(go: downloading |! Corepack is about to download |error: no matching package named |warning: spurious network error)/m

/** Why a command's end says nothing about the code. What it printed can take a verdict away, but never give one. */
export async function whyNotRun({ command, code, output }: Ended, fs: Fs): Promise<string | undefined> {
  const isPython = /\b(pytest|unittest)\b/.test(command)
  if (isPython && (code === 5 || (code === 0 && /^Ran 0 tests in /m.test(output)))) return NO_TESTS
  if (code === 0) return undefined
  if (code === 126 || code === 127 || NO_RUNNER.some((sign) => sign.test(output)))
    return `A program that it needs is missing. ${INSTALL}`
  if (/^Error: no test specified$/m.test(output)) return NO_TESTS
  if (NO_DOWNLOAD.test(output)) return 'It needs a download, and checks have no network. Run it once yourself.'
  const missing = (await missingInNode(output, fs)) ?? (await missingInPython(output, fs))
  return missing && `The dependency ${missing} is not installed. ${INSTALL}`
}

/** Only a declared one counts. To import any other is a fault of the code. */
async function missingInNode(output: string, fs: Fs): Promise<string | undefined> {
  const name = /Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)/.exec(output)?.[1]
  if (!name) return undefined
  const { dependencies, devDependencies } = await manifestIn(fs)
  const isDeclared = Object.hasOwn({ ...dependencies, ...devDependencies }, name)
  return isDeclared && !(await fs.stat(`node_modules/${name}`).catch(() => undefined)) ? name : undefined
}

async function missingInPython(output: string, fs: Fs): Promise<string | undefined> {
  const name = /ModuleNotFoundError: No module named '(\w+)'/.exec(output)?.[1]
  if (!name) return undefined
  const files = ['requirements.txt', 'requirements-dev.txt', 'pyproject.toml']
  const text = (await Promise.all(files.map((file) => textOf(fs, file)))).join('\n')
  const requirement = new RegExp(`(^|["'])(py|python-)?${name.replaceAll('_', '[-_]')} *([=<>~![;"']|$)`, 'im')
  return requirement.test(text.replace(/^(name|packages|include|source|module) *=.*/gm, '')) ? name : undefined
}
