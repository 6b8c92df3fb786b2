import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { labelWorkspaces } from '../../../src/core/store/workspaces.ts'

test.each([
  [
    ['/work/app', '/play/app', '/work/api'],
    ['work/app', 'play/app', 'api'],
  ],
  [
    ['/a/code/app', '/b/code/app', '/b/old/app'],
    ['a/code/app', 'b/code/app', 'old/app'],
  ],
  [
    ['/app', '/work/app', '/'],
    ['/app', 'work/app', '/'],
  ],
  [
    ['C:\\code\\app', 'D:\\code\\app'],
    ['C:/code/app', 'D:/code/app'],
  ],
])('workspaces with one name are told apart by their parent folders: %j', (paths, labels) => {
  expect([...labelWorkspaces(paths).values()]).toEqual(labels)
})

test('labels differ, end their own path, and do not depend on the order', async () => {
  const path = fc
    .array(fc.constantFrom('a', 'b', 'app'), { maxLength: 4 })
    .map((names) => `/${names.join('/')}`)
  await fc.assert(
    fc.property(fc.uniqueArray(path), (paths) => {
      const labels = labelWorkspaces(paths)
      expect(new Set(labels.values()).size).toBe(paths.length)
      for (const [folder, label] of labels) expect(folder.endsWith(label)).toBe(true)
      expect(labelWorkspaces(paths.toReversed())).toEqual(labels)
    }),
    { seed: 7 },
  )
})
