import { lstat } from 'node:fs/promises'
import { join } from 'node:path'
import { inBatches } from '../projects/batches'
import type { Repository } from '../projects/repository'
import { tally } from '../projects/tally'
import { languageOf, linesOf, sourcesIn } from './sources'
import type { Inventory } from './types'

const DECLARATION =
  /^(?:(?:export|default|async|public|pub|abstract|final) )*(?:function\*?|class|interface|enum|struct|trait|type|def|func|fn|const) ([\p{L}_$][\p{L}\d_$]*)/u

export async function inventoryOf(repository: Repository, withGit: boolean): Promise<Inventory> {
  const sizeOf = (path: string): Promise<{ path: string; size: number }[]> =>
    lstat(join(repository.path, path)).then(
      (stats) => (stats.isDirectory() ? [] : [{ path, size: stats.size }]),
      () => [],
    )
  const present = (await inBatches(await repository.files(), 256, sizeOf)).flat()
  const paths = present.map(({ path }) => path)
  const symbols = await inBatches(sourcesIn(paths).slice(0, 40), 8, async (path) => {
    const lines = (await linesOf(repository.path, path)) ?? []
    return { path, names: lines.flatMap((line) => DECLARATION.exec(line)?.[1] ?? []).slice(0, 20) }
  })
  const languages = tally(paths.flatMap((path) => languageOf(path) ?? []))
  const folders = tally(paths.flatMap((path) => (path.includes('/') ? path.slice(0, path.indexOf('/')) : [])))
  return {
    file_count: paths.length,
    total_bytes: present.reduce((sum, { size }) => sum + size, 0),
    languages: languages.slice(0, 10).map(([language, files]) => ({ language, files })),
    folders: folders.slice(0, 20).map(([path, files]) => ({ path, files })),
    git: withGit ? await gitFacts(repository) : undefined,
    symbols,
  }
}

async function gitFacts(repository: Repository): Promise<Inventory['git']> {
  const { branch, dirty } = await repository.status()
  return { branch, dirty_count: dirty.length, commits: await repository.commits(8) }
}
