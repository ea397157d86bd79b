import { getSystemErrorMap } from 'node:util'
import { pathChanged } from '../fs/held'
import { notAFile, readOnlyFile } from '../fs/write'
import { systemError } from '../paths'
import { RemoteFailure } from './link'

const OWN: Record<string, (path: string) => Error> = {
  PATH_CHANGED: pathChanged,
  NOT_A_FILE: notAFile,
  READ_ONLY_FILE: readOnlyFile,
}

/** The C library's words, where they differ from Node's. */
const WORDS: [code: string, words: string][] = [
  ['EEXIST', 'file exists'],
  ['EISDIR', 'is a directory'],
  ['ENAMETOOLONG', 'file name too long'],
  ['ELOOP', 'too many levels of symbolic links'],
  ['EBUSY', 'device or resource busy'],
  ['EDQUOT', 'disk quota exceeded'],
]

/** Coreutils give no error numbers, but in the C locale their last words stand for one. */
export function fileFailure(error: unknown, path: string): unknown {
  if (!(error instanceof RemoteFailure)) return error
  const said = error.message.split(/: |\n/).at(-1) ?? ''
  const known = [...WORDS, ...getSystemErrorMap().values()]
  const [code, words] = known.find(([code, words]) => said === code || said.toLowerCase() === words) ?? [
    'EIO',
    error.message,
  ]
  return OWN[said]?.(path) ?? systemError(code, words, path)
}
