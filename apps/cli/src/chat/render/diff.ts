import { style } from './style'
import { wrap } from './text'

/** A unified diff, whole: long lines wrap, since an approval shows it. */
export function renderDiff(patch: string, width: number): string[] {
  return patch
    .trimEnd()
    .split('\n')
    .flatMap((line) => wrap(line, width).map(line[0] === '+' ? style.green : line[0] === '-' ? style.red : style.dim))
}
