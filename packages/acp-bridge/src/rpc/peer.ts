import type { Writable } from 'node:stream'
import { attempt, isRecord, linesOf, TOO_LONG } from '@cinch/core'
import {
  createJSONRPCErrorResponse,
  createJSONRPCRequest,
  isJSONRPCID,
  JSONRPCClient,
  JSONRPCErrorCode,
  JSONRPCErrorException,
  type JSONRPCID,
  type JSONRPCRequest,
  type JSONRPCResponse,
  JSONRPCServer,
} from 'json-rpc-2.0'
import { cancelled, disconnected, rpcErrorOf } from './errors'
import { Outbox } from './outbox'

const MAX_LINE_MB = 64
const CANCEL = '$/cancel_request'
const { ParseError, InvalidRequest } = JSONRPCErrorCode

/** `signal` aborts when the caller cancels the request, which is answered all the same. */
export type Method = (params: unknown, signal: AbortSignal) => unknown

/** One end of an ACP connection, the agent's or the client's: JSON-RPC both ways, one message a line. */
export class Peer {
  readonly outbox: Outbox
  readonly #server = new JSONRPCServer<AbortSignal>({ errorListener() {} })
  readonly #client = new JSONRPCClient((message) => this.outbox.send(message))
  readonly #serving = new Set<{ id?: JSONRPCID; abort: AbortController; answered: PromiseLike<void> }>()
  #lastId = 0
  #isClosed = false

  constructor(output: Writable, redact: (text: string) => string) {
    this.outbox = new Outbox(output)
    this.#server.mapErrorToJSONRPCErrorResponse = (id, cause) => {
      const { code, message, data } = rpcErrorOf(cause)
      return createJSONRPCErrorResponse(id, code, redact(message), data)
    }
    this.#server.addMethod(CANCEL, (params) => {
      for (const { id, abort } of this.#serving) if (id === params?.requestId) abort.abort(cancelled())
    })
  }

  /** Whether the other end can no longer answer. */
  get isClosed(): boolean {
    return this.#isClosed
  }

  handle(methods: Record<string, Method>): void {
    for (const [name, method] of Object.entries(methods))
      this.#server.addMethod(name, async (params, signal) => (await method(params ?? {}, signal)) ?? {})
  }

  notify(method: string, params: object): void {
    this.outbox.send({ jsonrpc: '2.0', method, params })
  }

  /** An abort withdraws the request, and does not wait for the other end to agree. */
  async request(method: string, params: object, signal?: AbortSignal): Promise<unknown> {
    signal?.throwIfAborted()
    if (this.#isClosed) throw disconnected()
    const id = ++this.#lastId
    const withdraw = (): void => {
      this.notify(CANCEL, { requestId: id })
      this.#client.receive({ jsonrpc: '2.0', id, result: null })
    }
    signal?.addEventListener('abort', withdraw)
    const { result, error } = await this.#client.requestAdvanced(createJSONRPCRequest(id, method, params))
    signal?.removeEventListener('abort', withdraw)
    signal?.throwIfAborted()
    if (!error) return result
    throw this.#isClosed ? disconnected() : new JSONRPCErrorException(error.message, error.code, error.data)
  }

  /** Resolves when the input ends or breaks. */
  async listen(input: AsyncIterable<Buffer>): Promise<void> {
    try {
      for await (const line of linesOf(input, MAX_LINE_MB * 2 ** 20)) {
        if (line === TOO_LONG) this.#refuse(null, InvalidRequest, `A message is at most ${MAX_LINE_MB} MB.`)
        else if (line.trim()) this.#receive(line.trim())
      }
    } catch {
      // A broken input has ended as surely as a closed one.
    }
    this.#isClosed = true
    this.#client.rejectAllPendingRequests(disconnected().message)
  }

  /** Resolves once every request so far has its answer. */
  answered(): Promise<unknown> {
    return Promise.all([...this.#serving].map(({ answered }) => answered))
  }

  #receive(line: string): void {
    const message = attempt((): unknown => JSON.parse(line))
    const { id, method }: Record<string, unknown> = isRecord(message) ? message : {}
    if (message === undefined) this.#refuse(null, ParseError, 'This line is not JSON. Send one message a line.')
    else if (typeof method === 'string' && (id === undefined || isJSONRPCID(id))) this.#serve(message as JSONRPCRequest)
    else if (method === undefined && isJSONRPCID(id)) this.#client.receive(message as JSONRPCResponse)
    else this.#refuse(isJSONRPCID(id) ? id : null, InvalidRequest, 'A message is one JSON-RPC 2.0 object.')
  }

  #serve(request: JSONRPCRequest): void {
    const abort = new AbortController()
    const answered = this.#server.receive(request, abort.signal).then((response) => {
      this.#serving.delete(serving)
      if (response) this.outbox.send(response)
    })
    const serving = { id: request.id, abort, answered }
    this.#serving.add(serving)
  }

  #refuse(id: JSONRPCID, code: number, message: string): void {
    this.outbox.send(createJSONRPCErrorResponse(id, code, message))
  }
}
