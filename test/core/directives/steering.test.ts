import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createWorld, stored } from '../../support/world.ts'

const change = (world, action, rest) => world.try('directives', { action, ...rest })
const steering = async (world, workspace) => (await world.ask('steering', { workspace })).steering

describe('steering', () => {
  test('distilled directives take at most 1,400 characters, and one that an addition pushes out is named and stays listed', async () => {
    const world = createWorld()
    const long = (n, source) => stored(`d${n}`, `${n} `.padEnd(220, 'x'), { createdAt: n, source })
    const directives = Array.from({ length: 29 }, (_, n) => long(n, n < 8 ? 'distilled' : 'user'))
    world.put('profile.json', { directives })
    const before = await steering(world)
    expect([before.included.length, before.leftOut.length]).toEqual([26, 3])
    const added = await change(world, 'add', { text: 'y'.repeat(300) })
    expect(added.leftOut.map(({ id }) => id)).toEqual(['d4', 'd3'].toSorted())
    expect(added.steering.text.length).toBeLessThanOrEqual(6000)
    expect(await world.directives()).toHaveLength(30)
  })

  test("a subfolder's directive reaches a conversation opened above it, worded with the folder, unless it is excluded", async () => {
    const world = createWorld()
    await world.add('Use tabs.', world.workspace('project/packages/web'))
    await world.add('Be discreet.', world.workspace('project/client'))
    await world.set({ excludedWorkspaces: [world.workspace('project/client')] })
    expect(world.converse('s').steering().split('\n').slice(2)).toEqual(['- In packages/web/: Use tabs.'])
  })

  test('twelve long directives do not fit: typed ones get the room, and the rest are named', async () => {
    const world = createWorld({ settings: { maxSteeringChars: 1400 } })
    const workspace = world.workspace()
    const directives = Array.from({ length: 12 }, (_, n) =>
      stored(`d${n}`, `${n} `.padEnd(220, 'x'), {
        createdAt: n,
        source: n < 5 ? 'user' : 'distilled',
        ...(n % 3 === 0 && { workspace }),
        ...(n === 11 && { status: 'queued' }),
      }),
    )
    world.put('profile.json', { directives })
    await change(world, 'start-trial', { id: 'd11' })
    const { text, included, leftOut } = await steering(world, workspace)
    expect(text.length).toBeLessThanOrEqual(1400)
    expect(included.map(({ id }) => id)).toEqual(['d3', 'd0', 'd4', 'd2', 'd1'])
    expect(leftOut).toHaveLength(7)
    await world.converse('s').say('Add a footer', 'Describe the parser')
    expect((await world.directives()).find(({ id }) => id === 'd11')).toMatchObject({
      status: 'candidate',
      trial: { turns: 0 },
    })
  })

  test('a subfolder and a git worktree belong to their workspace, and a namesake does not', async () => {
    const world = createWorld()
    const [a, b, worktree] = [
      world.workspace('a/api'),
      world.workspace('b/api'),
      join(world.folder, 'hotfix'),
    ]
    const git = (...args) =>
      execFileSync('git', ['-C', a, '-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        stdio: 'ignore',
      })
    git('init')
    git('commit', '--allow-empty', '-m', 'Start')
    git('worktree', 'add', worktree)
    await world.add('For a.', a)
    await world.add('For b.', b)
    const seen = async (cwd) => (await steering(world, cwd)).included.map(({ text }) => text)
    for (const cwd of [a, world.workspace('a/api/src'), worktree]) expect(await seen(cwd)).toEqual(['For a.'])
    expect(await seen(b)).toEqual(['For b.'])
    expect(await seen(world.workspace('a/api-docs'))).toEqual([])
    expect((await world.ask('state')).workspaces.map(({ label }) => label)).toEqual(['a/api', 'b/api'])
  })

  test('a directive that is switched off and then displaced still leaves an open conversation', async () => {
    const world = createWorld()
    world.put('profile.json', {
      directives: Array.from({ length: 8 }, (_, n) => stored(`d${n}`, `Rule ${n}.`)),
    })
    const talk = world.converse('s')
    expect(talk.steering()).toContain('Rule 3.')
    await change(world, 'toggle', { id: 'd3', enabled: false })
    await world.add('Mine.')
    expect(talk.steering()).not.toContain('Rule 3.')
  })

  test('the system prompt stays the same across a restart, and only ever loses text', async () => {
    const world = createWorld()
    const [edited, switched] = [await world.add('Use pnpm.'), await world.add('Be brief.')]
    const talk = world.converse('s')
    const frozen = talk.steering()
    world.now += 86_400_000
    await world.add('Write tests.')
    await world.restart()
    expect(talk.steering()).toBe(frozen)

    for (const enabled of [false, true]) {
      await change(world, 'toggle', { id: switched.id, enabled })
      expect(talk.steering()).toBe(frozen.replace('- Be brief.\n', ''))
    }
    await change(world, 'edit', { id: edited.id, text: 'Use yarn.' })
    expect(talk.steering()).toBe('')
    expect((await talk.step()).note).toMatch(/\n- Write tests\.\n- Be brief\.\n- Use yarn\.$/)
    for (const steerAgent of [false, true]) {
      await world.set({ steerAgent })
      expect(talk.steering()).toBe('')
    }
  })
})
