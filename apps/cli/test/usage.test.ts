import { version } from '@cinch/core'
import { says } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { split } from '../src/completion/words'
import { program } from '../src/program'
import { addFeatureCommands } from '../src/usage/features'
import { pathOf, visibleChildren } from '../src/usage/read'
import { route } from '../src/usage/route'
import { User } from './cinch'

const treeOf = (command) => [
  command,
  ...visibleChildren(command)
    .filter(({ parent }) => parent)
    .flatMap(treeOf),
]
await addFeatureCommands(program)
const commands = treeOf(program)
const wordsOf = (line) => split(line).words.filter(Boolean)

let printed = ''
for (const command of commands) command.configureOutput({ writeOut: (text) => (printed += text), writeErr() {} })
program.hook('preAction', (_, command) => {
  throw { command }
})

/** Parses as the binary does, and stops short of the action. */
async function parse(args) {
  printed = ''
  const { command, exitCode } = await program.parseAsync(route(program, args), { from: 'user' }).catch((stop) => stop)
  return { path: command && pathOf(command).join(' '), operands: command?.args, exitCode, printed }
}

it.each(commands.map((command) => [['cinch', ...pathOf(command)].join(' '), command]))(
  '`%s` has --version, and help with examples that parse',
  async (usage, command) => {
    const path = pathOf(command)
    const help = await parse([...path, '--help'])
    const examples = help.printed
      .split(/^Examples?:\n/m)[1]
      .trim()
      .split('\n')

    expect(help).toMatchObject({ exitCode: 0, printed: expect.stringContaining(`Usage: ${usage} `) })
    expect(await parse(['help', ...path])).toEqual(help)
    expect(await parse([...path, '--version'])).toMatchObject({ exitCode: 0, printed: `${version}\n` })
    for (const example of examples) {
      const { path: reached } = await parse(wordsOf(/cinch([^>)]*)/.exec(example)[1]))
      if (command === program) expect(reached === 'chat' || printed.startsWith('Usage:')).toBe(true)
      else expect(reached).toMatch(new RegExp(`^${path.join(' ')}`))
    }
    const flags = command.options.map(({ long }) => long)
    if (/list|search|show/.test(command.name()) || flags.includes('--list')) expect(flags).toContain('--json')
  },
)

it.each([
  ['sesions', 'cinch sessions'],
  ['Sessions', 'cinch sessions'],
  ['sesions lst', 'cinch sessions list'],
  ['serv --port 1', 'cinch serve'],
  ['--model a/b docter', 'cinch doctor'],
  ['logn deepseek', 'cinch login'],
  ['rnu fix the tests', 'cinch run'],
  ['ru "fix the tests"', 'cinch run'],
  ['hlep', 'cinch help'],
  ['version', 'cinch --version'],
  ['help sesions', 'cinch sessions'],
  ['sessions serach port', 'cinch sessions search'],
  ['token craete bot', 'cinch token create'],
  ['acp logn', 'cinch acp login'],
  ['memory leak in the parser', 'Choose from: list'],
  ['--mode ask run Go.', 'cinch run --mode'],
])('answers `cinch %s` with %s', (line, advice) => {
  expect(() => route(program, wordsOf(line))).toThrow(advice)
})

it.each([
  '"fix the tests"',
  'fix the tests',
  '你好',
  'hello',
  'test',
  'what is this',
  'server is down',
  'user input is lost',
  'help me with this',
  'help run the tests',
  '"run the tests"',
  '-- sesions',
  '-- sessions list',
  '-- help',
])('takes `cinch %s` as a prompt, whole', async (line) => {
  const words = wordsOf(line)

  expect(await parse(words)).toMatchObject({ path: 'chat', operands: words.filter((word) => word !== '--') })
})

it('asks no model about a slip, and says when "run" may have been part of the task', async () => {
  const user = new User([says('Done.')])

  expect(await user.cinch('sesions', 'list')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/cinch sessions list.*cinch -- /s),
  })
  expect(await user.cinch('run', 'the', 'tests')).toMatchObject({
    stdout: 'Done.\n',
    stderr: expect.stringContaining('The task is "the tests"'),
  })
})
