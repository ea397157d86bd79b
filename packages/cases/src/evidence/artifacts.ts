import { CinchError, type Draft, type SessionLog, sha256 } from '@cinch/core'

export interface Artifact {
  artifact_id: string
  kind: 'intake' | 'patch' | 'gate_report' | 'retrospective_report' | 'knowledge_manifest'
  uri: string
  sha256: string
}

/** An artifact before it is stored. It is a blob of the case's session, and an event in the chain names its hash. */
export interface Attachment {
  artifact: Artifact
  bytes: Uint8Array
}

/** The log hides keys in events, not in blobs, so `content` must be redacted already. */
export function attachment(kind: Artifact['kind'], content: string | Uint8Array): Attachment {
  const bytes = Buffer.from(content)
  const hash = sha256(bytes)
  return { artifact: { artifact_id: hash, kind, uri: `sha256:${hash}`, sha256: hash }, bytes }
}

/** What to commit, together. */
export function storing(...attachments: Attachment[]): { drafts: Draft[]; blobs: Map<string, Uint8Array> } {
  return {
    drafts: attachments.map(({ artifact }) => ({ type: 'case/artifact', data: artifact })),
    blobs: new Map(attachments.map(({ artifact, bytes }) => [artifact.sha256, bytes])),
  }
}

export async function readArtifact(log: SessionLog, id: string): Promise<Buffer> {
  const bytes = await log.blob(id)
  if (!bytes) throw new CinchError('NOT_FOUND', `Case ${log.id} has no artifact ${id}. Its evidence lists them.`)
  if (sha256(bytes) === id) return bytes
  throw new CinchError('BROKEN_CHAIN', `Artifact ${id} of case ${log.id} was changed. Restore it from a backup.`)
}
