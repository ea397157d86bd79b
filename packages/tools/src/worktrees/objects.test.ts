import { rmSync } from 'node:fs'
import { textOf } from '@cinch/core/arbitrary'
import { gitIn, needs, Site } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect } from 'vitest'
import { readable } from '../checkpoints/paths'
import { Objects } from './objects'
import { Project } from './project'

needs('git')('reads the changes between any two trees, with their names and bytes', async () => {
  const { root, workspace } = new Site()
  gitIn(workspace.path, 'init')
  const objects = new Objects(root.join('git'), await Project.around(workspace.path))
  await objects.prepare('', '')
  const treeOf = (files) => {
    rmSync(workspace.join('d'), { recursive: true, force: true })
    for (const [path, text] of Object.entries(files)) if (text !== undefined) workspace.write(path, text)
    gitIn(workspace.path, 'add', '-A')
    return gitIn(workspace.path, 'write-tree')
  }
  const path = textOf('a', ' ', '\n', '\t', '"', ':100644', '文').map((name) => `d/f${name}`)
  const content = fc.option(textOf('7', '\n', '\0', '文'), { nil: undefined, freq: 3 })
  const files = fc.uniqueArray(fc.tuple(path, content, content), { selector: ([name]) => name })

  const property = fc.asyncProperty(files, async (all) => {
    const [from, to] = [1, 2].map((side) => treeOf(Object.fromEntries(all.map((file) => [file[0], file[side]]))))
    const read = async (entry) => entry && String((await objects.contents([entry, entry]))[1])
    const found = []
    for (const { path, before, after } of await objects.changes(from, to))
      found.push([readable(path), await read(before), await read(after)])
    expect(new Set(found)).toEqual(new Set(all.filter(([, before, after]) => before !== after)))
  })
  await fc.assert(property, { seed: 1, numRuns: 10 })
})
