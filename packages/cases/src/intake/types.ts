export interface Signals {
  exception_type?: string
  message_pattern?: string
  /** `file:line[:function]`. */
  key_frames: string[]
  keywords: string[]
}

export interface Observation {
  observation_id: string
  source_type: string
  source_uri: string
  title: string
  /** Redacted, and cut to what a role is shown. */
  raw_content: string
  /** The whole original, redacted. */
  artifact_id: string
  extracted_signals: Signals
  received_at: string
}
