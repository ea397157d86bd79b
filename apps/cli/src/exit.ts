export const EXIT = { done: 0, failed: 1, usage: 2, interrupted: 130 } as const

/** The person pressed Ctrl-C or Ctrl-D at a question. */
export class Unanswered extends Error {}
