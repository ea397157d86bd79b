import { dirname } from 'node:path'
import { findRepository } from '../../layout/git'
import { ancestors, entryAt, quote, realPathOrSelf } from '../../paths'
import { askFor, type Hearing, shown } from '../hearing'
import { missingForPath, missingForScript, missingForWords } from '../remedies'
import type { Remedy } from '../rules/rule'
import { changesWholeTree } from '../shell/git'
import { literal, UNKNOWN } from '../shell/words'

/** Returns the paths outside the workspace that the call may write, if it goes ahead. */
export function judgePaths(hearing: Hearing): string[] {
  const { call, touches, verdict } = hearing
  const granted: string[] = []
  for (const { path, use, by, certainty } of touches) {
    if (typeof by !== 'string' && use === 'write' && certainty === 'sure') granted.push(...allowedAround(hearing, path))
    // What else a command touches is only inferred, and is left to the sandbox.
    if (by !== 'tool' && !(by === 'redirect' && use === 'write' && certainty === 'sure')) continue
    const refusal = call.fs.refusal(path, use)
    if (refusal?.kind === 'outside') granted.push(askOutside(hearing, path))
    else if (refusal) verdict.deny(refusal.message)
  }
  return [...new Set([...granted, ...judgeWorkTrees(hearing)])]
}

/** What an allow rule opens for a command's argument. The folder, if it can, since `mv` and `sed -i` change that. */
function allowedAround({ call, allow }: Hearing, path: string): string[] {
  if (!allow.onPath(path, 'write') || call.fs.refusal(path, 'write')?.kind !== 'outside') return []
  return [...ancestors(path), path]
    .filter((one) => one !== '/' && entryAt(one) && allow.onPath(one, 'write'))
    .slice(0, 1)
}

/** The flag names a folder of this machine. */
function addDirFlag({ call }: Hearing, folder?: string): string | undefined {
  return folder && !call.boundary.remote ? `--add-dir ${quote(folder)}` : undefined
}

function askOutside(hearing: Hearing, path: string): string {
  // A sandbox can open to a command only what exists.
  const granted = hearing.call.access.exec ? ([path, ...ancestors(path)].find(entryAt) ?? path) : path
  const widened = granted === path ? '' : ` It does not exist yet, so this call could write all of ${granted}.`
  const folder = [granted, dirname(granted)].find((one) => entryAt(one)?.isDirectory())
  const missing = missingForPath(hearing, granted, 'write').map((remedy) => ({
    ...remedy,
    exact: remedy.exact && !widened,
  }))
  if (granted === '/') hearing.verdict.deny('No call is given the whole disk to write. Name a folder that exists.')
  askFor(
    hearing,
    `It writes to ${path}, which is outside the workspace.${widened}`,
    missing,
    addDirFlag(hearing, folder),
  )
  return granted
}

/** From a subfolder, git could move HEAD and the index but not the other files, and would still exit with 0. */
function judgeWorkTrees(hearing: Hearing): string[] {
  const { fs } = hearing.call
  return hearing.script.commands.filter(changesWholeTree).flatMap((command) => {
    const tops = command.folders.flatMap((folder) => findRepository(realPathOrSelf(folder)) ?? [])
    const halfWritable = tops.filter(
      ({ top, store }) => fs.refusal(top, 'write')?.kind === 'outside' && !fs.refusal(store, 'write'),
    )
    return halfWritable.map(({ top }) => {
      const reason = `${shown(command)} changes the whole work tree, ${top}, and the workspace is only part of it.`
      askFor(hearing, reason, missingForPath(hearing, top, 'write'), addDirFlag(hearing, top))
      return top
    })
  })
}

export function judgeNetwork(hearing: Hearing): void {
  const { call, allow, verdict, mode } = hearing
  if (!call.access.net || call.boundary.network) return
  if (mode === 'plan' && call.access.exec) {
    verdict.ask('It uses the network, where plan mode cannot keep a command from changing things.')
  } else if (!allow.naming('network') && (call.access.exec || !allow.naming(call.name))) {
    const missing = missingForNetwork(hearing)
    const isNarrow = missing.length <= 3 && missing.every(({ exact }) => exact)
    if (typeof call.access.net === 'string' && missing.length > 0) askForHost(hearing, call.access.net)
    else askFor(hearing, 'It uses the network.', missing, isNarrow ? undefined : '--allow network')
  }
}

function askForHost(hearing: Hearing, host: string): void {
  if (!hearing.allow.onHost(host))
    askFor(hearing, `It contacts ${host}.`, [{ rule: `web_fetch(${host})`, exact: true }])
}

/** The whole call gets the network, so every command in it must be allowed to. */
function missingForNetwork(hearing: Hearing): Remedy[] {
  const { call, script } = hearing
  if (typeof call.access.exec !== 'string') return missingForWords(hearing, 'network', [literal(call.name)])
  const opensSocket = script.redirects.some(({ target }) => !target.sure || /^\/dev\/(tcp|udp)\//.test(target.text))
  return opensSocket ? missingForWords(hearing, 'network', [UNKNOWN]) : missingForScript(hearing, 'network', true)
}
