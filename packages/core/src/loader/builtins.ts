// The build replaces this module with one that has the same exports and bundles each plugin behind a lazy import.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Parsed } from '../settings/yaml'

export const root: string = resolve(fileURLToPath(import.meta.url), '../../../../..')

type Kind = 'plugins' | 'commands'

function manifestOf(folder: string): { version: string; cinch?: { [Name in Kind]?: Record<string, string> } } {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
}

export const version: string = manifestOf(root).version

/** Each package lists what it brings, so that deleting its folder and its preset rows removes it completely. */
function listed(kind: Kind): Record<string, string> {
  return Object.fromEntries(
    readdirSync(join(root, 'packages'))
      .map((name) => join(root, 'packages', name))
      .filter((folder) => existsSync(join(folder, 'package.json')))
      .flatMap((folder) =>
        Object.entries(manifestOf(folder).cinch?.[kind] ?? {}).map(([name, file]) => [
          name,
          relative(root, join(folder, file)),
        ]),
      ),
  )
}

export const sources: Record<string, string> = listed('plugins')
/** By the top-level command that each one adds or extends. */
export const commandSources: Record<string, string> = listed('commands')

/** By their text. The build fills it in, so that a start with no settings files runs no YAML parser. */
export const parsedPresets = new Map<string, Parsed>()

export function importBuiltin(name: string): Promise<unknown> {
  return import(/* @vite-ignore */ join(root, sources[name] ?? ''))
}

export function importCommands(name: string): Promise<unknown> {
  return import(/* @vite-ignore */ join(root, commandSources[name] ?? ''))
}
