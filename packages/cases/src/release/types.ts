export interface Patch {
  /** From the diff's hash. */
  patch_ref: string
  /** The base with exactly this patch, in the user's repository. */
  commit: string
  files_changed: string[]
  /** What a person must know at the gate. */
  flags: { kind: 'tests' | 'check_command' | 'unseen'; path: string }[]
}

export interface Landing {
  branch: string
  commit: string
}
