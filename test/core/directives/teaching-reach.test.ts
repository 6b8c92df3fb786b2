import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, test } from 'vitest'
import { DAY_MS } from '../../../src/core/base/calendar.ts'
import { MIGRATIONS } from '../../../src/core/store/migrations.ts'
import { teachingWorld } from '../../support/teaching.ts'
import { stored } from '../../support/world.ts'

// A rule holds only where and when it was meant.

const [PNPM, NPM] = ['Use pnpm, never npm.', 'Use npm, never pnpm.']
const BASTION = 'Deploy via bastion.globex.internal.'
const once = (text, rest = {}) => ({ text, lasting: false, ...rest })
const steersIn = (world, ...names) => Promise.all(names.map((name) => world.steers(world.workspace(name))))
const dismiss = (world, { id }) => world.ask('inbox-act', { action: 'dismiss', id })

describe('said in a second workspace', () => {
  const sayInTwo = async (world, answer) => {
    for (const name of ['shop', 'blog'])
      await world.teach('Deploy via the bastion', answer, { cwd: world.workspace(name) })
  }

  test('it is a directive there too, and global only once the user accepts that', async () => {
    const world = teachingWorld()
    await sayInTwo(world, { text: BASTION })
    expect(await steersIn(world, 'shop', 'blog', 'third')).toEqual([[BASTION], [BASTION], []])
    const [item, ...others] = await world.inbox()
    expect([item, others]).toMatchObject([
      { reason: 'everywhere', action: 'accept', keeps: { text: BASTION } },
      [],
    ])
    await world.keep(item.id)
    expect([await steersIn(world, 'third'), (await world.directives()).length]).toEqual([[[BASTION]], 1])
    await world.ask('undo')
    expect(await steersIn(world, 'shop', 'blog', 'third')).toEqual([[BASTION], [BASTION], []])
  })

  test('a dismissed proposal is not made again', async () => {
    const world = teachingWorld()
    await sayInTwo(world, { text: BASTION })
    await dismiss(world, (await world.inbox())[0])
    await world.add(BASTION, world.workspace('docs'))
    expect([await world.inbox(), await steersIn(world, 'third')]).toEqual([[], [[]]])
  })

  test.each([once('The user is looking for a new job.'), { text: 'Run ./deploy.sh first.' }])(
    'an inbox item stays in its own: %o',
    async (answer) => {
      const world = teachingWorld()
      await sayInTwo(world, answer)
      expect((await world.inbox()).map(({ scope }) => scope)).toEqual(
        ['blog', 'shop'].map((name) => world.workspace(name)),
      )
      expect(await world.directives()).toEqual([])
    },
  )

  test('Review proposes Everywhere for the same rule in other words', async () => {
    const world = teachingWorld()
    await world.add(PNPM, world.workspace('shop'))
    await world.add('pnpm only.', world.workspace('blog'))
    await world.ask('directive-review')
    expect(await world.inbox()).toMatchObject([{ reason: 'everywhere', scope: '' }])
  })
})

describe('what release 1.1.0 widened', () => {
  function oldStore() {
    const world = teachingWorld()
    const [shop, blog] = [world.workspace('shop'), world.workspace('blog')]
    const [widened, meant] = [
      stored('wide', BASTION, { source: 'user' }),
      stored('meant', 'Be brief.', { source: 'user' }),
    ]
    world.put('profile.json', { directives: [widened, meant] })
    const db = new DatabaseSync(join(world.root, 'tacit.db'))
    db.exec(`${MIGRATIONS[0]}; ${MIGRATIONS[1]}; PRAGMA user_version = 2`)
    const change = (id, why, before, after) => {
      db.prepare('INSERT INTO changes VALUES (?, 1, ?, 0)').run(id, JSON.stringify({ by: 'listening', why }))
      db.prepare(`INSERT INTO edits VALUES (?, ?, 'active', ?)`).run(
        id,
        after.id,
        JSON.stringify({ id: after.id, before, after }),
      )
    }
    change(1, 'second-workspace', { ...widened, workspace: shop }, widened)
    change(2, 'taught', null, meant)
    const item = { reason: 'held', text: 'Run ./deploy.sh.', scope: '', replaces: [], at: 0 }
    db.prepare('INSERT INTO inbox VALUES (1, 1, ?)').run(JSON.stringify(item))
    const tell = db.prepare(
      `INSERT INTO tellings VALUES (NULL, ?, ?, 's', 1, ?, 1, 0, 0, 'my words', '', 'dsh', '')`,
    )
    for (const row of [
      ['wide', null, blog],
      [null, 'n1', shop],
      [null, 'n1', blog],
    ])
      tell.run(...row)
    db.close()
    return world
  }

  test('is asked about once, and stays everywhere on Keep', async () => {
    const world = oldStore()
    const items = await world.inbox()
    expect(items).toMatchObject([
      {
        reason: 'widened',
        keeps: { id: 'wide' },
        workspaces: [world.workspace('shop'), world.workspace('blog')],
      },
      { reason: 'widened', was: 'risky' },
    ])
    for (const { id } of items) await world.keep(id)
    await world.restart()
    expect([(await steersIn(world, 'third'))[0].toSorted(), await world.inbox()]).toEqual([
      ['Be brief.', BASTION, 'Run ./deploy.sh.'],
      [],
    ])
  })

  test('is not left global by "dismiss all"', async () => {
    const world = oldStore()
    const ids = (await world.inbox()).map(({ id }) => id)
    expect(await world.ask('inbox-dismiss', { ids })).toMatchObject({ dismissed: [], left: 2 })
    expect(await world.inbox()).toHaveLength(2)
  })

  test('or goes back to where it was said, which can be undone', async () => {
    const world = oldStore()
    for (const item of (await world.inbox()).toReversed()) await dismiss(world, item)
    expect(await steersIn(world, 'shop', 'blog', 'third')).toEqual([
      [BASTION, 'Be brief.'],
      [BASTION, 'Be brief.'],
      ['Be brief.'],
    ])
    expect(
      (await world.inbox()).map(({ reason, scope, tellings }) => [reason, scope, tellings.length]).toSorted(),
    ).toEqual(['blog', 'shop'].map((name) => ['risky', world.workspace(name), 1]))
    await world.ask('undo')
    expect((await world.directives()).map(({ workspace }) => workspace)).toEqual([undefined, undefined])
  })
})

describe('a limit', () => {
  const [DOWN, SKIP] = ['Staging is down.', 'Skip the changeset.']
  const checkOut = (world, branch) =>
    writeFileSync(join(world.workspace('project/.git'), 'HEAD'), `ref: refs/heads/${branch}\n`)

  test.each([true, false])('in time ends the rule, which can be said anew (lasting: %s)', async (lasting) => {
    const world = teachingWorld()
    await world.teach('Staging is down this week', { text: DOWN, until: '2026-12-27', lasting })
    if (!lasting) await world.teach('Mind that staging is down', once(DOWN))
    expect(await world.steers()).toEqual([DOWN])
    world.now += 45 * DAY_MS
    expect(await world.steers()).toEqual([])
    await world.teach('Staging is down until the move is done', { text: DOWN, temporary: true })
    expect((await world.directives()).map(({ until, temporary }) => [until, temporary])).toEqual([
      [undefined, true],
    ])
  })

  test('to this branch means the branch on which it was said', async () => {
    const world = teachingWorld()
    checkOut(world, 'hotfix')
    await world.teach(
      'On this hotfix branch, skip the changeset',
      { text: SKIP, thisBranch: true },
      { queueOnly: true },
    )
    checkOut(world, 'main')
    await world.drain()
    expect([await world.steers(), await world.directives()]).toMatchObject([[], [{ branch: 'hotfix' }]])
    await world.teach('From now on, skip the changeset', { text: SKIP })
    expect([await world.steers(), (await world.directives()).length]).toEqual([[SKIP], 1])
  })

  test('to a folder holds only there, also after the second look', async () => {
    const world = teachingWorld()
    world.workspace('project/api')
    await world.teach('Add a route.\nIn api, we use npm', { text: NPM, folder: 'api/', everywhere: true })
    expect(await steersIn(world, 'project/api', 'project/web')).toEqual([[NPM], []])
  })

  test.each([
    { until: 'Friday' },
    { until: '2027-02-30' },
    { until: '2026-12-22' },
    { folder: 'missing' },
    { folder: '..' },
    { thisBranch: true },
  ])('that is not so leaves the rule in the inbox: %o', async (limit) => {
    const world = teachingWorld()
    await world.teach('Skip the changeset there', { text: SKIP, ...limit })
    expect([await world.steers(), await world.inbox()]).toMatchObject([
      [],
      [{ reason: 'unverified-limit', scope: world.workspace() }],
    ])
  })
})
