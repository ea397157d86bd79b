import { join } from 'node:path'
import type { Reader } from '@cinch/core/pages'
import type { Place } from './places'

const MAX_ENTRIES = 2000

/** The files under a place, the shallowest first. `isLeaf` gets a folder's names, and keeps the walk out of its subfolders. */
export async function filesUnder(
  reader: Reader,
  place: Place,
  isLeaf?: (names: string[]) => boolean,
): Promise<string[]> {
  const disk = reader.diskOf(place.scope)
  const files: string[] = []
  const folders = [place.folder]
  const visited = new Set<string>()
  for (const folder of folders) {
    if (files.length + folders.length > MAX_ENTRIES) {
      reader.skip(folder, `${place.folder} has over ${MAX_ENTRIES} entries, so the search ends here. Move some out.`)
      break
    }
    try {
      const real = await reader.admit(folder, place.scope)
      if (visited.has(real)) continue
      visited.add(real)
      const names = (await disk.namesIn(real)).filter((name) => !name.startsWith('.') && name !== 'node_modules')
      const descends = folder === place.folder || !isLeaf?.(names)
      const paths = names.map((name) => join(folder, name))
      const stats = await Promise.all(paths.map((path) => disk.stat(path)))
      for (const [index, path] of paths.entries()) {
        if (stats[index]?.kind !== 'directory') files.push(path)
        else if (descends) folders.push(path)
      }
    } catch (error) {
      reader.skip(folder, error)
    }
  }
  return files.slice(0, MAX_ENTRIES)
}
