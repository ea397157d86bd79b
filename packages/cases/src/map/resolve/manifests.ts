import { dirname } from 'node:path/posix'
import { z } from '@cinch/core'

const Text = z.string().optional().catch(undefined)

/** What resolving needs of a package.json or a tsconfig.json. A field of another shape is left out. */
const Manifest = z
  .object({
    name: Text,
    main: Text,
    exports: z.unknown().optional(),
    imports: z.unknown().optional(),
    extends: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .catch(undefined),
    compilerOptions: z
      .object({ baseUrl: Text, paths: z.record(z.string(), z.unknown()).optional().catch(undefined) })
      .optional()
      .catch(undefined),
  })
  .catch({})
export type Manifest = z.output<typeof Manifest>

/** Files of the project, an outside package by its name, or nothing that can be found. */
export type Resolved = { files: string[] } | { package: string } | undefined

export function isManifest(path: string): boolean {
  return /(^|\/)(package|[tj]sconfig[^/]*)\.json$/.test(path)
}

export async function parseManifest(text: string): Promise<Manifest> {
  const { parse } = await import('jsonc-parser')
  return Manifest.parse(parse(text))
}

/** The nearest first, and `.` last. */
export function foldersAround(path: string): string[] {
  return path === '.' ? [] : [dirname(path), ...foldersAround(dirname(path))]
}
