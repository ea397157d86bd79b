import type { Effort, Mode, Tier } from '@cinch/core'
import { type Place, Store, Unsaved, useMe } from 'cinch/client'
import { createRef } from 'react'
import type { Attachment } from './images'

interface Message {
  text: string
  images: Attachment[]
}

export interface Outgoing extends Message {
  /** The server stores a prompt once, however often it is sent with this. */
  key: string
  steer: boolean
  /** It has been sent as a command, and no answer has come. */
  isTried?: boolean
}

export interface Choices {
  model?: string | null
  effort?: Effort | null
  mode?: Mode
  tier?: Tier
}

/** All that the server does not have yet. */
interface DraftState extends Message {
  outbox: Outgoing[]
  /** For the session that the first message makes. */
  choices: Choices
  /** Names that session, so that a second try makes no second one. */
  startKey?: string
}

/** What a command said, or why a message came back. */
type Outcome = { line: string; text: string } | { error: unknown }

export const BLANK: DraftState = { text: '', images: [], outbox: [], choices: {}, startKey: undefined }

/** One person's unsent work at one place. It outlasts the component and the page. */
export class Draft extends Store<DraftState> {
  readonly outcome = new Store<Outcome | undefined>(undefined)
  readonly #name: string
  readonly #stored: Unsaved<DraftState>
  isSending = false
  /** The box, while it is on the page. */
  readonly box = createRef<HTMLTextAreaElement>()

  constructor(
    readonly person: string,
    readonly place: Place,
  ) {
    super(BLANK)
    this.#name = place.session ?? place.cwd
    this.#stored = new Unsaved(person, 'message')
    this.set({ ...BLANK, ...this.#stored.get(this.#name) })
  }

  change(change: Partial<DraftState>): void {
    this.set({ ...this.get(), ...change })
    const isBlank = JSON.stringify(this.get()) === JSON.stringify(BLANK)
    this.#stored.set(this.#name, isBlank ? undefined : this.get())
  }

  /** Puts messages back in the box, ahead of whatever has been typed since. */
  restore(...messages: Message[]): void {
    const all = [...messages, this.get()]
    const text = all.flatMap(({ text }) => text || []).join('\n\n')
    this.change({ text, images: all.flatMap(({ images }) => images) })
  }

  focus(): void {
    this.box.current?.focus()
  }
}

const drafts = new Map<string, Draft>()

export function draftAt(person: string, { session, cwd }: Place): Draft {
  const name = `${person} ${session ?? cwd}`
  if (!drafts.has(name)) drafts.set(name, new Draft(person, { session, cwd }))
  return drafts.get(name) as Draft
}

export function useDraft(place: Place): Draft {
  return draftAt(useMe().id, place)
}
