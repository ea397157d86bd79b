import { type Command, tailOf } from '@cinch/core'

const MAX_OUTPUT = 1_000_000

/** A command that runs in Cinch's sandbox for an agent. It keeps the end of its output. */
export class Terminal {
  readonly exited: Promise<{ exitCode: number }>
  #text = ''
  #isCut = false
  #exit?: { exitCode: number }

  constructor(
    private readonly command: Command,
    private readonly limit = MAX_OUTPUT,
  ) {
    this.exited = this.#read()
    this.exited.catch(() => {})
  }

  get state(): { output: string; truncated: boolean; exitStatus?: { exitCode: number } } {
    return { output: this.#text, truncated: this.#isCut, exitStatus: this.#exit }
  }

  kill(): void {
    this.command.kill()
  }

  async #read(): Promise<{ exitCode: number }> {
    const decoder = new TextDecoder()
    for await (const chunk of this.command.output) {
      const text = this.#text + decoder.decode(chunk, { stream: true })
      this.#text = tailOf(text, Math.min(this.limit, MAX_OUTPUT))
      this.#isCut ||= this.#text.length < text.length
    }
    this.#exit = { exitCode: (await this.command.exited).code }
    return this.#exit
  }
}
