import { note, type Style, say, sayJson } from '@cinch/cli'
import { oneLine } from '@cinch/core'

export type Print = (text: string, style?: Style) => void

/** A row for each item. Every column but the last is padded. */
export function table(rows: (string | number)[][], print: Print = say): void {
  const cells = rows.map((row) => row.map((cell) => oneLine(String(cell), 300)))
  const widths = cells[0]?.map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0)) ?? []
  for (const row of cells)
    print(
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join('  ')
        .trimEnd(),
    )
}

export function listing<Item>(
  items: Item[],
  { json }: { json?: boolean },
  whenEmpty: string,
  rowOf: (item: Item) => (string | number)[],
): void {
  if (json) sayJson(items, 2)
  else if (items.length === 0) note(whenEmpty)
  else table(items.map(rowOf))
}
