export interface Options {
  runs?: number
  /** The names of the measures to take. */
  only?: string[]
  /** The path of pi's command. */
  pi?: string
}

export type Figures = Record<string, number>

/** Every run's figures, by name and then by column. */
export class Samples {
  readonly #rows = new Map<string, Record<string, number[]>>()

  add(figures: Figures, column = ''): void {
    for (const [name, value] of Object.entries(figures)) {
      this.#rows.set(name, { ...this.#rows.get(name), [column]: [...this.of(name, column), value] })
    }
  }

  get names(): string[] {
    return [...this.#rows.keys()]
  }

  of(name: string, column = ''): number[] {
    return this.#rows.get(name)?.[column] ?? []
  }

  median(name: string, column = ''): number {
    return median(this.of(name, column))
  }
}

export function chosen<Measure>(measures: Record<string, Measure>, only = Object.keys(measures)): Measure[] {
  return only.map((name) => {
    if (!measures[name]) throw new Error(`"${name}" is not one of: ${Object.keys(measures).join(', ')}.`)
    return measures[name]
  })
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index))
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0)
}

/** `NaN` when there are no values. */
export function percentile(values: number[], share: number): number {
  const [sorted, place] = [values.toSorted((a, b) => a - b), (values.length - 1) * share]
  return (Number(sorted[Math.floor(place)]) + Number(sorted[Math.ceil(place)])) / 2
}

export function median(values: number[]): number {
  return percentile(values, 0.5)
}

export function printTable(head: string[], rows: (string | number)[][]): void {
  console.log([head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.map(shown).join(' | ')} |\n`).join(''))
}

export function shown(cell: string | number): string {
  if (typeof cell === 'string') return cell
  return Number.isNaN(cell) ? '' : (cell >= 100 ? Math.round(cell) : Number(cell.toPrecision(3))).toLocaleString('en')
}
