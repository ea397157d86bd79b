/** In the order in which the index lists them. */
export const KINDS = ['preference', 'feedback', 'project', 'reference'] as const
export type Kind = (typeof KINDS)[number]

export const SCOPES = ['project', 'user'] as const
export type Scope = (typeof SCOPES)[number]

export const NOT_YOURS = "The user scope is personal to the machine's own user. Use scope project."
