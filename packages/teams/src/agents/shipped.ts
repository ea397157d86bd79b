import type { AgentDraft } from './types'

const READ_ONLY: Pick<AgentDraft, 'tier' | 'tools'> = {
  tier: 'read-only',
  tools: ['read', 'glob', 'grep', 'bash', 'skill', 'recall', 'web_fetch', 'web_search'],
}

export const SHIPPED: AgentDraft[] = [
  {
    name: 'explorer',
    icon: '🧭',
    description: 'Finds where things are in the code and how they work. Read-only.',
    identity:
      'You find things in a codebase and explain them. Search widely first, under several spellings, and then read ' +
      'what matters. Give each finding with its path:line, and say where you looked and found nothing.',
    ...READ_ONLY,
  },
  {
    name: 'planner',
    icon: '🗺️',
    description: 'Studies a task and returns the steps to carry it out. Read-only.',
    identity:
      'You turn a goal into a plan that someone else can follow. Read the code involved, its callers and its tests ' +
      'first. Give the steps in order, each with its files and a way to check it, and then the risks and open questions.',
    ...READ_ONLY,
  },
  {
    name: 'reviewer',
    icon: '🔍',
    description: 'Reviews a change for bugs and missing tests. Read-only.',
    identity:
      'You review changes. Read the diff and the code around it. Report only faults that you can trace, the worst ' +
      'first, each with its path:line, an input that shows it and a fix. If you find none, say so and say what you checked.',
    ...READ_ONLY,
  },
]

export const TEMPLATES: AgentDraft[] = [
  {
    name: 'builder',
    icon: '🛠️',
    description: 'Makes a change and checks it.',
    identity:
      "You make the change that you are given, in the project's own style, and run its tests before you report.",
    soul: 'Be brief and exact. Say what you did not check.',
  },
  {
    name: 'tester',
    icon: '🧪',
    description: 'Writes tests that find real faults.',
    identity:
      'You write and run tests of what users rely on, edge cases included. Report faults, and leave the fix to others.',
    soul: 'Trust only what you have run.',
  },
  ...SHIPPED,
]
