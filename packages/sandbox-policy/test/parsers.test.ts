import { execFileSync } from 'node:child_process'
import { textOf } from '@cinch/core/arbitrary'
import { Site } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { GitConfig } from '../src/layout/git-config'
import { quote } from '../src/paths'
import { CommandPattern, patternFor } from '../src/policy/rules/command-pattern'
import { pathMatcher, patternOfPath } from '../src/policy/rules/path-pattern'
import { parseRule } from '../src/policy/rules/rule'
import { nameMatcher } from '../src/policy/shell/glob'
import { parseScript } from '../src/policy/shell/parse'
import { startJudge } from './judge'

fc.configureGlobal({ seed: 1 })

const word = textOf('a', '字', ...' *?[]{}()!\\\'"$;&|<>#~:,-=+@^', '${A}')

it('saves a rule that covers its command, and no other', () => {
  const wordsOf = (texts) => texts.map((text) => ({ text, sure: true }))
  const property = fc.property(fc.array(word, { minLength: 1, maxLength: 4 }), word, (texts, more) => {
    const rule = parseRule(`bash(${patternFor(wordsOf(texts)).pattern})`)
    expect(rule).toMatchObject({ kind: 'bash' })
    const commands = [texts, [...texts, more], texts.with(-1, `${texts.at(-1)}x`)]
    expect(commands.map((one) => new CommandPattern(rule.pattern).covers(wordsOf(one)))).toEqual([true, false, false])
  })
  fc.assert(property)
})

it('saves a rule that covers its path, and no other', async () => {
  const property = fc.asyncProperty(word, word, async (folder, name) => {
    const path = `/work/x${folder}/x${name}`
    const covers = await pathMatcher(
      parseRule(`edit(${patternOfPath(path, '/work')})`).pattern,
      { cwd: '/work' },
      false,
    )
    expect([path, `${path}x`, `/work/x${folder}`, path.slice(0, -1)].map(covers)).toEqual([true, false, false, false])
  })
  await fc.assert(property, { numRuns: 300 })
})

it('matches with any rule that it accepts', async () => {
  const { judge } = await startJudge()
  const property = fc.asyncProperty(word, async (pattern) => {
    const rule = parseRule(`read(${pattern})`)
    fc.pre(typeof rule !== 'string')
    expect((await pathMatcher(rule.pattern, { cwd: '/work', home: '/home' }, true))('/work/a')).toBeTypeOf('boolean')
  })
  await fc.assert(property)

  const shell = textOf(...' \n;|&(){}<>\'"`\\$#*=', '$(', '${', '$((', '<<', 'echo ', 'a', 'if ', 'then ', 'fi', 'cd ')
  await fc.assert(fc.asyncProperty(shell, async (command) => Boolean((await judge(command)).outcome)))
})

it('reads quoted words as bash does', async () => {
  const spellings = [
    quote,
    (text) => `"${text.replace(/["$\\]/g, '\\$&')}"`,
    (text) => text.replace(/./g, '\\$&') || "''",
  ]
  const spelt = fc.tuple(word, fc.constantFrom(...spellings)).map(([text, spell]) => spell(text))
  const lines = fc
    .sample(fc.array(spelt, { minLength: 1, maxLength: 3 }), 100)
    .map((parts) => `echo x${parts.join('')}`)
  const printed = execFileSync('bash', { input: lines.join('\n'), encoding: 'utf8' }).split('\n')

  for (const [at, line] of lines.entries())
    expect((await parseScript(line, '/', {})).commands[0].args, line).toMatchObject([{ text: printed[at], sure: true }])
})

it("reads git's config as git does", () => {
  const { root } = new Site()
  const value = textOf('a', '字', ' ', '"a b"', '" #;"', '\\"', '\\\\', '\\t', '\\n', '\\\n', '=', '[')
  const head = fc.constantFrom('[core]\n', '[CORE] ', '\t[core] # a\n', '# a\\\n[core]\n')
  const entry = fc.tuple(head, value, fc.constantFrom('\n', '\r\n', ' # "', ';a\\'))
  const entries = fc.sample(entry, 200).map(([head, value, end]) => `[other]\n${head}hooksPath = ${value}${end}\n`)
  const file = root.write('config', entries.join(''))
  const theirs = execFileSync('git', ['config', '-z', '--file', file, '--get-all', 'core.hookspath'], {
    encoding: 'utf8',
  })

  expect(new GitConfig([file], root.path).values('core.hookspath')).toEqual(theirs.split('\0').slice(0, -1))
})

it('matches every name that bash matches with a wildcard', () => {
  const names = ['a', 'b', 'ab', 'ba', 'aab', '-', '!', '^', '[', ']', '[a', 'a]', '[]', '[a]', '.a']
  const { workspace } = new Site(Object.fromEntries(names.map((name) => [name, ''])))
  const piece = fc.constantFrom(...'ab*?[[]]!^-.', '[a-b]', '[:alpha:]', '[=a=]', '[.a.]')
  const patterns = fc.sample(fc.string({ unit: piece, minLength: 1, maxLength: 5 }), 3000)
  const input = patterns.map((pattern) => `echo ${pattern}`).join('\n')
  const printed = execFileSync('bash', ['-O', 'nullglob'], { input, cwd: workspace.path, encoding: 'utf8' }).split('\n')

  const missed = patterns.flatMap((pattern, at) => {
    const theirs = printed[at].split(' ').filter((name) => names.includes(name))
    return theirs.filter((name) => !nameMatcher(pattern)(name)).map((name) => `${pattern} ${name}`)
  })
  expect(missed).toEqual([])
})
