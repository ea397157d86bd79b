import { lstatSync } from 'node:fs'
import { mkdtemp, open, rename, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { CinchError, codeOf, SettingsError } from '@cinch/core'
import { Database } from '@cinch/core/sqlite'
import { inSqlite, type Opener } from './tables'
import { type Report, Transfer } from './transfer'

/** The file gets its name only once it is whole, verified and on disk. */
export async function writeBackup(source: Opener, file: string): Promise<Report> {
  refuseIfTaken(file)
  const folder = await mkdtemp(join(dirname(file), `.${basename(file)}.partial-`)).catch((error) => {
    const advice = 'Check that the folder exists and is yours.'
    throw new SettingsError('NO_FOLDER', `Cannot write in ${dirname(file)} (${codeOf(error)}). ${advice}`)
  })
  try {
    const draft = await newDatabase(join(folder, 'draft.db'))
    const report = await source((from) => inSqlite(draft, 'alone')((to) => new Transfer(from, to).run()))
    if (report.added === 0) {
      throw new CinchError(
        'NO_DATA',
        'The store is empty, so no backup was made. Check CINCH_HOME and CINCH_DATABASE_URL.',
      )
    }
    refuseIfTaken(file)
    await rename(draft, file)
    const parent = await open(dirname(file))
    await parent.sync().finally(() => parent.close())
    return report
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

function refuseIfTaken(file: string): void {
  if (lstatSync(file, { throwIfNoEntry: false }))
    throw new SettingsError('EXISTS', `${file} already exists. Give the backup a new name.`)
}

async function newDatabase(file: string): Promise<string> {
  const { connection } = await Database.open(file)
  // Reading a file in WAL mode makes two more beside it, which a read-only disk would not allow.
  connection.pragma('journal_mode = DELETE')
  connection.close()
  return file
}
