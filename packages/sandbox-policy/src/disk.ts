import { AsyncLocalStorage } from 'node:async_hooks'
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from 'node:fs'
import type { Environment, Fs } from '@cinch/core'

export const MAX_SMALL_FILE_BYTES = 1 << 20

export type Kind = Pick<Stats, 'isFile' | 'isDirectory' | 'isSymbolicLink' | 'isSocket'>
export type Entry = Kind & Pick<Stats, 'mode' | 'uid' | 'dev' | 'ino' | 'size' | 'mtimeMs' | 'ctimeMs' | 'birthtimeMs'>
export type Listed = Kind & { name: string }

/** All that the layout and the policy ask of a machine's files. A method may throw a system error. */
export interface Disk {
  uid(): number | undefined
  entry(path: string): Entry | undefined
  list(folder: string): Listed[]
  readLink(path: string): string | undefined
  readSmall(path: string): string
  /** Throws unless the user has these of `R_OK` and `X_OK`. */
  access(path: string, mode: number): void
  /** May say no when it cannot tell cheaply. */
  isReal(path: string): boolean
}

/** The files of a workspace on another machine. */
export interface RemoteFiles extends Fs {
  /** That machine's home folder and environment. */
  readonly machine: Environment
  /** Runs `work`, which must change nothing, as often as it takes to fetch all that it asks of the disk. */
  study<Result>(work: (disk: Disk, resolve: Fs['resolve']) => Promise<Result>): Promise<Result>
}

export const isRemote = (fs: Fs): fs is RemoteFiles => 'study' in fs

export const LOCAL_DISK: Disk = {
  uid: () => process.getuid?.(),
  entry: (path) => lstatSync(path, { throwIfNoEntry: false }),
  // Asking first is far cheaper than an exception.
  list: (folder) => (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []),
  readLink: (path) => readlinkSync(path),
  readSmall(path) {
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
    try {
      const stats = fstatSync(fd)
      return stats.isFile() && stats.size <= MAX_SMALL_FILE_BYTES ? readFileSync(fd, 'utf8') : ''
    } finally {
      closeSync(fd)
    }
  },
  access: (path, mode) => accessSync(path, mode),
  isReal: (path) => existsSync(path) && realpathSync.native(path) === path,
}

const chosen = new AsyncLocalStorage<Disk>()

/** This machine's, unless the caller runs under `onDisk`. */
export const disk = (): Disk => chosen.getStore() ?? LOCAL_DISK

export function onDisk<Result>(other: Disk, work: () => Result): Result {
  return other === disk() ? work() : chosen.run(other, work)
}
