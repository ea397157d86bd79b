/** Work that joins the same line runs in order, and other lines run beside it. */
export class Lines {
  readonly #last = new Map<string, Promise<unknown>>()

  join<Result>(line: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.#last.get(line) ?? Promise.resolve()).then(work)
    const leave = (): unknown => this.#last.get(line) === done && this.#last.delete(line)
    const done = result.then(leave, leave)
    this.#last.set(line, done)
    return result
  }
}
