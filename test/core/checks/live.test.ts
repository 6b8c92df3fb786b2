import { execFileSync } from 'node:child_process'
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { receiptFacts } from '../../../src/core/operations/views/receipt.ts'
import { NPM, PNPM, agentIn, bash, withCheck, write } from './world.ts'

const INSTALL = bash('npm install zod')
const FINISH = { after: ['src/**'], run: 'pnpm test' }

test('a watching check counts, and does nothing else', async () => {
  const { world, check } = await withCheck(NPM, 'watching')
  const agent = agentIn(world, 's')
  expect(await agent.turn([INSTALL, INSTALL])).toEqual([false, false])
  await agent.turn([bash('pnpm add zod')])
  await agent.call(INSTALL, { fails: true })
  await agent.end()
  expect(await check()).toMatchObject({
    state: 'watching',
    counts: { since: { turns: 3, broken: 1 }, reminders: 0 },
  })
})

describe('an armed check', () => {
  test('turns a call back with the directive, and the turn is neither messy nor broken', async () => {
    const { world, id, check } = await withCheck(NPM, 'armed')
    const agent = agentIn(world, 's')
    expect(await agent.call(INSTALL)).toMatch(/\n- Use pnpm, never npm\.\n.*same call again/)
    await agent.turn([bash('pnpm add zod')])
    expect((await check()).counts).toMatchObject({ since: { turns: 1, broken: 0 }, reminders: 1, heeded: 1 })
    expect(await world.ask('conversation', { sessionId: 's' })).toMatchObject({
      turns: [{ toolErrors: 0, toolCallCount: 2, messages: 1 }],
      reminders: [{ turn: 1, id, text: PNPM, count: 1, heeded: true }],
    })
    expect((await world.ask('weekly')).thisWeek).toMatchObject({ caught: 1, messy: 0 })
  })

  test('lets the very same call through, in that turn only', async () => {
    const { world, check } = await withCheck(NPM, 'armed')
    const agent = agentIn(world, 's')
    const described = ['bash', { command: 'npm install zod', description: 'As the user asked' }]
    expect(await agent.turn([INSTALL, described, INSTALL, bash('npm install vite')])).toEqual([
      true,
      false,
      false,
      true,
    ])
    expect(await agent.turn([INSTALL])).toEqual([true])
    expect((await check()).counts).toMatchObject({ since: { turns: 2, broken: 1 }, reminders: 3, heeded: 1 })
  })

  test('reminds five times in a turn at most', async () => {
    const { world } = await withCheck(NPM, 'armed')
    const calls = [1, 2, 3, 4, 5, 6].map((n) => bash(`npm install p${n}`))
    expect(await agentIn(world, 's').turn(calls)).toEqual([true, true, true, true, true, false])
  })

  test('leaves a call to the harness when that asks the user, and counts it if it runs', async () => {
    const { world, check } = await withCheck(NPM, 'armed')
    const agent = agentIn(world, 's')
    expect(await agent.call(INSTALL, { mayRemind: false })).toBe('')
    await agent.end()
    expect((await check()).counts).toMatchObject({ since: { broken: 1 }, reminders: 0 })
  })

  test('goes back to watching after three overrides running, and Keep arms it again', async () => {
    const { world, id, check } = await withCheck(NPM, 'armed')
    const agent = agentIn(world, 's')
    for (const calls of [
      [INSTALL, INSTALL],
      [INSTALL, INSTALL],
      [INSTALL],
      [INSTALL, INSTALL],
      [INSTALL, INSTALL],
    ])
      await agent.turn(calls)
    expect((await check()).state).toBe('armed')
    await agent.turn([INSTALL, INSTALL])
    expect(await check()).toMatchObject({ state: 'watching', reason: 'overridden' })
    expect(await agent.turn([INSTALL])).toEqual([false])

    const { items } = await world.ask('inbox')
    expect(items).toMatchObject([{ reason: 'check-overridden', keeps: { id } }])
    await world.ask('inbox-act', { action: 'keep', id: items[0].id })
    expect(await agent.turn([INSTALL, INSTALL])).toEqual([true, false])
    expect((await check()).state).toBe('armed')
  })

  test('compares a write with the file on disk', async () => {
    const { world } = await withCheck({ text: String.raw`:\s*any\b` }, 'armed')
    writeFileSync(join(world.workspace(), 'old.ts'), '\ufefflet a: any\r\n')
    mkdirSync(join(world.workspace(), 'folder.ts'))
    const calls = ['old.ts', 'new.ts', 'folder.ts'].map((file) => write(file, 'let b: any\n'))
    expect(await agentIn(world, 's').turn(calls)).toEqual([false, true, false])
  })
})

describe('a finish check', () => {
  test('tells the agent once, and is heeded when the command runs', async () => {
    const { world, check } = await withCheck(FINISH, 'armed')
    const agent = agentIn(world, 's')
    await agent.call(write('src/a.ts'))
    expect(await agent.stop()).toContain('Not run since your last change: pnpm test')
    await agent.call(bash('pnpm run test'))
    expect(await agent.stop()).toBe('')
    await agent.end()
    expect((await check()).counts).toMatchObject({ since: { turns: 1, broken: 0 }, reminders: 1, heeded: 1 })

    await agent.call(write('src/a.ts'))
    expect([await agent.stop(), await agent.stop()].map(Boolean)).toEqual([true, false])
    await agent.end()
    expect((await check()).counts).toMatchObject({ since: { turns: 2, broken: 1 }, reminders: 2, heeded: 1 })
  })

  test.each([
    [undefined, false],
    ['armed', true],
  ])('in a headless run it speaks only if the user armed it by hand: %s', async (state, speaks) => {
    const { world, check } = await withCheck(FINISH, state)
    const agent = agentIn(world, 's', { oneShot: true })
    await agent.call(write('src/a.ts'))
    expect((await agent.stop()).includes('end with your whole answer again')).toBe(speaks)
    await agent.end()
    expect(await check()).toMatchObject({ state: 'armed', counts: { since: { turns: 1, broken: 1 } } })
  })

  test('asks for nothing after a write that failed, or in a later turn', async () => {
    const { world } = await withCheck(FINISH, 'armed')
    const agent = agentIn(world, 's')
    await agent.call(write('src/a.ts'), { fails: true })
    expect(await agent.stop()).toBe('')
    await agent.turn([write('src/a.ts')])
    await agent.step()
    expect(await agent.stop()).toBe('')
  })

  test("follows a subagent's changes into the turn that started it", async () => {
    const { world } = await withCheck(FINISH, 'armed')
    const [parent, helper] = [agentIn(world, 's'), agentIn(world, 'helper', { parent: 's' })]
    await parent.step()
    await helper.call(write('src/a.ts'))
    expect([await helper.stop(), await helper.stop(), await parent.stop()].map(Boolean)).toEqual([
      true,
      false,
      true,
    ])
  })
})

test('reminders work when nothing in memory outlives an event', async () => {
  const { world, check } = await withCheck({ ...NPM, ...FINISH })
  const agent = agentIn(world, 's', { restarts: true })
  const turnedBack = []
  for (let n = 0; n < 7; n++) turnedBack.push(Boolean(await agent.call(INSTALL)))
  expect(turnedBack).toEqual([true, false, false, false, false, false, false])
  await agent.call(write('src/a.ts'))
  expect([await agent.stop(), await agent.stop()].map(Boolean)).toEqual([true, false])
  await agent.end()
  expect((await check()).counts).toMatchObject({ since: { turns: 1, broken: 1 }, reminders: 2, heeded: 0 })
})

describe('what was broken', () => {
  test('leads with how often and where, and one action', async () => {
    const { world, id } = await withCheck(NPM, 'watching')
    const seeds = await world.add('Keep out of db.')
    await world.ask('check-set', { id: seeds.id, conditions: { paths: ['db/**'] } })
    await agentIn(world, 'a').turn([INSTALL, INSTALL, write('db/a')])
    await agentIn(world, 'b', { cwd: world.workspace('blog') }).turn([INSTALL])
    const { broken } = await world.ask('state')
    expect(broken).toMatchObject([
      {
        id,
        broken: 2,
        caught: 0,
        where: ['blog', 'project'],
        last: { sessionId: 'b', turn: 1 },
        action: 'arm',
      },
      { id: seeds.id, broken: 0, caught: 1, where: ['project'], action: 'look' },
    ])
    expect((await world.ask('weekly')).broken).toEqual(broken)

    await world.ask('directives', { action: 'edit', id, text: 'Install with pnpm.' })
    await world.add('Added later.')
    expect((await world.ask('turn-why', { sessionId: 'a' })).account.rules).toMatchObject([
      { text: PNPM, broken: true, reminders: 0 },
      { text: 'Keep out of db.', broken: false, reminders: 1, heeded: 1 },
    ])
    world.now += 8 * 86_400_000
    expect((await world.ask('state')).broken).toEqual([])
  })

  test('counts follow a change of scope and of wording, and the backtest adds up to them', async () => {
    const { world, id, check } = await withCheck(NPM, 'watching')
    const [here, there] = [agentIn(world, 'here'), agentIn(world, 'there', { cwd: world.workspace('blog') })]
    await here.turn([INSTALL])
    await there.turn([INSTALL])
    await world.ask('directives', {
      action: 'edit',
      id,
      text: 'Install with pnpm.',
      workspace: world.workspace(),
    })
    await world.ask('check-set', { id, state: 'watching' })
    await here.turn([INSTALL])
    await here.turn()
    await there.turn([INSTALL])
    expect((await check()).counts.since).toEqual({ turns: 4, broken: 3 })
    expect((await world.ask('check-backtest', { id })).backtest).toMatchObject({
      broken: 4,
      before: 0,
      since: 3,
    })
    const { receipt } = await world.ask('directive-receipt', { id })
    const facts = receiptFacts(translator(COMMON, 'en'), receipt, String, 10, String).join()
    expect(facts).toContain('Broken in 3 of 4 turns')
    expect(facts).not.toContain('has not come back')
  })
})

describe('where a check applies', () => {
  test('wherever its directive is in force, from the next call on', async () => {
    const { world, id } = await withCheck(NPM, 'armed', { scoped: true })
    expect(await agentIn(world, 'elsewhere', { cwd: world.workspace('other') }).turn([INSTALL])).toEqual([
      false,
    ])
    const agent = agentIn(world, 's')
    expect(await agent.turn([INSTALL])).toEqual([true])
    await world.ask('directives', { action: 'toggle', id, enabled: false })
    expect(await agent.turn([INSTALL])).toEqual([false])
    await world.ask('directives', { action: 'toggle', id, enabled: true })
    expect(await agent.turn([INSTALL])).toEqual([true])
  })

  test('from above its workspace, only to what happens inside that', async () => {
    const { world } = await withCheck({ ...NPM, paths: ['db/**'] }, 'armed', { scoped: true })
    const calls = [INSTALL, bash('cd project && npm install'), write('db/a'), write('project/db/a')]
    expect(await agentIn(world, 's', { cwd: world.folder }).turn(calls)).toEqual([false, true, false, true])
  })

  test('in a subfolder, through a symbolic link and in a git worktree', async () => {
    const { world } = await withCheck({ paths: ['db/**'] }, 'armed', { scoped: true })
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
        cwd: world.workspace(),
        stdio: 'ignore',
      })
    git('init')
    git('commit', '--allow-empty', '-m', 'Start')
    git('worktree', 'add', '../tree')
    symlinkSync(world.workspace(), join(world.folder, 'link'), 'junction')
    for (const [name, inside, outside] of [
      ['project/web', '../db/a', 'db/a'],
      ['link', 'db/a', 'web/db/a'],
      ['tree', 'db/a', 'web/db/a'],
    ])
      expect(
        await agentIn(world, name.replace('/', '-'), { cwd: world.workspace(name) }).turn([
          write(inside),
          write(outside),
        ]),
      ).toEqual([true, false])
  })

  test('while paused it reminds and counts nothing, even after a scan', async () => {
    const { world, check } = await withCheck(NPM, 'armed', { settings: { paused: true } })
    expect(await agentIn(world, 's').turn([INSTALL, INSTALL])).toEqual([true, false])
    await world.set({ paused: false })
    await world.ask('scan')
    expect((await check()).counts).toMatchObject({ since: { turns: 0 }, reminders: 0 })
  })

  test('one that was damaged by hand is reported, and the others still work', async () => {
    const { world, id } = await withCheck(NPM, 'armed')
    const other = await world.add('Keep out of db.')
    await world.ask('check-set', { id: other.id, conditions: { paths: ['db/**'] }, state: 'armed' })
    const profile = world.json('profile.json')
    profile.directives.find((each) => each.id === id).check.text = '(unclosed'
    world.put('profile.json', profile)
    expect(await agentIn(world, 's').turn([INSTALL, write('db/a')])).toEqual([false, true])
    expect(world.tacit.store.problems.list()).toMatchObject([{ code: 'bad-check', detail: '(unclosed' }])
  })
})

test('a hold-back test counts matches, needs no answer, and only watches where it withholds', async () => {
  const { world, id } = await withCheck(NPM, 'armed')
  await world.ask('directives', { action: 'start-test', id })
  const result = async () => (await world.ask('directive-receipt', { id })).receipt.test
  for (let n = 0; n < 60 && (await result()).endedAt === 0; n++) {
    const turnedBack = await agentIn(world, `s${n}`, { draw: () => n % 2 }).turn(n % 2 ? [] : [INSTALL])
    if ((await result()).endedAt === 0) expect(turnedBack).not.toContain(true)
  }
  expect(await result()).toMatchObject({
    outcome: 'check',
    verdict: 'helps',
    with: { mistakes: 0, answered: 0 },
    interval: { estimate: -1 },
  })
  expect(world.calls).toEqual([])
})
