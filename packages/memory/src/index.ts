// For other packages, which import types only. The plugins are listed in package.json.
export type { Summarizer } from './compaction/summarizer'
export type { Entry as Memory } from './memory/entry'
export type { RememberInput } from './memory/memory'
export type { Skill } from './skills/library'
export type { Config as SkillsConfig } from './skills/skills'
