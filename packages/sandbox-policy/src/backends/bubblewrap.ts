import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { messageOf } from '@cinch/core'
import type { Layout } from '../layout/layout'
import type { PathRule } from '../layout/rules'
import { entryAt } from '../paths'
import { COMMON_GAPS, type Enclosure, type Probed } from './backend'
import { Mounts } from './mounts'
import { findProgram, requireProgram, SYSTEM_PATH } from './programs'

/** Root keeps its capabilities unless told otherwise, and could unmount the masks with them. */
const ISOLATION = ['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL']

const INSTALL_FIX = 'Install bubblewrap: `sudo apt install bubblewrap`, or the same with dnf, pacman or apk.'
const NAMESPACE_FIX =
  'Let bubblewrap make user namespaces: on Ubuntu give /usr/bin/bwrap an AppArmor profile with `userns,`, and in a ' +
  'container allow them in its security options. docs/reference/sandbox.md has the steps.'

const GAPS = [
  ...COMMON_GAPS,
  "A missing hooks folder or git config file can be made, and a link to one replaced. Cinch undoes that when the command ends, but not for a missing path outside git's own folder, nor after a background process.",
  'When the home folder is writable, a command can make a start-up file that is missing, such as ~/.zshrc, and your next shell runs it.',
  'When you replace or add a protected file, later commands get a new sandbox, but a process that is still running in the old one can reach that file.',
  'A Unix socket outside /run, /tmp and the hidden places can be connected to.',
  "A command that is granted the network also reaches this machine's loopback and its abstract sockets, such as X11's.",
]

/** With the time of birth, because a file that was replaced twice often has its old inode number again. */
function identityOf(path: string): string {
  const entry = entryAt(path)
  return `${entry?.ino}:${entry?.birthtimeMs || (entry?.isFile() && entry.ctimeMs)}`
}

/** Proves that each path is a mount point and, unless it is masked, shows the very file that was meant. */
function checkOf(contested: PathRule[]): Enclosure['check'] {
  const bound = contested.filter(({ access }) => access !== 'hidden').map(({ path }) => path)
  const inodes = bound.map((path) => entryAt(path)).map((entry) => `${entry?.dev}:${entry?.ino}\n`)
  const octal = (character: string) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`
  return {
    argv: ['bash', '-c', '(($#)) && stat -c %d:%i -- "$@"; cat /proc/self/mountinfo', 'check', ...bound],
    env: { PATH: SYSTEM_PATH, LD_PRELOAD: '', LD_LIBRARY_PATH: '', LC_ALL: 'C' },
    passes(output) {
      const points = new Set(output.split('\n').map((line) => line.split(' ')[4]))
      const isMounted = ({ path }: PathRule) => points.has(path.replace(/[ \t\n\\]/g, octal))
      return output.startsWith(inodes.join('')) && contested.every(isMounted)
    },
  }
}

function enclose(layout: Layout): Enclosure {
  const mounts = new Mounts(layout)
  const network = layout.boundary.network ? ['--share-net'] : []
  const { contested } = mounts
  return {
    argv: (folder) => [requireProgram('bwrap', layout), ...ISOLATION, ...network, ...mounts.args(folder), '--'],
    prepare: (folder) => mounts.prepare(folder),
    temp: mounts.sharedTemp === 'all' ? layout.tempDir : '/tmp',
    guards: JSON.stringify([mounts.sharedTemp, mounts.rules.map((rule) => [rule, identityOf(rule.path)])]),
    view: mounts.homeVersion,
    check: contested.length ? checkOf(contested) : undefined,
  }
}

export function probeBubblewrap(layout: Layout): Promise<Probed> {
  const run = (bwrap: string, args: string[]) =>
    promisify(execFile)(bwrap, args, { env: {}, cwd: '/', timeout: 20_000 })
  return tryBubblewrap(findProgram('bwrap', layout), run)
}

export async function tryBubblewrap(
  bwrap: string | undefined,
  run: (bwrap: string, args: string[]) => Promise<unknown>,
): Promise<Probed> {
  if (!bwrap) return { problem: 'bubblewrap is not installed.', fix: INSTALL_FIX }
  const trial = [...ISOLATION, '--ro-bind', '/', '/', '--proc', '/proc', '--dev', '/dev', '--', bwrap, '--version']
  try {
    await run(bwrap, trial)
    return { report: { backend: 'bubblewrap', complete: true, gaps: GAPS }, enclose }
  } catch (error) {
    const reason = messageOf(error).trim().split('\n').at(-1)
    return { problem: `bubblewrap is installed but cannot make a sandbox here (${reason}).`, fix: NAMESPACE_FIX }
  }
}
