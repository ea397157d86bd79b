import { needs, Site, startHost } from '@cinch/core/testing'
import { expect } from 'vitest'

needs('bwrap')('finds files by a few letters, and none that is ignored, hidden or denied', async () => {
  const files = [
    'src/user-profile.ts',
    '文档/使用 说明.md',
    'build/user.js',
    'private/user.txt',
    'src/user.pem',
    '.ssh/user',
  ]
  const site = new Site({ ...Object.fromEntries(files.map((file) => [file, ''])), '.gitignore': 'build/\r\n' })
  const cwd = site.workspace.path
  const { ctx } = await startHost({
    site,
    env: { HOME: cwd },
    deny: ['read(private/**)', 'read(**/*.pem)'],
    plugins: { 'file-search': true },
  })
  const find = (query, limit = 10) => ctx.fileSearch.find({ cwd, tier: 'danger-full-access' }, query, limit)

  expect(await find('user')).toEqual(['src/user-profile.ts'])
  expect(await find('UsrProf')).toEqual(['src/user-profile.ts'])
  expect(await find('使用说明')).toEqual(['文档/使用 说明.md'])
  expect(await find('', 1)).toEqual(['.gitignore'])
})
