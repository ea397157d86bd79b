import { calls, initRepository, needs, says, together } from '@cinch/core/testing'
import { expect } from 'vitest'
import { jsonLines, User } from '../../../apps/cli/test/cinch'
import { startServer } from '../../llm/test/server'
import { nameIn, nextOf } from '../src/teams/testing'

const TASKS = [
  { id: 'a', assignee: 'ada' },
  { id: 'b', assignee: 'bo' },
  { id: 'c', assignee: 'cy', after: ['a', 'b'] },
  { id: 'd', assignee: 'ada', after: ['c'] },
]
const COMMANDS = { a: 'echo a >a', b: 'echo b >b', c: 'cat a b >c', d: 'cat c b >d' }
const NAMES = ['ada', 'bo', 'cy']

const work = (task) => [
  calls('bash', { command: `${COMMANDS[task]} && git add ${task} && git commit -qm ${task}` }),
  calls('team_send', { to: 'all', text: `note ${task}` }),
]

function lead(texts) {
  const all = texts.join('\n')
  if (!all.includes('has joined')) {
    const team = NAMES.map((name) => calls('team_add', { name, role: 'Write files.', worktree: true }))
    return together(...team, calls('task_add', { tasks: TASKS.map((task) => ({ ...task, title: 'Write a file' })) }))
  }
  if (!all.includes('Unfinished tasks: 0')) return calls('team_wait')
  return all.includes('Merged') ? says('All merged.') : calls('merge_worktree', { agent: 'ada' })
}

needs('git', 'bwrap')(
  'finishes dependent tasks in three worktrees across kill -9',
  async () => {
    const user = new User(undefined, { 'README.md': 'A project.\n' })
    initRepository(user.workspace.path)

    let running: ReturnType<User['start']>
    // Each kill comes while a teammate holds the task: before its work, and between its message and its result.
    const kills = [/^You hold task c/, /^Sent to lead, bo, cy/]
    const respond = ({ history }) => {
      const texts = history.filter(({ role }) => role === 'user' || role === 'tool').map(({ content }) => content)
      const name = nameIn(history[0].content)
      if (name && kills[0]?.test(history.findLast(({ role }) => role === 'tool')?.content ?? '')) {
        kills.shift()
        running.child.kill('SIGKILL')
        return { chunks: [], after: 'stall' as const }
      }
      const reply = name ? nextOf(texts, work) : lead(texts)
      return { text: reply.text, calls: reply.calls?.map(({ name, args }) => ({ name, args: JSON.stringify(args) })) }
    }
    const server = await startServer(Array(300).fill(respond))
    Object.assign(user.env, { CINCH_BASE_URL: server.url, CINCH_MODEL: 'mock', CINCH_CONTEXT_WINDOW: '100000' })

    const outcomes = []
    for (const prompt of [['Build it.'], [], []]) {
      running = user.start(['run', '--preset', 'team', '--session', 'lead', ...prompt])
      outcomes.push(await running.done)
    }
    expect(
      outcomes.map(({ code }) => code),
      outcomes.map(({ stderr }) => stderr).join(),
    ).toEqual([null, null, 0])
    expect([outcomes[2].stdout.trim(), user.workspace.read('d')]).toEqual(['All merged.', 'a\nb\nb\n'])

    const logOf = async (id) => jsonLines<{ type; data }>((await user.cinch('sessions', 'show', id, '--json')).stdout)
    const pick = (log, type) => log.filter((event) => event.type === type).map(({ data }) => data)
    const log = await logOf('lead')
    const owners = TASKS.map(({ id, assignee }) => `${id} ${assignee}`)
    for (const type of ['task/claimed', 'task/done'])
      expect(
        pick(log, type)
          .map(({ id, member }) => `${id} ${member}`)
          .sort(),
      ).toEqual(owners)
    for (const { name, session } of [{ name: 'lead', session: 'lead' }, ...pick(log, 'team/joined')]) {
      const own = await logOf(session)
      const notes = pick(own, 'input/queued').flatMap(({ text }) => text.match(/note \w/) ?? [])
      expect(notes.sort()).toEqual(TASKS.filter(({ assignee }) => assignee !== name).map(({ id }) => `note ${id}`))
      expect(pick(own, 'tool/result').filter(({ error }) => error)).toEqual([])
    }
  },
  90_000,
)
