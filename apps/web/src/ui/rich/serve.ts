/** The worker's end of a `Background`. */
export function serve<Input>(work: (input: Input) => Promise<unknown>): void {
  addEventListener('message', ({ data }) =>
    work(data).then(
      (output) => postMessage({ output }),
      (error) => postMessage({ error: String(error?.message ?? error) }),
    ),
  )
}
