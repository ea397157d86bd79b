import { calls, says } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { Terminal } from './chat-terminal'
import { User } from './cinch'

const bash = (command) => calls('bash', { command })
const write = (file_path, content = 'new\n') => calls('write', { file_path, content })
const waitFor = (file) => bash(`echo waiting-$((1+1)); until [ -e ${file} ]; do sleep 0.05; done`)
const times = (text, part) => text.split(part).length - 1
const FULL = '--sandbox danger-full-access --allow bash'
const READY = 'y yes'

async function leave(terminal) {
  terminal.press('C-c', 'C-c')
  return terminal.sees(/\n\$$/)
}

it('does a task, survives resizes, and resumes without full access', async () => {
  const items = [
    { text: 'Write it', status: 'done' },
    { text: 'Check it', status: 'in_progress' },
  ]
  const long = Array.from({ length: 60 }, (_, line) => `- point ${line}.`).join('\n')
  const user = new User([
    { reasoning: 'A private thought.', ...calls('todo', { items }) },
    write('a.txt', '你好\n'),
    bash('seq 101 120'),
    says(long),
    says('Second answer.'),
  ])
  const terminal = new Terminal(user)
  terminal.enter('echo earlier-$((1+1))')
  terminal.enter(`cinch ${FULL}`)
  terminal.enter('typed early')
  const shown = await terminal.until((text) => text.includes('point 59.') && !text.includes('Working'))
  expect(shown).toMatch(/› typed early.*∴ Thought.*● write a.txt.*你好.*16 more lines.*120.*▸ Check it.*to-do 1\/2/s)
  expect(shown).not.toMatch(/private thought|│ 101/)
  expect(user.workspace.read('a.txt')).toBe('你好\n')

  terminal.press('C-o')
  await terminal.sees('Show in full')
  terminal.press('Enter')
  await terminal.sees('│ 101')

  terminal.type('草稿 draft')
  for (const columns of [40, 100, 61]) {
    terminal.resize(columns, 20)
    const text = await terminal.sees(new RegExp(`draft\\n─{${columns}}\\n.*auto.*$`))
    expect(['earlier-2', 'point 0.', 'point 59.', 'draft', '▸ Check it'].map((part) => times(text, part))).toEqual([
      1, 1, 1, 1, 1,
    ])
    expect(text.match(/^─+$/gm)).toHaveLength(2)
  }

  const [, id] = /To resume: cinch --session (\w+)/.exec(await leave(terminal))
  terminal.enter('clear')
  terminal.tmux('clear-history')
  terminal.enter(`cinch --session ${id}`)
  await terminal.sees(/── session.*› typed early.*point 59.*workspace-write/s)
  terminal.enter('More.')
  await terminal.sees('Second answer.')
})

it('takes one key for an approval, but never typing or a paste', async () => {
  const question = calls('ask_user', { question: 'Which one?', choices: ['Red', 'Blue'] })
  const user = new User([write('a'), write('b'), question, question, says('Finished.')])
  const terminal = new Terminal(user)
  await terminal.start('--mode ask Go')
  await terminal.sees(READY)
  // In one write, or a slow machine would leave a pause between the paste and the key.
  terminal.type('\x1b[200~y\x1b[201~y')
  await terminal.sees(/y yes.*\nyy\n/s)
  terminal.type('yes')
  await terminal.sees('yyyes')
  expect(await terminal.sees(READY)).toMatch(/\? write a.*\+ ?new/s)
  expect(user.workspace.has('a')).toBe(false)

  terminal.type('y')
  await terminal.sees(/Allow write b\n.*y yes/)
  terminal.press('Tab')
  terminal.enter('Not b.')
  await terminal.sees('2 Blue')
  terminal.type('2')
  expect(await terminal.sees(/Answered: Blue.*2 Blue/s)).toMatch(/Refused: Not b\..*yyyes/s)
  terminal.press('C-u')
  await terminal.until((text) => !text.includes('yyyes') && text.includes('2 Blue'))
  terminal.type('neither')
  await terminal.sees(/› neither\n {2}enter send/)
  terminal.press('Enter')
  await terminal.sees(/2\. Blue\n {2}Answered: neither.*Finished/s)
  expect([user.workspace.has('a'), user.workspace.has('b')]).toEqual([true, false])
})

it('shows a plan, and carries it out in the mode that one key chooses', async () => {
  const user = new User([calls('propose_plan', { plan: 'Write **the file**.' }), write('a'), says('Finished.')])
  const terminal = new Terminal(user)
  await terminal.start('--mode plan Go')
  await terminal.sees(/│ Write the file\..*s ask at each step/s)
  terminal.type('s')
  await terminal.sees(/Allow write a.*y yes.*· ask ·/s)
  terminal.press('y', 'Escape')
  await terminal.until((text) => text.includes('Interrupted.') && !text.includes(READY))
  expect(user.workspace.has('a')).toBe(false)
})

it('shows a turn from elsewhere, and closes an approval that is answered there', async () => {
  const user = new User([write('a'), says('Finished.')])
  const [first, second] = [new Terminal(user), new Terminal(user)]
  await first.start('--session shared --mode ask Go')
  await first.sees(READY)
  await second.start('--session shared')
  await second.sees(READY)
  second.type('y')
  for (const terminal of [first, second]) expect(await terminal.sees('Finished.')).not.toContain(READY)
})

it('queues, takes back, steers and interrupts', async () => {
  const user = new User([waitFor('go'), waitFor('never'), says('Carried on.')])
  const terminal = new Terminal(user)
  await terminal.start(`${FULL} Go`)
  await terminal.sees('│ waiting-2')
  terminal.type('later')
  terminal.press('Tab')
  await terminal.sees('next turn  later')
  terminal.press('Up')
  await terminal.until((text) => text.includes('later') && !text.includes('next turn'))
  terminal.enter(' or now')
  await terminal.sees('next step  later or now')
  user.workspace.write('go', '')
  await terminal.sees(/› later or now.*○ bash/s)
  terminal.press('Escape')
  await terminal.sees('Interrupted.')
  terminal.enter('/continue')
  await terminal.sees('Carried on.')
  expect((await user.events()).filter(({ type }) => type === 'turn/end').map(({ data }) => data.outcome)).toEqual([
    'cancelled',
    'done',
  ])
})

it('gives escape sequences no effect, wherever they come from', async () => {
  const evil = '\x1b]2;owned\x07\x1b[?1049h\x1b[2J\x1b[3J\x1b[45mX\x9b45m'
  const user = new User([
    { reasoning: evil, text: `Said ${evil}\n\n\`\`\`js\n${evil}\n\`\`\``, ...bash('cat evil') },
    calls('todo', { items: [{ text: evil, status: 'pending' }] }),
    write(`f${evil}`, evil),
    says('Finished.'),
  ])
  user.workspace.write('evil', evil)
  user.home.write(
    'plugins/noisy.ts',
    `export const apply = (ctx) => { ctx.on('session/event', ({ type }) => type === 'turn/end' && console.log('noise', ${JSON.stringify(evil)})) }`,
  )
  const terminal = new Terminal(user, { rows: 40 })
  await terminal.start(`${FULL} --ask write Go`)
  await terminal.sees(READY)
  terminal.type('y')
  await terminal.sees('noise')
  terminal.press('C-o')
  const text = await terminal.sees('Show in full')
  expect(text).toMatch(/^\$ cinch.*Said ␛\]2;owned/ms)
  expect(terminal.text('-e')).not.toContain('\x1b[45m')
  expect([terminal.state('pane_title'), terminal.state('alternate_on')]).toEqual([
    expect.not.stringMatching('owned'),
    '0',
  ])
})

it('rewinds through a picker, and asks before it overwrites a later edit', async () => {
  const todo = calls('todo', { items: [{ text: 'Check it', status: 'pending' }] })
  const user = new User([todo, write('a'), says('Finished.')])
  const terminal = new Terminal(user)
  await terminal.start('Write it')
  await terminal.until((text) => text.includes('Finished.') && !text.includes('Working'))
  user.workspace.write('a', 'mine')
  terminal.enter('/rewind 1')
  expect(await terminal.sees('Rewind all the same?')).not.toContain('--force')
  terminal.press('Escape')
  await terminal.until((text) => !text.includes('Rewind all the same?'))
  terminal.enter('/rewind ')
  await terminal.sees('back to before')
  terminal.press('Enter')
  expect(await terminal.sees('Rewind all the same?')).toContain('later edits: a.')
  expect(user.workspace.read('a')).toBe('mine')
  terminal.press('Down', 'Enter')
  await terminal.until((text) => text.includes('Undid 1 turn') && !text.includes('to-do 0/1'))
  expect(user.workspace.has('a')).toBe(false)
})

it('restores the terminal after a signal, and offers to continue the turn', async () => {
  const user = new User([waitFor('never'), says('Carried on.')])
  user.home.write('plugins/pid.ts', "export const apply = () => console.log('pid=' + process.pid)")
  const terminal = new Terminal(user)
  await terminal.start(`${FULL} Go`)
  const [, pid] = /pid=(\d+)/.exec(await terminal.sees('│ waiting-2'))
  terminal.press('C-z')
  await terminal.sees('Stopped')
  terminal.enter('fg')
  await terminal.sees('Working')
  process.kill(Number(pid), 'SIGTERM')
  expect(await terminal.sees(/To resume.*\n\$$/)).not.toContain('────')
  expect(terminal.state('cursor_flag')).toBe('1')
  terminal.enter('stty -a')
  await terminal.sees(/ icanon .* echo /)

  await terminal.start('--continue')
  await terminal.sees('Enter continues it')
  terminal.press('Enter')
  await terminal.sees('Carried on.')
})

it('cycles the mode, honours NO_COLOR and leaves no empty session', async () => {
  const user = new User([])
  user.env.NO_COLOR = '1'
  const terminal = new Terminal(user)
  await terminal.start()
  terminal.press('BTab', 'BTab')
  await terminal.sees('· plan ·')
  terminal.enter('/login')
  await terminal.sees('Provider (')
  terminal.press('C-c')
  await terminal.sees(/Provider \(.*· plan ·/s)
  terminal.enter('/statsu now')
  await terminal.sees('Did you mean /status?')
  expect(terminal.text('-e')).not.toMatch(/\[3[0-8]/)
  expect(await leave(terminal)).not.toContain('To resume')
  expect(JSON.parse((await user.cinch('sessions', 'list', '--json')).stdout)).toEqual([])
})

it('does as `cinch run` without a terminal', async () => {
  expect(await new User([says('Plain.')]).cinch('Say something')).toMatchObject({ code: 0, stdout: 'Plain.\n' })
})
