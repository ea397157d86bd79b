import { join } from 'node:path'
import { remoteOf, SettingsError, sha256, ToolError, writePrivate } from '@cinch/core'
import { findProgram, SYSTEM_PATH } from '../backends/programs'
import type { Site } from '../layout/layout'
import { absolute, entryAt, quote } from '../paths'
import { type ShellProcess, startDetached } from '../process/supervisor'

/** No name starts with a dash, or holds what a shell would act on in a `ProxyCommand`. */
const ORIGIN = /^ssh:\/\/(?:(\w[\w.@-]*)@)?(\w[\w.-]*|\[[\da-f:.]+\])(?::(\d{1,5}))?$/i

/** These win over the user's config. A shared master is not joined, since it was opened without them. */
const OPTIONS = `BatchMode=yes StrictHostKeyChecking=yes NoHostAuthenticationForLocalhost=no UpdateHostKeys=no
  ForwardAgent=no ForwardX11=no ClearAllForwardings=yes Tunnel=no GSSAPIDelegateCredentials=no PermitLocalCommand=no
  ControlMaster=no ControlPath=none RemoteCommand=none RequestTTY=no LogLevel=ERROR
  ConnectTimeout=15 ServerAliveInterval=15 ServerAliveCountMax=3`.split(/\s+/)

/** Any login shell can run this, and it takes no bash from a folder that a command could write. */
const START_BASH = `exec /bin/sh -c 'exec "$(PATH=${SYSTEM_PATH}; command -v bash || echo /bin/bash)" --norc -s'`

export function badUrl(url: string): SettingsError {
  return new SettingsError(
    'BAD_URL',
    `${JSON.stringify(url)} is not a remote folder. Write it as ssh://[user@]host[:port]/path.`,
  )
}

/** The words after `ssh` with which a person reaches the same machine. */
function destinationOf(origin: string): string[] {
  const [, user, name, port] = ORIGIN.exec(remoteOf(origin)?.origin ?? '') ?? []
  if (!name || Number(port) > 65_535 || Number(port) === 0) throw badUrl(origin)
  const address = name.replace(/[[\]]/g, '')
  return [...(port ? ['-p', port] : []), user ? `${user}@${address}` : address]
}

function chosenConfig({ host: { env, cwd, userHome } }: Site): string | undefined {
  const file = env.CINCH_SSH_CONFIG && absolute(env.CINCH_SSH_CONFIG, cwd, userHome)
  if (!file || entryAt(file)) return file || undefined
  throw new SettingsError('BAD_SETTING', `CINCH_SSH_CONFIG names ${file}, which does not exist. Correct or unset it.`)
}

/** In a file and not in flags, since ssh hands only the file on to a jump host. An option's first value counts. */
function writeConfig(site: Site): string {
  const chosen = chosenConfig(site)
  const theirs = chosen ? [chosen] : ['~/.ssh/config', '/etc/ssh/ssh_config']
  const text = [...OPTIONS, ...theirs.map((file) => `Include ${JSON.stringify(file)}`), ''].join('\n')
  const file = join(site.host.home, 'cache', `ssh-${sha256(text).slice(0, 16)}.conf`)
  writePrivate(file, text)
  return file
}

/** It has no terminal and no askpass, so that nothing on the way, such as a jump host, can prompt. */
export function startSsh(origin: string, site: Site): ShellProcess {
  const destination = destinationOf(origin)
  const ssh = findProgram('ssh', { boundary: { cwd: site.host.cwd, writable: [] }, site })
  if (!ssh)
    throw new ToolError(
      'NO_PROGRAM',
      `${origin} needs ssh. Install OpenSSH's client: \`sudo apt install openssh-client\`.`,
    )
  const env = { ...Object.fromEntries(site.variables.usable), SSH_ASKPASS_REQUIRE: 'never', DISPLAY: undefined }
  return startDetached([ssh, '-F', writeConfig(site), ...destination, START_BASH], env)
}

/** ssh gives one exit code for every failure, so its words are all there is to go by. */
export function connectionFailure(origin: string, site: Site, complaint: string): ToolError {
  const config = chosenConfig(site)
  const words = [...(config ? ['-F', config] : []), ...destinationOf(origin)]
  const command = `\`ssh -o StrictHostKeyChecking=ask ${words.map(quote).join(' ')}\``
  if (/IDENTIFICATION HAS CHANGED|REVOKED HOST KEY/.test(complaint)) {
    const removal = /ssh-keygen -f .*/.exec(complaint)?.[0].trim() ?? 'ssh-keygen -R HOST'
    const advice = `If its owner confirms the new key, run \`${removal}\` and then ${command}.`
    return new ToolError(
      'HOST_KEY_CHANGED',
      `The host key of ${origin} has changed, so this may be another machine. ${advice}`,
    )
  }
  if (complaint.includes('Host key verification failed')) {
    return new ToolError(
      'HOST_KEY_UNKNOWN',
      `The host key of ${origin}, or of a jump host on the way, is not known. Run ${command} once, and check the fingerprint before you accept it.`,
    )
  }
  if (complaint.includes('Permission denied (')) {
    return new ToolError(
      'SSH_DENIED',
      `${origin} accepted no key, and Cinch cannot type a password. Load yours with \`ssh-add\` or install it with \`ssh-copy-id\`, until ${command} asks nothing.`,
    )
  }
  const cause = complaint.trim().split(/\r?\n/).slice(-3).join(' ') || 'it did not answer'
  return new ToolError('SSH_FAILED', `Could not get a shell on ${origin} (${cause}). Check that ${command} works.`)
}
