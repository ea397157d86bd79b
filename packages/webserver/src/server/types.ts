export interface Server {
  /** Resolves to the origin at which a browser reaches it. */
  listen(): Promise<string>
  /** Where it listens, as this machine reaches it. */
  readonly url: string
  /** It listens beyond loopback. */
  readonly isExposed: boolean
  readonly isDraining: boolean
  /** Open requests and WebSockets. */
  readonly connections: number
  /** Refuses new work, lets running turns finish until the time is up or `hurry` aborts, and closes. */
  drain(hurry?: AbortSignal): Promise<void>
}

export interface Answered {
  method: string
  /** The route's pattern. The path itself may hold what a log must not. */
  route?: string
  status: number
  ms: number
  address: string
  principal?: string
}

declare module 'cordis' {
  interface Context {
    server: Server
  }
  interface Events {
    /** Every row is in place, and requests are answered. */
    'server/listening'(): void | Promise<void>
    /** Start no new work from here on. */
    'server/draining'(): void
    /** Whether a plugin has work in hand that a drain should wait for. */
    'server/busy'(): boolean
    'server/answered'(request: Answered): void
  }
}
