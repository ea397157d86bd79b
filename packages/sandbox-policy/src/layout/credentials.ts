import { basename, join } from 'node:path'
import { claudeHome, type Environment } from '@cinch/core'
import { entriesOf, entryAt, realPathOrSelf } from '../paths'

const words = (text: string): string[] => text.trim().split(/\s+/)

/** Dotfile managers link the files in these one by one, so each link's target is hidden too. */
const KEY_FOLDERS = words('.ssh .gnupg .aws .kube .docker')

const ZSH_START_UP = words('.zshenv .zprofile .zshrc .zlogin .zlogout .zshenv.local .zshrc.local')

/** People export their tokens in these, and no command reads them. */
export const SHELL_START_UP = [
  ...ZSH_START_UP,
  ...words(`.profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .bashrc.local .bashrc.d .kshrc .mkshrc
    .cshrc .tcshrc .login .xonshrc .xprofile .xsessionrc .pam_environment .envrc .exports .extra .secrets`),
]
export const SHELL_START_UP_IN_CONFIG = words('fish zsh nushell powershell environment.d')

const IN_HOME = [
  ...KEY_FOLDERS,
  ...SHELL_START_UP,
  // Registries, git and databases
  ...words(`.netrc .authinfo .npmrc .yarnrc.yml .pypirc .git-credentials .git-credential-cache .pgpass .my.cnf
    .cargo/credentials .cargo/credentials.toml .gem/credentials .m2/settings.xml .m2/settings-security.xml
    .gradle/gradle.properties .composer/auth.json .cache/git/credential .cache/huggingface/token .kaggle`),
  // Clouds and container engines
  ...words(`.azure .oci .aliyun .ossutilconfig .tccli .cos.conf .hcloud .volcengine .s3cfg .boto .vault-token .fly
    .terraformrc .terraform.d/credentials.tfrc.json .pulumi/credentials.json .colima .lima .orbstack`),
  // Keyrings and browsers
  ...words('.password-store .1password .pki .Xauthority .mozilla .thunderbird .var/app snap/firefox snap/chromium'),
  // Agents' logins
  ...words(`.cinch .claude.json .claude/.credentials.json .claude/settings.json .claude/projects .codex .gemini .qwen
    .dsh .kimi .iflow .pi/agent/auth.json .continue .aider.conf.yml .env`),
  // Histories, where keys get pasted
  ...words(`.bash_history .zsh_history .zsh_sessions .histfile .sh_history .python_history .node_repl_history
    .psql_history .mysql_history .sqlite_history .rediscli_history .viminfo`),
]

const IN_CONFIG = words(`git/credentials gh hub glab-cli gcloud doctl hcloud rclone op sops age containers/auth.json
  helm/registry pypoetry/auth.toml composer/auth.json pnpm/rc configstore .wrangler netlify github-copilot opencode
  google-chrome chromium microsoft-edge BraveSoftware vivaldi opera mozilla`).concat(SHELL_START_UP_IN_CONFIG)

const IN_DATA = words('keyrings kwalletd python_keyring opencode com.vercel.cli fish/fish_history atuin')

const IN_MAC_LIBRARY = [
  ...words('Keychains Cookies Safari Containers/com.apple.Safari Containers/com.docker.docker'),
  ...['Google/Chrome', 'Chromium', 'Firefox', 'Microsoft Edge', 'BraveSoftware', 'Arc'].map(
    (browser) => `Application Support/${browser}`,
  ),
]

/** Where daemons listen, and what root could read just by owning it. */
const IN_SYSTEM = words(`/run /var/run /mnt/wsl /mnt/wslg /var/lib/docker /var/lib/lxd /var/lib/incus /var/snap/lxd
  /etc/shadow /etc/shadow- /etc/gshadow /etc/ssl/private
  /etc/ssh/ssh_host_rsa_key /etc/ssh/ssh_host_ecdsa_key /etc/ssh/ssh_host_ed25519_key`)

/** Each names a socket or credentials in a place of the user's choice. */
export const POINTERS = words(`SSH_AUTH_SOCK GPG_AGENT_INFO DOCKER_HOST CONTAINER_HOST DBUS_SESSION_BUS_ADDRESS
  XDG_RUNTIME_DIR XAUTHORITY TMUX GNUPGHOME KUBECONFIG DOCKER_CONFIG NETRC HISTFILE GH_CONFIG_DIR CLOUDSDK_CONFIG
  AZURE_CONFIG_DIR AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS PASSWORD_STORE_DIR CODEX_HOME`)

/** The paths in a value such as `unix:///run/docker.sock`, `unix:path=/run/bus,guid=1` or `/a:/b`. */
function pathsIn(value: string): string[] {
  return value
    .replace(/^unix:(\/\/|path=)/, '')
    .split(/[:,]/)
    .filter((part) => /^\/[^/]/.test(part))
}

function linkedFiles(folder: string): string[] {
  return entriesOf(folder)
    .filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => join(folder, name))
    .filter((link) => entryAt(realPathOrSelf(link))?.isFile())
}

export interface Places {
  /** These may exist, and their links are not followed yet. */
  likely: string[]
  /** Real paths where nothing is, and where no file tool may put anything. */
  vacant: string[]
}

/** One listing rules out most of the names. Asking about each in turn would cost more than the rest of a read. */
function placesIn(folder: string | undefined, names: string[]): Places {
  if (!folder?.startsWith('/')) return { likely: [], vacant: [] }
  const present = new Set(entriesOf(folder).map(({ name }) => name.toLowerCase()))
  const real = realPathOrSelf(folder)
  // A folder may let itself be entered and yet not listed.
  const unlisted = present.size === 0 && entryAt(real) !== undefined
  const places: Places = { likely: [], vacant: [] }
  for (const name of names) {
    const slash = name.indexOf('/')
    const likely = unlisted || present.has((slash < 0 ? name : name.slice(0, slash)).toLowerCase())
    if (likely) places.likely.push(`${folder}/${name}`)
    else places.vacant.push(`${real}/${name}`)
  }
  return places
}

export function realClaudeHome(host: Environment): string {
  return realPathOrSelf(claudeHome(host))
}

export function credentialPlaces({ home, userHome, env }: Environment): Places {
  const inHome = placesIn(userHome, IN_HOME)
  const groups = [
    inHome,
    placesIn(env.ZDOTDIR, ZSH_START_UP),
    placesIn(env.CLAUDE_CONFIG_DIR, words('.claude.json .credentials.json settings.json projects')),
    ...[...new Set([`${userHome}/.config`, env.XDG_CONFIG_HOME])].map((folder) => placesIn(folder, IN_CONFIG)),
    ...[...new Set([`${userHome}/.local/share`, env.XDG_DATA_HOME])].map((folder) => placesIn(folder, IN_DATA)),
    placesIn(process.platform === 'darwin' ? `${userHome}/Library` : undefined, IN_MAC_LIBRARY),
  ]
  const keys = inHome.likely.filter((path) => KEY_FOLDERS.includes(basename(path))).flatMap(linkedFiles)
  const pointedTo = POINTERS.flatMap((name) => (env[name] ? pathsIn(env[name]) : []))
  return {
    likely: [home, ...keys, ...IN_SYSTEM, ...pointedTo].concat(...groups.map(({ likely }) => likely)),
    vacant: groups.flatMap(({ vacant }) => vacant),
  }
}
