import { createRequire } from 'node:module'

const load = createRequire(import.meta.url)

/** Loads a library at its first use. A line for the scrollback cannot wait for an `import()`. */
export function library<Module>(name: string): Module {
  return load(name)
}
