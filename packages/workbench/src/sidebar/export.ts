import { Readable } from 'node:stream'
import { type Context, headOf, z } from '@cinch/core'

const FORMATS = {
  jsonl: { extension: 'jsonl', type: 'application/jsonl' },
  markdown: { extension: 'md', type: 'text/markdown' },
}

export function addExportRoute({ http, kernel }: Context): void {
  http.route({
    method: 'GET',
    path: 'sessions/:id/export',
    credential: 'token',
    summary: 'Download a session, as JSON Lines or Markdown',
    query: z.object({ format: z.enum(['jsonl', 'markdown']).default('jsonl') }),
    async handle({ principal, params: { id = '' }, query: { format } }) {
      const session = await kernel.need('access').session(principal, id, 'watch')
      const { extension, type } = FORMATS[format]
      const name = `${fileNameOf((await kernel.need('sessions').find(id))?.title || id)}.${extension}`
      const body = Readable.toWeb(Readable.from(session.export(format), { objectMode: false }))
      return new Response(body as ReadableStream, {
        headers: {
          'content-type': `${type}; charset=utf-8`,
          'content-disposition': `attachment; filename="cinch.${extension}"; filename*=UTF-8''${encodeURIComponent(name)}`,
        },
      })
    },
  })
}

/** Only letters and digits, and after a prefix, so that no title makes a path, a hidden file or a device's name. */
function fileNameOf(title: string): string {
  return ['cinch', ...(headOf(title, 60).match(/[\p{L}\p{N}]+/gu) ?? [])].join('-')
}
