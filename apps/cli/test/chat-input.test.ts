import { says } from '@cinch/core/testing'
import sharp from 'sharp'
import { expect, it, vi } from 'vitest'
import { Terminal } from './chat-terminal'
import { User } from './cinch'

async function prompts(user: User) {
  return (await user.events()).filter(({ type }) => type === 'input/queued').map(({ data }) => data)
}

it('takes lines, pastes, files and shell commands, and recalls them in the next chat', async () => {
  const user = new User([says('First.'), says('Second.'), says('Third.')], { '会议 记录.md': 'notes' })
  const image = `${user.workspace.path}/a shot.png`
  await sharp({ create: { width: 9, height: 9, channels: 3, background: 'red' } }).toFile(image)
  const terminal = new Terminal(user)
  await terminal.start()

  terminal.enter('one\\')
  terminal.type('two')
  terminal.press('C-j')
  terminal.type('看＠会议')
  await terminal.sees('→ 会议 记录.md')
  terminal.press('Tab', 'Enter')
  await terminal.sees('First.')

  terminal.paste(`!touch canary\x1b[2J\n${'\trow\n'.repeat(20)}end`)
  await terminal.sees('[paste #1 +22 lines]')
  terminal.press('Enter')
  await terminal.sees('Second.')

  terminal.type('!echo $((6 * 7))th; sleep 600')
  await terminal.sees('outside the sandbox')
  terminal.press('Enter')
  await terminal.sees('42th')
  terminal.enter('unsent')
  await terminal.sees('after this  unsent')
  terminal.press('Escape')
  await terminal.sees(/Stopped\..*─\nunsent\n─/s)
  terminal.press('C-c')
  terminal.paste(`'${image}'`)
  terminal.press('Enter')
  await terminal.sees('Third.')
  expect(await prompts(user)).toMatchObject([
    { text: 'one\ntwo\n看@"会议 记录.md"' },
    { text: ` !touch canary␛[2J\n${'\trow\n'.repeat(20)}end` },
    { images: [{ mediaType: 'image/png' }] },
  ])

  terminal.press('C-d')
  await terminal.sees('To resume')
  terminal.enter('clear')
  await terminal.until((text) => !text.includes('────'))
  await terminal.start()
  terminal.press('Up', 'Up', 'Up')
  await terminal.sees(/─\n!echo/)
  terminal.press('C-r')
  terminal.enter('TWO 会议')
  await terminal.sees(/─\none\ntwo\n看@"会议 记录.md"\n─/)
})

it('keeps the cursor with wide characters through a resize, and the draft through $VISUAL', async () => {
  const edit = 'grep -q "$1" "$2" && exit 4; mode=$(ls -l "$2" | cut -c1-10); echo " $1 $mode" >> "$2"'
  const user = new User([says('Unused.')], { 'my editor.sh': edit })
  user.env.VISUAL = 'sh "my editor.sh" edited'
  const terminal = new Terminal(user, { columns: 60 })
  const cursorIsAt = (column: number) =>
    vi.waitFor(() => expect(terminal.state('cursor_x')).toBe(`${column}`), { timeout: 10_000 })
  await terminal.start()

  terminal.type(`${'中'.repeat(20)}e\u0301👨‍👩‍👧`)
  await cursorIsAt(43)
  terminal.resize(31, 24)
  await cursorIsAt(13)
  terminal.press('BSpace', 'Left')
  await cursorIsAt(10)
  expect(terminal.text().match(/中/g)).toHaveLength(20)

  terminal.resize(80, 24)
  terminal.press('C-g')
  await terminal.sees(/ edited -rw-------\n─/)
  terminal.press('C-g')
  await terminal.sees(/ended with code 4.*中e\u0301 edited -rw-------\n─/s)

  terminal.press('C-c')
  terminal.type('/hel')
  await terminal.sees('→ /help')
  terminal.press('Enter')
  await terminal.sees('search earlier prompts')
})
