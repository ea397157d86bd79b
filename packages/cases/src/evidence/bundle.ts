import { attempt, type Kernel, type SessionLog, verifyLines, verifySession, z } from '@cinch/core'
import { exportLines, filledLines, type NumberedLines, readExport } from '@cinch/core/export'
import { Audit, Fault } from './audit'
import type { ChainVerdict } from './types'

const ArtifactLine = z.strictObject({ type: z.literal('cinch/artifact'), sha256: z.string(), base64: z.base64() })

const STARTS_PART = /^\s*\{\s*"type"\s*:\s*"cinch\//

/**
 * The case's export, then each child's, then a line for each artifact, in pieces that each end a line. What is lost or
 * damaged goes out as it is, for the check to find.
 */
export async function* exportCase(kernel: Kernel, log: SessionLog): AsyncGenerator<string> {
  const [children, artifacts] = [new Set<string>(), new Set<string>()]
  for await (const line of exportLines(log)) {
    yield `${line}\n`
    const { type, data } = JSON.parse(line)
    if (type === 'case/job') children.add(data.session)
    if (type === 'case/artifact') artifacts.add(data.sha256)
  }
  const sessions = kernel.need('sessions')
  for (const id of children) {
    if (await sessions.find(id)) for await (const line of exportLines(await sessions.get(id))) yield `${line}\n`
  }
  for (const sha256 of artifacts) {
    const bytes = await log.blob(sha256)
    if (bytes) yield `${JSON.stringify({ type: 'cinch/artifact', sha256, base64: bytes.toString('base64') })}\n`
  }
}

/** `anchor` is a `chain_anchor` that the case had at any time. */
export function verifyCase(kernel: Kernel, { id }: Pick<SessionLog, 'id'>, anchor?: string): Promise<ChainVerdict> {
  const store = kernel.need('store')
  const audit = new Audit(anchor, true)
  return audit.verdict(async () => {
    await audit.case((inspect) => verifySession(store, id, inspect))
    for (const child of audit.children.keys()) {
      if (await store.find(child)) await audit.child(child, (inspect) => verifySession(store, child, inspect))
    }
    for (const artifact of audit.artifacts.keys()) {
      const bytes = await store.readBlob(id, artifact)
      if (bytes) audit.artifact(artifact, bytes)
    }
  })
}

/** It needs no host. `anchor` is the case's `chain_anchor` when it was exported. */
export function verifyBundle(file: string, anchor?: string): Promise<ChainVerdict> {
  const audit = new Audit(anchor, false)
  return audit.verdict(async () => {
    for await (const { isFirst, number, text, part } of partsOf(filledLines(file))) {
      const artifact = isFirst ? undefined : artifactIn(text)
      const { header, lines } = await readExport(part)
      if (artifact) audit.artifact(artifact.sha256, Buffer.from(artifact.base64, 'base64'))
      else if (!header) throw new Fault(`Line ${number} is cut short, altered, or no part of a case's bundle.`)
      else if (isFirst) await audit.case((inspect) => verifyLines(header, lines, inspect))
      else await audit.child(header.session, (inspect) => verifyLines(header, lines, inspect))
    }
  })
}

/** Each with its first line. The next one starts at the first line that was not read. */
async function* partsOf(lines: NumberedLines) {
  let line = (await lines.next()).value
  async function* part(): NumberedLines {
    while (line) {
      const taken = line
      line = (await lines.next()).value
      yield taken
      if (line && STARTS_PART.test(line.text)) return
    }
  }
  try {
    for (let isFirst = true; line; isFirst = false) yield { isFirst, ...line, part: part() }
  } finally {
    await lines.return(undefined)
  }
}

function artifactIn(line: string): z.infer<typeof ArtifactLine> | undefined {
  return attempt(() => ArtifactLine.parse(JSON.parse(line)))
}
