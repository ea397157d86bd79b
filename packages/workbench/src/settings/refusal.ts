/** Why a save did not happen. The page words it by its code, and shows `detail` as it is. */
export interface Refused {
  code: 'INVALID' | 'CONFLICT' | 'UNREADABLE' | 'MOVED_SECRET' | 'ESSENTIAL' | 'WOULD_NOT_START' | 'UNCONFIRMED'
  detail?: string
  line?: number
  /** Such as `loop.config.maxSteps`. */
  field?: string
}

export class Refusal extends Error {
  constructor(readonly refused: Refused) {
    super(refused.detail ?? refused.code)
  }
}
