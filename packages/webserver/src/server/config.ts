import { z } from '@cinch/core'

export const DEFAULT_PORT = 3080
/** How long a reader has to take all that is waiting for it, once that is over the limit. */
export const CATCH_UP_MS = 2000
/** How soon an open stream or socket notices that its credential is revoked. */
export const RECHECK_MS = 1000

export const Config = z.strictObject({
  host: z
    .string()
    .overwrite((host) => host.replace(/^\[(.+)\]$/, '$1'))
    .min(1)
    .default('127.0.0.1')
    .describe('The address to listen on'),
  port: z.int().min(0).max(65_535).optional().describe('By default 3080, or a free one if that is taken'),
  publicUrl: z
    .url({ protocol: /^https?$/ })
    .refine((url) => URL.canParse(url) && new URL(url).pathname === '/', 'Give an origin, with no path')
    .optional()
    .describe('Where people reach the server through a reverse proxy'),
  allowedHosts: z.array(z.string().toLowerCase()).default([]).describe('More names by which it is reached'),
  proxies: z
    .array(z.string())
    .default(['127.0.0.1', '::1'])
    .describe('With a public URL, the addresses whose X-Forwarded-For is believed'),
  maxConnections: z.int().positive().default(2000).describe('Open requests and WebSockets'),
  maxUnreadBytes: z
    .int()
    .positive()
    .default(4 * 2 ** 20)
    .describe('How far a reader may fall behind'),
  heartbeatSeconds: z.number().positive().default(15).describe('The time between heartbeats on a stream or a socket'),
  drainSeconds: z
    .number()
    .min(0)
    .default(25)
    .describe('How long running turns may take once the server is told to stop'),
})

export type Config = z.infer<typeof Config>
