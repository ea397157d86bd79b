import { delimiter, join } from 'node:path'
import { POINTERS } from '../layout/credentials'
import type { Layout } from '../layout/layout'
import { ancestors, entryAt, readSmallFile, realPathOrSelf } from '../paths'
import { URL_CREDENTIALS } from './variables'

/** The state of the shell that started Cinch, and what makes bash read start-up files. */
const SHELL_STATE = /^(_|PWD|OLDPWD|SHLVL|SHELLOPTS|BASHOPTS|BASH_ENV|ENV|SSH2?_CLIENT|CINCH_COMMAND)$/
/** What these point to is out of reach, and programs fail faster when they do not look for it. */
const UNREACHABLE = [...POINTERS, 'DISPLAY', 'WAYLAND_DISPLAY', 'SSH_AGENT_PID', 'WSL_INTEROP']

/** Nobody is there to page, edit or type a password. */
const UNATTENDED = {
  TERM: 'dumb',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GH_PAGER: 'cat',
  MANPAGER: 'cat',
  AWS_PAGER: '',
  EDITOR: 'true',
  VISUAL: 'true',
  GIT_EDITOR: 'true',
  GIT_SEQUENCE_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  GCM_INTERACTIVE: 'never',
  GH_PROMPT_DISABLED: '1',
  PIP_NO_INPUT: '1',
  DEBIAN_FRONTEND: 'noninteractive',
}

/** What tools install in the cache and then only read, by the variable that names its place. */
const INSTALLED = {
  COREPACK_HOME: 'node/corepack',
  CYPRESS_CACHE_FOLDER: 'Cypress',
  HF_HOME: 'huggingface',
  PLAYWRIGHT_BROWSERS_PATH: 'ms-playwright',
  POETRY_VIRTUALENVS_PATH: 'pypoetry/virtualenvs',
  PRE_COMMIT_HOME: 'pre-commit',
  TORCH_HOME: 'torch',
}

/** A variable would override a place that Poetry's own settings name. */
function poetryIsPlaced({ boundary, site: { host } }: Layout): boolean {
  const config = host.env.POETRY_CONFIG_DIR || join(host.env.XDG_CONFIG_HOME || `${host.userHome}/.config`, 'pypoetry')
  const namesPlace = (file: string) => /^\s*((virtualenvs\.)?path|cache-dir)\s*=/m.test(readSmallFile(file))
  return !!host.env.POETRY_CACHE_DIR || [`${config}/config.toml`, `${boundary.cwd}/poetry.toml`].some(namesPlace)
}

/** What exists stays in place. A tool that has installed nothing yet can do so in the moved cache. */
function installedVariables(layout: Layout): Record<string, string> {
  const { env, userHome } = layout.site.host
  const cache = env.XDG_CACHE_HOME || join(userHome, '.cache')
  const isPlaced = (name: string) => env[name] || (name === 'POETRY_VIRTUALENVS_PATH' && poetryIsPlaced(layout))
  const places = Object.entries(INSTALLED).map(([name, folder]) => [name, join(cache, folder)] as const)
  return Object.fromEntries(places.filter(([name, path]) => entryAt(path) && !isPlaced(name)))
}

/** The home folder is read-only, so caches move to the temp folder. */
function cacheVariables(layout: Layout, temp: string): Record<string, string> {
  const cache = join(temp, '.cache')
  return {
    TMPDIR: temp,
    TMP: temp,
    TEMP: temp,
    XDG_CACHE_HOME: cache,
    npm_config_cache: join(cache, 'npm'),
    npm_config_update_notifier: 'false',
    GOCACHE: join(cache, 'go-build'),
    PIP_CACHE_DIR: join(cache, 'pip'),
    UV_CACHE_DIR: join(cache, 'uv'),
    CCACHE_DIR: join(cache, 'ccache'),
    ...installedVariables(layout),
  }
}

/** The user's .npmrc is hidden for its tokens, but many people cannot install without the mirror that it names. */
function npmMirror({ boundary, site: { host } }: Layout): Record<string, string> {
  const registryIn = (folder: string) => /^\s*registry\s*=\s*"?([^\s"]+)/m.exec(readSmallFile(`${folder}/.npmrc`))?.[1]
  const mirror = registryIn(host.userHome)
  if (!mirror || URL_CREDENTIALS.test(mirror) || host.env.npm_config_registry || host.env.NPM_CONFIG_REGISTRY) return {}
  // A variable would override the project's own choice.
  return [boundary.cwd, ...ancestors(boundary.cwd)].some((folder) => folder !== host.userHome && registryIn(folder))
    ? {}
    : { npm_config_registry: mirror }
}

/** Version managers put links to their toolchains in /run and /tmp, where a confined command would not find them. */
function reachablePath(path: string): string {
  const reachable = (entry: string) => (/^\/(run|tmp)\//.test(entry) ? realPathOrSelf(entry) : entry)
  return path.split(delimiter).map(reachable).join(delimiter)
}

/** `temp` is the temp folder as commands see it. */
export function commandEnvironment(layout: Layout, temp: string): Record<string, string> {
  const { host, variables, withheld = [] } = layout.site
  const { env, userHome } = host
  const usable = variables.usable.filter(([name]) => !(layout.confined && withheld.includes(name)))
  const isWithheld = (name: string, value: string) =>
    SHELL_STATE.test(name) || (layout.confined && (UNREACHABLE.includes(name) || variables.isSecret(name, value)))
  return {
    HOME: userHome,
    ...Object.fromEntries(usable.filter(([name, value]) => !isWithheld(name, value))),
    ...UNATTENDED,
    ...(layout.confined && cacheVariables(layout, temp)),
    ...(layout.confined && layout.boundary.network && npmMirror(layout)),
    ...(layout.confined && env.PATH && { PATH: reachablePath(env.PATH) }),
    ...Object.fromEntries(usable.filter(([name]) => variables.isPassed(name))),
  }
}
