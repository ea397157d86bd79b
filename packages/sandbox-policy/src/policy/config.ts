import { additive, MODES, TIERS, z } from '@cinch/core'
import { parseRule, type Rule, RuleText } from './rules/rule'

const ruleList = () => additive(z.array(RuleText)).default([])

export const Config = z.strictObject({
  sandbox: z.enum(TIERS).default('workspace-write').describe('The tier of a session that chooses none.'),
  mode: z.enum(MODES).default('auto').describe('The mode of a session that chooses none.'),
  addDirs: additive(z.array(z.string().min(1)))
    .default([])
    .describe('Folders that are writable beside the workspace.'),
  allow: ruleList().describe('What runs unasked, such as bash(npm test *), edit(src/**) or network.'),
  ask: ruleList().describe('What always asks, whatever is allowed.'),
  deny: ruleList().describe('What never runs. Deny wins.'),
})
export type Config = z.output<typeof Config>

export function rulesIn(texts: string[]): Rule[] {
  return texts.map(parseRule).filter((rule) => typeof rule !== 'string')
}
