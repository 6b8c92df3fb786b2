import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { until } from '../../scripts/lab/processes.ts'
import { keepHouse } from '../../src/core/upkeep/housekeeping.ts'
import { filesHolding, filesUnder } from '../support/files.ts'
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
  expect(await json('unexclude notes')).toMatchObject({ excludedWorkspaces: [shop, `${shop}2`], missing: [] })
})

test('forget names the directives before it asks, and what stays', async () => {
  const { world, run } = createShell({ settings: { directiveEvery: 1 } })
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

test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGKILL'])(
  'a restore that is ended by %s leaves no copy of the backup (Windows has no such signals)',
  async (signal) => {
    const { world, begin } = createShell()
    await world.add('Feed the zebrafish.')
    const { path } = await world.ask('backup', { path: join(world.folder, 'copy') })
    // The restore waits for this lock, with its working copy made.
    const lock = new DatabaseSync(join(world.root, 'tacit.db'))
    lock.exec('BEGIN IMMEDIATE')
    const [backups, temporary] = [world.workspace('home/backups'), world.workspace('tmp')]
    const { child, finished } = begin(['restore', path, '--yes'], { env: { TMPDIR: temporary } })
    await until('the working copy', () => filesUnder(backups).some((file) => file.endsWith('tacit.db')))
    child.kill(signal)
    await finished
    lock.close()
    if (signal === 'SIGKILL') await keepHouse(world.tacit)
    expect(
      [...filesUnder(backups), ...filesUnder(temporary)].filter((file) => !file.includes('compile-cache')),
    ).toEqual([])
  },
)
