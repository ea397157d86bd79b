import { codeOf, count, type Kernel, sha256 } from '@cinch/core'
import type {} from '@cinch/tools'
import type { CaseState } from '../case/state'
import { type Attachment, attachment } from '../evidence/artifacts'
import { git } from '../git'
import { leaksIn, showFiles } from './diff'
import { flagsOf } from './flags'
import { Objects } from './objects'
import type { Patch } from './types'

const MAX_FILES = 1000
const MAX_MEGABYTES = 5

type Taken = { patch: Patch; diff: Attachment } | { problem: string }

const refsOf = (caseId: string): string => `refs/cinch/cases/${caseId}/`

/** What `child` has left in its worktree. Safe to repeat. */
export async function takePatch(
  kernel: Kernel,
  state: Readonly<CaseState>,
  child: string,
  caseId: string,
): Promise<Taken> {
  const { repository_ref, base_commit } = state
  const work = await kernel.need('worktrees').diff(child)
  return Objects.of(repository_ref, async (objects) => {
    const compare = ['diff-tree', '-r', '--no-renames', '--ignore-submodules=none', base_commit, work.commit]
    const paths = await objects.list([...compare, '-z', '--name-only'])
    if (paths.length === 0) return { problem: 'The repair changed no file. Retry it, or close the case.' }
    if (paths.length > MAX_FILES) return tooLarge(count(MAX_FILES, 'file'))
    const whole = await objects
      .bytes([...compare, '--patch', '--full-index'], { maxBytes: MAX_MEGABYTES * 2 ** 20 })
      .catch((error) => (codeOf(error) === 'TOO_LARGE' ? undefined : Promise.reject(error)))
    if (!whole) return tooLarge(`${MAX_MEGABYTES} MB`)

    const { secrets } = kernel.host
    const [leak] = leaksIn(await objects.bytes([...compare, '--patch', '--text']), paths, secrets)
    if (leak) return { problem: `The patch puts one of your keys in ${leak}. Retry with a change that leaves it out.` }

    const files = showFiles(whole, paths, work.withheld, secrets)
    const patch_ref = `patch-${sha256(whole).slice(0, 32)}`
    const commit = await objects.commit(work.commit, base_commit, `Patch for case ${caseId}`)
    await git(repository_ref, ['update-ref', '--no-deref', refsOf(caseId) + commit, commit])
    const flags = flagsOf(files, await checkCommands(objects, state))
    const diff = attachment('patch', Buffer.concat(files.map(({ bytes }) => bytes)))
    return { patch: { patch_ref, commit, files_changed: paths, flags }, diff }
  })
}

/** Lets git collect the case's patches. Its branches stay. */
export async function forgetPatches(repository: string, caseId: string): Promise<void> {
  const input = await git(repository, ['for-each-ref', '--format=delete %(refname)', refsOf(caseId)])
  if (input) await git(repository, ['update-ref', '--no-deref', '--stdin'], { input: `${input}\n` })
}

function tooLarge(limit: string): Taken {
  return { problem: `The patch is over the limit of ${limit}. Retry with a smaller change and no generated files.` }
}

/** `npm test` and `make test` name their scripts elsewhere. */
async function checkCommands(objects: Objects, { checks, base_commit }: Readonly<CaseState>): Promise<string[]> {
  const commands = checks.before?.run.results.map(({ command }) => command) ?? []
  const read = (path: string): Promise<string> =>
    objects.bytes(['cat-file', 'blob', `${base_commit}:${path}`]).then(String, () => '')
  const scripts = (await read('package.json')).match(/"(pre|post)?(test|check)[^"\n]*"\s*:\s*"(\\.|[^"\\])*"/g) ?? []
  const recipes = (await read('Makefile')).match(/^(test|check)[\w-]*:.*(\r?\n\t.*)*/gm) ?? []
  return [...commands, ...scripts, ...recipes]
}
