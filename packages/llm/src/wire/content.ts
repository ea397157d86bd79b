import { attempt, EFFORTS, type Effort, isRecord, mayHoldHalfPair } from '@cinch/core'
import type { InputMessage, Place } from './types'

const NO_IMAGES = '[An image is left out here, because this model takes only text.]'

export interface Content {
  /** Never blank, which several providers refuse. */
  text: string
  images: { mediaType: string; data: string }[]
}

export function contentOf(message: InputMessage, { request, endpoint }: Place): Content {
  const attached = message.images ?? []
  const images = attached.flatMap(({ mediaType, blob }) => {
    const data = endpoint.model.takesImages ? request.images.get(blob) : undefined
    return data ? [{ mediaType, data }] : []
  })
  const text = images.length < attached.length ? `${message.text}\n${NO_IMAGES}` : message.text
  return { text: text.trim() ? text : message.role === 'tool' ? '(no output)' : '(no text)', images }
}

export function dataUrl({ mediaType, data }: Content['images'][number]): string {
  return `data:${mediaType};base64,${data}`
}

/** Half a surrogate pair is legal in JSON, but providers refuse the whole request for it. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value)
  if (!mayHoldHalfPair(json)) return json
  return JSON.stringify(value, (_key, item) => (typeof item === 'string' ? item.toWellFormed() : item))
}

export function parseJson(text: string): unknown {
  return attempt(() => JSON.parse(text))
}

/** Some servers send a call's arguments as an object, and not as its text. */
export function argumentsText(value: unknown): string {
  if (typeof value === 'string') return value
  return value === undefined || value === null ? '' : JSON.stringify(value)
}

export function nativeOf(part: { native?: unknown } | undefined): Record<string, unknown> {
  return isRecord(part?.native) ? part.native : {}
}

/** The lowest level on offer that is at least `effort`, or else the highest. */
export function nearestEffort(effort: Effort, offered: readonly [Effort, ...Effort[]]): Effort {
  return offered.find((level) => EFFORTS.indexOf(level) >= EFFORTS.indexOf(effort)) ?? offered.at(-1) ?? offered[0]
}

/** A count from a server, which may be missing or null. */
export function count(value: unknown): number {
  return typeof value === 'number' && value > 0 ? value : 0
}
