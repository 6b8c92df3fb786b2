import { expect, test } from 'vitest'
import { fillInbox } from '../support/inbox.ts'
import { createShell } from './support.ts'

test('2,000 items are paged by workspace, and dismissed by the workspace or all at once', async () => {
  const { world, run, json } = createShell()
  const [shop, blog] = [world.workspace('shop'), world.workspace('blog')]
  await fillInbox(world.tacit, [shop, blog], 2000)
  const out = async (line) => (await run(line)).stdout
  const headings = (text) => text.match(/^\w+ \(\d+\)$/gm)

  const first = await out('inbox')
  expect(first.split('\n').length).toBeLessThan(70)
  expect(headings(first)).toHaveLength(1)
  expect(first).toMatch(/Page 1 of 200[^]*--page 2[^]*--all/)
  expect(headings(await out('inbox --page 34 --page-size 30')).toSorted()).toEqual([
    'blog (1000)',
    'shop (1000)',
  ])
  for (const command of ['status', 'weekly']) expect((await out(command)).split('\n').length).toBeLessThan(60)
  expect((await json('inbox')).items).toHaveLength(2000)

  expect(await out(['inbox', 'dismiss', '--all', '--workspace', blog])).toMatch(/Dismissed\D*1000/)
  expect(headings(await out('inbox'))).toEqual(['shop (1000)'])
  expect((await out('undo')).split('\n').length).toBeLessThan(20)
  expect((await out('directives history')).split('\n').length).toBeLessThan(40)
  expect((await json('inbox')).total).toBe(2000)
  await run('inbox dismiss --all')
  expect(await out('inbox')).toContain('Nothing waits for you.')
})
