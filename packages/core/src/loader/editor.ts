import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

const TSCONFIG = {
  compilerOptions: {
    target: 'es2023',
    module: 'preserve',
    jsx: 'react-jsx',
    types: ['node', 'cinch/assets'],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    allowImportingTsExtensions: true,
  },
  include: ['*.ts', 'plugins'],
}

const TYPES = ['@types/node', '@types/react', '@types/react-dom']

/** Lets an editor find the types of `cinch`, Node and React for the plugins under `folder`, with nothing installed there. */
export function linkEditorTypes(folder: string, root: string): void {
  try {
    if (leadsTo(join(folder, 'node_modules/cinch'), root)) return
    link(join(folder, 'node_modules/cinch'), root)
    const { resolve } = createRequire(join(root, 'package.json'))
    for (const name of TYPES) link(join(folder, 'node_modules', name), dirname(resolve(`${name}/package.json`)))
    // The links hold this machine's paths.
    writeFileSync(join(folder, 'node_modules/.gitignore'), '*\n')
    writeFileSync(join(folder, 'tsconfig.json'), `${JSON.stringify(TSCONFIG, null, 2)}\n`, { flag: 'wx' })
  } catch {
    // The user's own files stay, and a folder that cannot be written costs only the types.
  }
}

function leadsTo(path: string, target: string): boolean {
  return existsSync(path) && realpathSync(path) === realpathSync(target)
}

function link(path: string, target: string): void {
  mkdirSync(dirname(path), { recursive: true })
  rmSync(path, { force: true })
  symlinkSync(target, path)
}
