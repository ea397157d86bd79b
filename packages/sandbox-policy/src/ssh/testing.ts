import { execFileSync, spawn } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { type Folder, freePort, Site } from '@cinch/core/testing'
import { onTestFinished } from 'vitest'
import { quote } from '../paths'

export const SSHD = '/usr/sbin/sshd'

export interface SshdOptions {
  /** The remote user's home folder. By default a new one. */
  home?: string
  /** More variables of the remote user. */
  env?: Record<string, string | undefined>
  /** What the remote sees in place of a path, by that path. It needs bubblewrap. Here, the path stays as it is. */
  mounts?: Record<string, string>
}

export interface Sshd {
  /** `ssh://box`, an alias in the client's config. */
  origin: string
  url(path: string): string
  /** Give it to the host: it makes ssh use this server's config, key and known_hosts, and none of the user's. */
  env: { CINCH_SSH_CONFIG: string }
  /** Holds `config`, `known_hosts` and the keys. */
  folder: Folder
  home: string
  /** How many times a client has signed in. */
  logins(): number
  /** Cuts every open connection. The server goes on listening. */
  drop(): void
}

const KEY_FILES = ['host', 'host.pub', 'user', 'user.pub']
let keys: string[] | undefined

/** One pair of keys serves all the servers of a test file. */
function writeKeys(folder: Folder): void {
  for (const [at, name] of KEY_FILES.entries()) {
    if (keys) writeFileSync(folder.join(name), keys[at] ?? '', { mode: 0o600 })
    else if (!folder.has(name)) execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', folder.join(name)])
  }
  keys ??= KEY_FILES.map((name) => folder.read(name))
}

function childrenOf(pid: number): number[] {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number)
}

/** A real sshd on loopback, for the current user, until the test ends. Use it under `needs('ssh', SSHD)`. */
export async function startSshd({ mounts, ...options }: SshdOptions = {}): Promise<Sshd> {
  const { root: folder, userHome } = new Site()
  const { home = userHome.path } = options
  const port = await freePort()
  writeKeys(folder)
  const variables = Object.entries({ ...options.env, HOME: home }).filter(([, value]) => value !== undefined)
  const binds = Object.entries(mounts ?? {}).flatMap(([path, source]) => ['--dev-bind', source, path])
  const settings = `ListenAddress 127.0.0.1:${port}
    HostKey ${folder.join('host')}
    AuthorizedKeysFile ${folder.join('user.pub')}
    AuthenticationMethods publickey
    PidFile none
    StrictModes no
    PermitUserRC no
    SetEnv ${variables.map((pair) => JSON.stringify(pair.join('='))).join(' ')}
    ${mounts ? `ForceCommand exec bwrap --dev-bind / / ${binds.map(quote).join(' ')} sh -c "$SSH_ORIGINAL_COMMAND"` : ''}\n`
  folder.write('known_hosts', `[127.0.0.1]:${port} ${folder.read('host.pub')}`)
  const config = `HostName 127.0.0.1
    Port ${port}
    IdentityFile ${folder.join('user')}
    IdentitiesOnly yes
    IdentityAgent none
    KexAlgorithms ecdh-sha2-nistp256
    Ciphers aes128-gcm@openssh.com
    UserKnownHostsFile ${folder.join('known_hosts')}
    GlobalKnownHostsFile /dev/null\n`

  // Run by root, sshd insists on this folder, which its service would have made.
  if (process.getuid?.() === 0) mkdirSync('/run/sshd', { recursive: true })
  const server = spawn(SSHD, ['-D', '-e', '-f', folder.write('sshd_config', settings)])
  onTestFinished(() => void server.kill())
  const log: string[] = []
  await new Promise((resolve, reject) => {
    createInterface(server.stderr).on('line', (line) => log.push(line) && line.includes('listening') && resolve(line))
    server.on('error', reject).on('close', () => reject(new Error(`sshd ended: ${log.join('\n')}`)))
  })
  return {
    origin: 'ssh://box',
    url: (path) => `ssh://box${path}`,
    env: { CINCH_SSH_CONFIG: folder.write('config', config) },
    folder,
    home,
    logins: () => log.filter((line) => line.startsWith('Accepted')).length,
    drop() {
      const isServer = (pid: number) => readFileSync(`/proc/${pid}/comm`, 'utf8').startsWith('sshd')
      const under = (pid: number): number[] =>
        childrenOf(pid)
          .filter(isServer)
          .flatMap((child) => [...under(child), child])
      for (const pid of server.pid ? under(server.pid) : []) process.kill(pid, 'SIGKILL')
    },
  }
}
