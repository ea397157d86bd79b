import { basename, dirname } from 'node:path'
import { entryAt, within } from '../paths'
import { syncsContents } from './shell/files'
import { deletesFound, findsEverything } from './shell/find'
import { actionOf, isGit, namesPaths } from './shell/git'
import { nameMatcher } from './shell/glob'
import { hasOption, names, operandsOf } from './shell/options'
import type { Command } from './shell/script'
import { BLANK } from './shell/words'
import type { Touch } from './touches'

export interface Places {
  cwd: string
  home: string
  temp: string
}

/** A command, with the files that it names. */
interface Suspect extends Command, Places {
  touches: Touch[]
}

type Table = [what: string, applies: (command: Suspect) => boolean][]

const SYSTEM_SETTINGS = names('/etc /private/etc /boot /sys /proc/sys /proc/sysrq-trigger /System')
const SYSTEM_FOLDERS = names(
  '/bin /boot /dev /etc /home /lib /lib64 /opt /root /sbin /usr /usr/bin /usr/lib /var /Applications /Library /System /Users',
)
const RAW_DEVICE =
  /^\/dev\/((sd|hd|vd|xvd)[a-z]|(nvme|mmcblk|loop|md|dm-|nbd|r?disk)\d|(disk|mapper|block)\/|k?mem$|port$)/
const DISK_TOOL = /^(mkfs(\..+)?|mke2fs|mkswap|newfs(_.+)?|wipefs|blkdiscard|[cs]?fdisk|s?gdisk|parted)$/
const PACKAGE_MANAGERS = 'apt apt-get brew bun cargo dnf gem go npm pip pip3 pnpm poetry uv yarn'

/** Blocked in every mode and tier, whatever is allowed. Fork bombs and `criticalWrite` belong here too. */
const CRITICAL: Table = [
  ['deletes the root, home or a system folder', (c) => wipes(c) && takesVitalFolder(c)],
  [
    'moves the root, home or a system folder',
    (c) => is(c, 'mv') && takesVitalFolder(c, operandsOf(c.args).slice(0, -1).length),
  ],
  [
    'changes the rights of a whole system folder',
    (c) => is(c, 'chmod chown chgrp', '-R --recursive') && takesVitalFolder({ ...c, home: '/' }),
  ],
  [
    'formats or partitions a disk',
    (c) =>
      DISK_TOOL.test(c.program) &&
      !hasOption(c.args, '-l --list') &&
      c.touches.some(({ path }) => within(path, '/dev')),
  ],
  [
    'formats or partitions a disk',
    (c) => is(c, 'diskutil') && /^(erase|partition|zero|reformat)/i.test(c.args[0]?.text ?? ''),
  ],
  ['overwrites system settings', (c) => is(c, 'sysctl') && c.args.some(({ text }) => text.includes('='))],
]

/** Asks, unless a rule with a pattern allows it. So does a read of a file that `holdsSecrets`. */
const HIGH: Table = [
  ['deletes recursively', (c) => deletesRecursively(c) && !staysInTemp(c)],
  ['may delete recursively', (c) => is(c, 'rm') && c.args[0]?.text === BLANK && c.args.length > 1],
  ['deletes recursively', syncDeletes],
  ['destroys a file for good', (c) => is(c, 'shred')],
  ['may format a disk', (c) => DISK_TOOL.test(c.program) && c.args.some(({ sure }) => !sure)],
  ['force-pushes or deletes a remote branch', (c) => isGit(c, 'push') && forcesPush(c)],
  ['discards uncommitted work', (c) => isGit(c, 'reset', '--hard')],
  ['discards uncommitted work', (c) => isGit(c, 'clean') && !hasOption(c.args, '-n --dry-run')],
  ['discards uncommitted work', (c) => isGit(c, 'checkout checkout-index switch', '-f --force --discard-changes')],
  ['discards uncommitted work', (c) => isGit(c, 'submodule', '-f --force') && /^(update|deinit)$/.test(actionOf(c))],
  ['discards uncommitted work', (c) => isGit(c, 'read-tree', '--reset') && hasOption(c.args, '-u')],
  ['discards uncommitted work', (c) => isGit(c, 'checkout') && checksOutFiles(c)],
  ['may discard uncommitted work', (c) => isGit(c, 'checkout') && !takesBranch(c) && c.args.some(({ sure }) => !sure)],
  [
    'discards uncommitted work',
    (c) => isGit(c, 'restore') && (!hasOption(c.args, '-S --staged') || hasOption(c.args, '-W --worktree')),
  ],
  ['discards uncommitted work', (c) => isGit(c, 'rm worktree', '-f --force') && !hasOption(c.args, '--cached')],
  ['discards stashed work', (c) => isGit(c, 'stash') && ['drop', 'clear'].includes(actionOf(c))],
  [
    'deletes a branch that may not be merged',
    (c) => isGit(c, 'branch', '-D') || (isGit(c, 'branch', '-d --delete') && hasOption(c.args, '-f --force')),
  ],
  [
    'destroys history',
    (c) => isGit(c, 'filter-branch filter-repo') || (isGit(c, 'reflog') && actionOf(c) === 'expire'),
  ],
  ['stops the machine', (c) => is(c, 'halt poweroff reboot shutdown')],
]

/** Runs, with a note in the log and the progress. */
const MEDIUM: Table = [
  ['deletes files', (c) => is(c, 'rimraf rm rmdir unlink') || isGit(c, 'rm')],
  [
    'changes the history or the branch',
    (c) => isGit(c, 'am checkout cherry-pick commit merge pull rebase reset revert switch'),
  ],
  ['publishes', (c) => isGit(c, 'push') || (is(c, PACKAGE_MANAGERS) && c.args[0]?.text === 'publish')],
  [
    'installs or removes packages',
    (c) =>
      is(c, PACKAGE_MANAGERS) && /^(i|ci|install|add|get|remove|uninstall)$/.test(operandsOf(c.args)[0]?.text ?? ''),
  ],
  ['changes rights or owners', (c) => is(c, 'chgrp chmod chown')],
  ['runs as another user', (c) => is(c, 'doas su sudo')],
  ['ends processes', (c) => is(c, 'kill killall pkill')],
]

const LEVELS = [
  ['critical', CRITICAL],
  ['high', HIGH],
  ['medium', MEDIUM],
] as const

interface Risk {
  level: (typeof LEVELS)[number][0]
  /** Follows the command in a sentence. */
  what: string
}

/** Nothing, for a low risk. */
export function riskOf(command: Suspect): Risk | undefined {
  for (const [level, table] of LEVELS) {
    const [what] = table.find(([, applies]) => applies(command)) ?? []
    if (what) return { level, what }
  }
  return undefined
}

/** What is wrong with a write to this path, if it is never allowed. */
export function criticalWrite({ path, name }: Touch, { cwd }: Places): string | undefined {
  if (RAW_DEVICE.test(path) || RAW_DEVICE.test(name)) return 'is a raw device'
  // Whoever starts Cinch in /etc/nixos means to work there.
  const isProject = within(path, cwd) && !SYSTEM_SETTINGS.some((folder) => within(folder, cwd))
  const isSetting = SYSTEM_SETTINGS.some(
    (folder) => within(path, folder) || (within(name, folder) && !name.includes('..')),
  )
  return isSetting && !isProject ? 'holds system settings' : undefined
}

export function holdsSecrets(path: string): boolean {
  const name = basename(path).toLowerCase()
  const isNamedSo = /^\.env(\.|…|$)/.test(name) && !/\.(example|sample|template|dist|defaults|d\.ts)$/.test(name)
  // Python's virtual environments go by the same name.
  return isNamedSo && !entryAt(path)?.isDirectory()
}

const READERS =
  'basename cat cd cut date df diff dirname du echo file find grep head ls nl printf pwd realpath rg sed sort stat tail tr tree true uniq wc which'
const GIT_READERS = 'blame diff grep log ls-files rev-parse show status'

/** It only saves a question: the read-only tier is what keeps such a command from changing anything. */
export function onlyReads(command: Command): boolean {
  return command.written[0]?.text === command.program && (is(command, READERS) || isGit(command, GIT_READERS))
}

function is({ program, args }: Command, programs: string, options?: string): boolean {
  return names(programs).includes(program) && (!options || hasOption(args, options))
}

function removesTree(command: Command): boolean {
  return is(command, 'rm', '-r -R --recursive') || is(command, 'rimraf')
}

function syncDeletes(command: Command): boolean {
  return is(command, 'rsync') && command.args.some(({ text }) => text.startsWith('--del'))
}

function deletesRecursively(command: Command): boolean {
  if (removesTree(command) || is(command, 'find', '-delete')) return true
  return is(command, 'rm unlink') && command.via.some(({ program }) => program === 'find' || program === 'xargs')
}

/** Whether it leaves nothing of the folders that it changes. */
function wipes(command: Command): boolean {
  if (is(command, 'find')) return deletesFound(command.args) && findsEverything(command.args)
  return removesTree(command) || (syncDeletes(command) && syncsContents(command))
}

function takesVitalFolder({ touches, home }: Suspect, operands?: number): boolean {
  const targets = touches.filter(({ use, certainty }) => use === 'write' && certainty !== 'fallback').slice(0, operands)
  const folders = targets.map(({ path }) => (takesAll(basename(path)) ? dirname(path) : path))
  return folders.some((folder) => within(home, folder) || SYSTEM_FOLDERS.includes(folder))
}

/** Such as `*`, `?*` and `.[!.]*`. */
function takesAll(pattern: string): boolean {
  return pattern.includes('*') && !pattern.replace(/\[[!^]\.\]|[.?*]/g, '')
}

function staysInTemp({ touches, temp, cwd }: Suspect): boolean {
  // A workspace in /tmp is mounted in the temp folder, so a wildcard at its top could take it along.
  const [, mounted] = /^\/tmp\/([^/]+)/.exec(cwd) ?? []
  const isOwn = (path: string) => {
    const [, top = ''] = path.slice(temp.length).split('/')
    return within(path, temp) && /^[^*?[]/.test(top) && !(mounted && nameMatcher(top)(mounted))
  }
  return touches.length > 0 && touches.every(({ path, certainty }) => certainty !== 'guess' && isOwn(path))
}

function forcesPush({ args }: Command): boolean {
  const options = '-f -d --force --force-with-lease --delete --mirror --prune'
  return hasOption(args, options) || operandsOf(args).some(({ text }) => /^[+:]./.test(text))
}

function takesBranch({ args }: Command): boolean {
  return hasOption(args, '-b -B -t --orphan --detach --track')
}

/** Git takes a name that is no branch for a file, and puts it back as it was committed. */
function checksOutFiles(command: Suspect): boolean {
  if (takesBranch(command)) return false
  const operands = operandsOf(command.args)
  // No branch can have these signs in its name.
  const hasPattern = operands.some(({ text }) => /^:|[*?[]/.test(text))
  const picksFiles = namesPaths(command) || hasOption(command.args, '-p --patch --pathspec-from-file')
  return picksFiles || hasPattern || operands.length > 2 || command.touches.some(({ path }) => entryAt(path))
}
