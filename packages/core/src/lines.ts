const NEW_LINE = 0x0a

export const TOO_LONG = Symbol('too long')

/** A line over `maxBytes` is reported as soon as it gets there, and the rest of it is skipped. */
export async function* linesOf(
  input: AsyncIterable<Buffer>,
  maxBytes: number,
): AsyncGenerator<string | typeof TOO_LONG> {
  let pieces: Buffer[] = []
  let size = 0
  for await (const chunk of input) {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEW_LINE, start) + 1 || chunk.length
      const fitted = size <= maxBytes
      size += end - start
      if (size <= maxBytes) pieces.push(chunk.subarray(start, end))
      else if (fitted) {
        pieces = []
        yield TOO_LONG
      }
      start = end
      if (chunk[end - 1] !== NEW_LINE) continue
      yield Buffer.concat(pieces).toString()
      pieces = []
      size = 0
    }
  }
  yield Buffer.concat(pieces).toString()
}
