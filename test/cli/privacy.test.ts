import { renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { filesHolding } from '../support/files.ts'
import { createShell, flat } from './support.ts'

test('exclude adds to the list; status and doctor name a renamed folder, and move-workspace mends it', async () => {
  const { world, run, json } = createShell()
  const [shop, notes] = [world.workspace('my shop'), world.workspace('notes')]
  await run('exclude .', { cwd: shop })
  await run('exclude notes')
  expect((await json('exclude')).excludedWorkspaces).toEqual([shop, notes])

  renameSync(shop, `${shop}2`)
  for (const command of ['status', 'doctor']) {
    const { stdout } = await run(command, { env: { COLUMNS: '200' } })
    expect(flat(stdout)).toContain(`There is no folder ${shop}.`)
    expect(flat(stdout)).toContain('tacit move-workspace')
  }
  expect(flat((await run(['move-workspace', shop, `${shop}2`])).stdout)).toContain(
    'Exclusions: 1, directives: 0.',
  )
  expect(await json('unexclude notes')).toMatchObject({ excludedWorkspaces: [`${shop}2`], missing: [] })
})

test('forget names the directives before it asks, and what stays', async () => {
  const { world, run } = createShell({ listening: true, settings: { directiveEvery: 1 } })
  await world.converse('session-1').say('Always feed the zebrafish.', 'Add lodash', 'No, that is wrong, pnpm')
  await world.add('Use pnpm for all.', world.workspace())
  const asked = await run('forget --workspace project')
  expect(asked.status).toBe(2)
  expect(flat(asked.stderr)).toMatch(
    /deleted for good.*zebrafish.*with pnpm.*stay, because you typed.*for all/,
  )
  expect(await world.directives()).toHaveLength(3)

  expect(flat((await run('forget --workspace project --yes')).stdout)).toContain('tacit forget --directive')
  expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  expect(flat((await run('turns session-1')).stdout)).toContain('The turns up to turn 3 are forgotten')
  const [{ id }] = await world.directives()
  expect((await run(`forget --directive ${id} --yes`)).status).toBe(0)
  expect(filesHolding(world.root, 'pnpm')).toEqual([])
})
