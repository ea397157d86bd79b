import type { SessionEvent } from '@cinch/core'
import { Service } from 'cordis'
import type { ComponentType } from 'react'
import type { SessionInfo } from '../connection/feed'
import { t } from './preferences'
import { Store } from './store'

export type Icon = ComponentType<{ size?: number }>

/** Where the person is. */
export interface Place {
  session?: string
  cwd: string
}

interface Entry<Props> {
  /** Of the entries that share an id, the latest counts, so a plugin can replace a built-in one. */
  id: string
  /** Lower comes first. Built-in entries are between -100 and 100, and the default is 0. */
  order?: number
  /** Only admins get it. */
  admin?: boolean
  component: ComponentType<Props>
}

interface Titled<Props> extends Entry<Props> {
  /** The default is the id. */
  title?: string
  icon?: Icon
}

type EventOf<Type> = Extract<SessionEvent, { type: Type }>

export interface EventProps<Type = SessionEvent['type']> extends Required<Place> {
  event: EventOf<Type>
}

export interface ToolProps extends Required<Place> {
  call: EventOf<'tool/call'>
  start?: EventOf<'tool/start'>
  /** Names the children that it waits for, or last waited for. */
  parked?: EventOf<'tool/parked'>
  result?: EventOf<'tool/result'>
  /** What it has printed, until there is a result. */
  output?: string
}

type EventEntry = { [Type in SessionEvent['type']]: Entry<EventProps<Type>> & { event: Type } }[SessionEvent['type']]

/** The slots, each with the shape of its entries. A plugin adds a slot of its own with `declare module`. */
export interface SlotEntries {
  sidebar: Entry<Place>
  /** Beside the tabs. */
  header: Entry<Place>
  /** A `tab` stands above a session or a workspace, and any other page has a link in the sidebar. */
  page: Titled<Place> & {
    tab?: 'session' | 'workspace'
    /** The sessions that have this tab. The default is all. */
    when?(session: SessionInfo): boolean
  }
  settings: Titled<Place>
  /** Always rendered, above everything else. */
  'shell.overlay': Entry<Place>
  /** Shows the events of one type, or the calls of one tool. */
  conversation: EventEntry | (Entry<ToolProps> & { tool: string; event?: undefined })
  /** The whole area below the transcript. The box in which a prompt is typed has the id `composer`. */
  composer: Entry<Place>
  /** In place of the transcript, before a session has started. */
  welcome: Entry<Place>
}

export type SlotName = keyof SlotEntries

/** `serial` tells the versions of an entry apart, so that a mended one starts afresh. */
export const registered = new Store<{ slot: SlotName; entry: SlotEntries[SlotName]; serial: number }[]>([])
let lastSerial = 0

export class Slots extends Service {
  /** The entry lasts until the returned function is called or its plugin unloads. */
  register<Slot extends SlotName>(slot: Slot, entry: SlotEntries[Slot]): () => void {
    // Nothing type-checks a user's plugin.
    if (typeof entry?.id !== 'string' || !entry.component)
      throw new Error(t('A slot entry needs an `id` and a `component`.', '插槽条目需要 `id` 和 `component`。'))
    const added = { slot, entry, serial: ++lastSerial }
    return this.ctx.effect(() => {
      registered.set([...registered.get(), added])
      return () => registered.set(registered.get().filter((other) => other !== added))
    })
  }
}

declare module 'cordis' {
  interface Context {
    slots: Slots
  }
}
