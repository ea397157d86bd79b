import { ask, connection, revealed, type ServerError, t, toast } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Rewound } from '../undo'

interface FileOfTurn {
  session: string
  turn: number
  path: string
}

interface Rewind {
  session: string
  /** Without it, the latest rewind is undone. */
  turn?: number
  latest?: number
}

const MAX_NAMED = 12

/** It asks nothing first, because it can be taken back. */
export async function revert(file: FileOfTurn, undo: boolean): Promise<void> {
  try {
    await connection.call('changes/revert', { ...file, undo })
  } catch (error) {
    if ((error as ServerError).code !== 'EDITED_SINCE') throw error
    ask({
      title: t('This file has other edits', '此文件还有其他改动'),
      body: (
        <div className="stack">
          {listOf([file.path])}
          {undo
            ? t(
                'It has changed since you reverted it. Going on overwrites those edits.',
                '还原之后它又被修改过。继续会覆盖这些改动。',
              )
            : t(
                'It has changes that this turn did not make. Reverting discards those too, and “Undo revert” brings them back.',
                '其中有些改动并非来自这一轮。还原会一并丢弃它们，之后可用“撤销还原”找回。',
              )}
        </div>
      ),
      action: undo ? t('Overwrite', '覆盖') : t('Revert anyway', '仍然还原'),
      danger: true,
      run: () => connection.call('changes/revert', { ...file, undo, force: true }),
    })
  }
}

export function confirmRewind(target: Rewind, number: number, later: number, isRemote: boolean): void {
  const turns =
    later === 0
      ? t('This turn leaves', '这一轮')
      : t(`This turn and the ${later === 1 ? 'one' : later} after it leave`, `这一轮及其后的 ${later} 轮`)
  ask({
    title: t(`Rewind to before turn ${number}?`, `回退到第 ${number} 轮之前？`),
    body: isRemote
      ? t(
          `${turns} the conversation. The files stay as they are: a remote workspace has no checkpoints.`,
          `${turns}将从对话中移除。远程工作区没有检查点，文件保持不变。`,
        )
      : t(
          `${turns} the conversation, and the files go back to how they were. Commits, ignored files and anything outside the workspace stay as they are. You can undo this.`,
          `${turns}将从对话中移除，文件会恢复到当时的状态。提交、被忽略的文件以及工作区之外的内容保持不变。此操作可以撤销。`,
        ),
    action: t('Rewind', '回退'),
    danger: true,
    run: () => rewind(target),
  })
}

export async function rewind(target: Rewind, force = false): Promise<void> {
  const answer = await connection.call<Rewound>('changes/rewind', { ...target, force })
  if ('refused' in answer) return confirmForce(target, answer.refused === 'ONLY_COPY', answer.paths)
  if (answer.warnings.length === 0)
    return toast(target.turn ? t('Rewound', '已回退') : t('Rewind undone', '已撤销回退'), 'success')
  ask({
    title: t('Done, but not everything went back', '已完成，但有些内容未能恢复'),
    body: listOf(answer.warnings),
    action: t('OK', '知道了'),
    run() {},
  })
}

function confirmForce(target: Rewind, isOnlyCopy: boolean, paths: string[]): void {
  ask({
    title: isOnlyCopy
      ? t('These files may be the only copy', '这些文件可能是唯一的副本')
      : t('These files have later edits', '这些文件之后又被修改过'),
    body: (
      <div className="stack">
        {listOf(paths)}
        {target.turn
          ? t(
              'Nothing has changed yet. Going on discards what they hold now, and “Undo rewind” brings it back.',
              '目前尚未做任何更改。继续会丢弃它们现在的内容，之后可用“撤销回退”找回。',
            )
          : t('Nothing has changed yet. Going on overwrites them.', '目前尚未做任何更改。继续会覆盖它们。')}
      </div>
    ),
    action: target.turn ? t('Rewind anyway', '仍然回退') : t('Overwrite', '覆盖'),
    danger: true,
    run: () => rewind(target, true),
  })
}

function listOf(lines: string[]): ReactNode {
  const more = lines.length - MAX_NAMED
  return (
    <ul className="changes-named">
      {lines.slice(0, MAX_NAMED).map((line) => (
        <li key={line}>
          <code>{revealed(line)}</code>
        </li>
      ))}
      {more > 0 && <li>{t(`and ${more} more`, `以及另外 ${more} 个`)}</li>}
    </ul>
  )
}
