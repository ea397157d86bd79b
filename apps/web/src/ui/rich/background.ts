import { useEffect, useState } from 'react'

interface Answer<Input, Output> {
  input: Input
  output?: Output
  error?: string
}

/** A worker that takes one job at a time. One that takes too long is ended, so no input can hang the page. */
export class Background<Input, Output> {
  #worker?: Worker
  #last: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly start: () => Worker,
    private readonly limitMs: number,
  ) {}

  /** A job that is no longer wanted when its time comes is skipped. */
  ask(input: Input, signal: AbortSignal): Promise<Answer<Input, Output> | undefined> {
    const answer = this.#last.then(() => (signal.aborted ? undefined : this.#run(input)))
    this.#last = answer
    return answer
  }

  async #run(input: Input): Promise<Answer<Input, Output>> {
    this.#worker ??= this.start()
    const worker = this.#worker
    const { promise, resolve } = Promise.withResolvers<{ output?: Output; error?: string }>()
    const fail = (): void => {
      worker.terminate()
      this.#worker = undefined
      resolve({})
    }
    const timer = setTimeout(fail, this.limitMs)
    worker.onerror = fail
    worker.onmessage = ({ data }) => resolve(data)
    worker.postMessage(input)
    return { input, ...(await promise.finally(() => clearTimeout(timer))) }
  }
}

/** The latest answer, which may be to an earlier input. It asks again whenever `input` is a new object. */
export function useBackground<Input, Output>(
  background: Background<Input, Output>,
  input: Input | undefined,
): Answer<Input, Output> | undefined {
  const [answer, setAnswer] = useState<Answer<Input, Output>>()
  useEffect(() => {
    const wanted = new AbortController()
    if (input) void background.ask(input, wanted.signal).then((next) => next && setAnswer(next))
    return () => wanted.abort()
  }, [background, input])
  return answer
}
