import {
  CURSOR_MARKER,
  isKeyRelease,
  ProcessTerminal,
  renderFakeCursor,
  truncateToWidth,
  visibleWidth,
} from '@earendil-works/pi-tui'

interface View {
  /** The live tail. `CURSOR_MARKER` in a line puts the cursor there. */
  render(width: number, height: number): string[]
  handleInput(data: string): void
}

const FRAME_MS = 16
/** Marks in the library's fields, meant for its renderer. Sent on, they would make tmux swallow what follows. */
const MARKS = [CURSOR_MARKER, ...renderFakeCursor('\n').split('\n')]
const BEGIN = '\x1b[?2026h\x1b[?25l'
const END = '\x1b[?2026l'
const ERASE_LINE = '\x1b[2K'
/** From the second column, since tmux copies the screen into its history when all of it is erased. */
const ERASE_DOWN = `${ERASE_LINE}\x1b[C\x1b[J\r`

/**
 * Finished lines are written once and forgotten, and only the tail below them is redrawn. The library's own renderer
 * keeps every line, and clears the scrollback on a resize.
 */
export class Screen {
  readonly terminal = new ProcessTerminal()
  /** Bound now, because the chat later diverts what others write. */
  readonly #write = process.stdout.write.bind(process.stdout)
  #view?: View
  #finished: string[] = []
  #shown: string[] = []
  #cursor = { row: 0, column: 0 }
  #drawnWidth = 0
  #timer?: NodeJS.Timeout
  #isOpen = false

  get width(): number {
    return Math.max(8, this.terminal.columns)
  }

  get isOpen(): boolean {
    return this.#isOpen
  }

  open(view = this.#view): void {
    this.#view = view
    const onInput = (data: string): void => {
      if (!isKeyRelease(data)) view?.handleInput(data)
      this.requestRender()
    }
    this.terminal.start(onInput, () => this.#draw())
    this.#isOpen = true
    this.#draw()
  }

  /** Erases the tail, and leaves the terminal as it was found. */
  close(): void {
    if (!this.#isOpen) return
    this.#isOpen = false
    this.#paint([], '\x1b[?25h')
    this.terminal.stop()
  }

  /** Gives the terminal to another program for a while. */
  async lend<Result>(work: () => Promise<Result>): Promise<Result> {
    this.close()
    try {
      return await work()
    } finally {
      this.open()
    }
  }

  /** Sends lines to the scrollback. They must be printable already, apart from their styles. */
  print(lines: readonly string[]): void {
    for (const line of lines) this.#finished.push(line)
    this.requestRender()
  }

  requestRender(): void {
    this.#timer ??= setTimeout(() => this.#draw(), FRAME_MS)
  }

  ring(): void {
    if (this.#isOpen) this.#write('\x07')
  }

  #draw(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    if (!this.#isOpen || !this.#view) return
    // A line that has scrolled off the top can no longer be erased.
    const height = Math.max(1, this.terminal.rows - 1)
    const lines = this.#view.render(this.width, height).slice(-height)
    this.#paint(lines, lines.some((line) => line.includes(CURSOR_MARKER)) ? '\x1b[?25h' : '')
  }

  #paint(marked: string[], ending: string): void {
    const { columns } = this.terminal
    const lines = marked.map((line) => fit(unmarked(line).trimEnd(), columns))
    const finished = this.#finished.splice(0)
    const kept = finished.length === 0 && columns === this.#drawnWidth ? this.#shown : []
    const rows = lines.length > 0 ? lines : ['']
    const tail = rows.map((line, row) => {
      if (row === rows.length - 1) return ERASE_DOWN + line
      return line === kept[row] ? '' : ERASE_LINE + line
    })
    const cursor = cursorIn(marked)
    const output = [
      `\r${move(this.#rowsAboveCursor(columns), 'A')}`,
      ...finished.map((line) => `${ERASE_LINE}${line}\r\n`),
      // Without wrapping, a character whose width the terminal judges otherwise cannot shift the rows.
      `\x1b[?7l${tail.join('\r\n')}\x1b[?7h`,
      `\r${move(rows.length - 1 - cursor.row, 'A')}${move(cursor.column, 'C')}`,
    ]
    this.#write(BEGIN + output.join('') + ending + END)
    this.#shown = lines
    this.#cursor = cursor
    this.#drawnWidth = columns
  }

  /** A terminal that was made narrower has wrapped the tail. */
  #rowsAboveCursor(columns: number): number {
    const { row, column } = this.#cursor
    if (columns >= this.#drawnWidth) return row
    const heightOf = (line: string): number => Math.max(1, Math.ceil(visibleWidth(line) / columns))
    const within = Math.min(Math.floor(column / columns), heightOf(this.#shown[row] ?? '') - 1)
    return this.#shown.slice(0, row).reduce((sum, line) => sum + heightOf(line), within)
  }
}

function unmarked(line: string): string {
  return MARKS.reduce((rest, mark) => rest.replaceAll(mark, ''), line)
}

function fit(line: string, width: number): string {
  return visibleWidth(line) > width ? truncateToWidth(line, width, '…') : line
}

function move(distance: number, direction: 'A' | 'C'): string {
  return distance > 0 ? `\x1b[${distance}${direction}` : ''
}

function cursorIn(lines: string[]): { row: number; column: number } {
  const row = lines.findIndex((line) => line.includes(CURSOR_MARKER))
  if (row < 0) return { row: Math.max(0, lines.length - 1), column: 0 }
  return { row, column: visibleWidth(lines[row]?.split(CURSOR_MARKER)[0] ?? '') }
}
