/** The owner of the sessions that `CINCH_TOKEN` starts, and the sender of its prompts. */
export const SERVICE_ID = 'token:service'

/** Whether an owner or a sender is whoever runs Cinch: the machine's own user, or their service token. */
export function isOperator(id = 'local'): boolean {
  return id === 'local' || id === SERVICE_ID
}
