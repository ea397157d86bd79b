import { StringDecoder } from 'node:string_decoder'
import { isRecord, isTooDeep, MAX_NESTING, ModelError, messageOf } from '@cinch/core'
import { createParser, type EventSourceMessage, type ParseError } from 'eventsource-parser'
import { parseJson } from './content'
import { type Reader, ReportedFailure } from './types'

const MAX_EVENT_LENGTH = 16 * 2 ** 20
/** Nearly every delta, and too short to nest deep enough to overflow the stack. */
const SHORT_EVENT = 1000

/** Feeds a reader from a successful response. Servers mislabel their bodies, so the bytes decide what it is. */
export class EventFeed {
  readonly #decoder = new StringDecoder()
  readonly #parser = createParser({
    maxBufferSize: MAX_EVENT_LENGTH,
    onEvent: (event) => this.#onEvent(event),
    onError: (error) => this.#onStrayLine(error),
  })
  /** The body so far, until an event shows that it is a stream. */
  #plainBody: string | undefined = ''
  #atStart = true

  constructor(
    private readonly reader: Reader,
    private readonly address: string,
    private readonly explain: (failure: ReportedFailure) => ModelError,
  ) {}

  /** Says whether the stream has ended. */
  write(chunk: Buffer): boolean {
    let text = this.#decoder.write(chunk)
    if (this.#atStart && text) {
      text = text.replace(/^\uFEFF/, '')
      this.#atStart = false
    }
    if (this.#plainBody !== undefined) this.#plainBody += text
    try {
      this.#parser.feed(text)
      if (this.#plainBody && this.#plainBody.length > MAX_EVENT_LENGTH) throw this.#tooLarge()
    } catch (error) {
      throw this.#asModelError(error)
    }
    return this.reader.ended
  }

  /** The body has ended in good order. */
  end(): void {
    try {
      // Some servers leave out the blank line after their last event.
      this.#parser.feed('\n\n')
      if (this.#plainBody !== undefined) this.#readPlain(this.#plainBody.replace(/^:.*/gm, '').trim())
    } catch (error) {
      const failure = this.#asModelError(error)
      if (!this.reader.whole || failure.code !== 'BAD_STREAM') throw failure
    }
  }

  #onEvent({ event, data }: EventSourceMessage): void {
    this.#plainBody = undefined
    if (this.reader.ended) return
    this.#checkDepth(data)
    if (event === 'error') throw new ReportedFailure(parseJson(data) ?? data)
    const text = data[0] === '{' ? data : data.trim()
    if (text[0] === '{') this.reader.read(withoutFailure(JSON.parse(text)))
    else if (text === '[DONE]') this.reader.read({ type: 'done' } as never)
  }

  #onStrayLine({ type, field, value = '', line = '' }: ParseError): void {
    if (type === 'max-buffer-size-exceeded') throw this.#tooLarge()
    // llama.cpp has sent `error:` in place of `data:`, and gateways send a failure with no field name at all.
    if (field === 'error') throw new ReportedFailure(parseJson(value) ?? value)
    if (this.#plainBody === undefined && !this.reader.ended) withoutFailure(parseJson(line))
  }

  #readPlain(text: string): void {
    if (!text) return
    this.#checkDepth(text)
    const answer = withoutFailure(parseJson(text))
    if (isRecord(answer)) this.reader.readAnswer(answer)
    if (this.reader.whole) return
    if (isRecord(answer)) throw new ReportedFailure(answer)
    if (text.startsWith('{') || beginsAStream(text)) return
    const kind = text.startsWith('<') ? 'a web page' : 'text that is no reply'
    const step = 'Check that the base URL is that of the API, with its /v1, and that the network needs no sign-in.'
    throw new ModelError('BAD_STREAM', `${this.address} answered with ${kind}. ${step}`)
  }

  #checkDepth(json: string): void {
    if (json.length <= SHORT_EVENT || !isTooDeep(Buffer.from(json))) return
    const message = `${this.address} sent an event nested over ${MAX_NESTING} deep. Check that it is a model's API.`
    throw new ModelError('BAD_STREAM', message)
  }

  #tooLarge(): ModelError {
    const message = `${this.address} sent an event of over ${MAX_EVENT_LENGTH / 2 ** 20} MiB. Check that it is a model's API.`
    return new ModelError('BAD_STREAM', message)
  }

  #asModelError(error: unknown): ModelError {
    if (error instanceof ModelError) return error
    if (error instanceof ReportedFailure) return this.explain(error)
    // The parser's own message would quote the event, and perhaps part of a key in it.
    const reason = error instanceof SyntaxError ? 'it is not JSON' : messageOf(error)
    const message = `${this.address} sent an event that cannot be read: ${reason}. Try again.`
    return new ModelError('BAD_STREAM', message, { retryable: true })
  }
}

/** Whether a body with no event in it is a stream that was cut, perhaps within its first word. */
function beginsAStream(text: string): boolean {
  return ['event:', 'data:', 'id:', 'retry:'].some((field) => text.startsWith(field) || field.startsWith(text))
}

/** All three APIs report a failure in an `error` field, or in an event of that type. Each reader types the rest. */
function withoutFailure(event: unknown): never {
  const failed = Array.isArray(event) ? event[0]?.error : isRecord(event) && (event.error || event.type === 'error')
  if (failed) throw new ReportedFailure(event)
  return event as never
}
