import { mkdirSync, renameSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { filesHolding } from '../../support/files.ts'
import { createWorld, messy } from '../../support/world.ts'

const RULE = 'From now on, always feed the zebrafish first.'
const sent = (world) => JSON.stringify(world.calls)

/** Runs every reader of logs. */
async function readEverything(world, sessionId) {
  await world.ask('scan')
  await world.try('bootstrap', { limit: 20 })
  await world.try('past-listen', { from: 'dsh', providers: ['deepseek-official'] })
  await world.try('analyze-batch', { sessionId, turns: [1, 2, 3], force: true })
  await world.try('improve', { sessionId, draft: 'add a footer' })
  await world.drain()
}

describe('what is typed while paused', () => {
  const byHand = (world, patch) => {
    world.put('config.patch.json', patch)
    utimesSync(join(world.root, 'config.patch.json'), world.now / 1000, world.now / 1000)
  }
  const WAYS = {
    'the command': (world, paused) => world.set({ paused }),
    'the file': (world, paused) => byHand(world, { paused }),
    'a torn file': (world, paused) => byHand(world, paused ? '{"paused": tru' : {}),
  }

  test.each(Object.keys(WAYS))('by %s stays out of every reader of logs', async (way) => {
    const world = createWorld()
    const talk = await world.converse('s').say('Add a footer')
    await WAYS[way](world, true)
    await talk.say(messy(`No, that is wrong. ${RULE}`))
    await WAYS[way](world, false)
    await talk.say(messy('Add a header'))
    await readEverything(world, 's')
    expect(sent(world)).toMatch(/Add a footer/)
    expect(sent(world)).toMatch(/Add a header/)
    expect(sent(world)).not.toContain('zebrafish')
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
    const { journal, forgottenThrough } = await world.ask('conversation', { sessionId: 's' })
    expect([journal.map(({ turn }) => turn), forgottenThrough]).toEqual([[1, 3], 0])
  })

  test('stays out after a restore, and without the database', async () => {
    const world = createWorld()
    await world.add('Be brief.')
    const { path } = await world.ask('backup')
    await world.set({ paused: true })
    world.log('s', [RULE])
    await world.set({ paused: false })
    await world.ask('restore', { path })
    await world.restart()
    rmSync(join(world.root, 'tacit.db'))
    world.log('later', ['Add a header'])
    await readEverything(world, 's')
    expect(sent(world)).toContain('Add a header')
    expect(sent(world)).not.toContain('zebrafish')
  })

  test('stays out if it was sent into a turn that began before', async () => {
    const world = createWorld()
    world.log('s', [{ prompt: 'Add a footer', at: world.now - 5, tools: [{}], midTurn: RULE }])
    world.now -= 60_000
    await world.set({ paused: true })
    world.now += 60_000
    await world.set({ paused: false })
    await readEverything(world, 's')
    expect(sent(world)).not.toContain('zebrafish')
  })

  test('a resume under a wrong clock does not keep the future out', async () => {
    const world = createWorld()
    const year = 365 * 86_400_000
    await world.set({ paused: true })
    world.now += year
    await world.set({ paused: false })
    world.now -= year - 1000
    await world.converse('s').say('Add a footer')
    expect((await world.ask('conversation', { sessionId: 's' })).journal).toHaveLength(1)
  })
})

describe('an exclusion follows its folder', () => {
  async function excluded(options = {}) {
    const world = createWorld({ ...options })
    await world.ask('exclusions', { add: [world.workspace('code/shop')] })
    const rename = (from, to) => renameSync(join(world.folder, from), join(world.folder, to))
    return { world, rename }
  }

  test.each([
    ['code/shop', 'code/store', 'code/store/web'],
    ['code/shop', 'elsewhere', 'elsewhere'],
    ['code', 'src', 'src/shop'],
  ])('from %s to %s, live and in the logs', async (from, to, inside) => {
    const { world, rename } = await excluded()
    rename(from, to)
    const cwd = world.workspace(inside)
    world.log('unseen', [RULE], { cwd })
    await readEverything(world, 'unseen')
    await world.converse('s', { cwd }).say(messy(RULE))
    // Its logs keep the second name, which no folder has any more.
    rename(to, 'third')
    await readEverything(world, 's')
    expect(world.calls).toEqual([])
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })

  test('and is lifted by its new name', async () => {
    const { world, rename } = await excluded()
    rename('code/shop', 'store')
    const cwd = world.workspace('store')
    expect((await world.ask('exclusions', { remove: [cwd] })).removed).toEqual([cwd])
    await world.converse('s', { cwd }).say(RULE)
    expect(sent(world)).toContain('zebrafish')
  })

  test('and not a new folder that takes the place of a deleted one', async () => {
    const { world } = await excluded()
    rmSync(join(world.folder, 'code/shop'), { recursive: true })
    await new Promise((resolve) => setTimeout(resolve, 20))
    mkdirSync(join(world.folder, 'code/blog'))
    await world.converse('s', { cwd: join(world.folder, 'code/blog') }).say(RULE)
    expect(sent(world)).toContain('zebrafish')
  })

  test('a reason that is given after the exclusion is not stored', async () => {
    const world = createWorld()
    const { rewriteId } = await world.ask('improve', { draft: 'fix it', workspace: world.workspace() })
    await world.ask('exclusions', { add: [world.workspace()] })
    const given = await world.ask('feedback', { rewriteId, verdict: 'down', reason: 'No zebrafish' })
    expect(given).toMatchObject({ reasonExcluded: true, profile: { feedbackLog: [{ verdict: 'down' }] } })
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })

  test('a rule that is remembered there stays there', async () => {
    const { world } = await excluded()
    mkdirSync(join(world.folder, 'code/.git'))
    const there = world.converse('s', { cwd: world.workspace('code/shop') })
    const { reply } = await world.ask('slash-command', {
      conversation: there.conversation,
      line: 'remember Feed the zebrafish.',
    })
    expect(reply.text).toBe('Remembered, only for this excluded workspace: Feed the zebrafish.')
    expect(there.steering()).toContain('zebrafish')
    const other = await world.converse('other', { cwd: world.workspace('code/blog') }).say('Always use pnpm.')
    expect(world.calls).not.toEqual([])
    expect(other.steering() + sent(world)).not.toContain('zebrafish')
  })
})

test("a workspace's corrections, rules and reasons go to no provider that it has not used", async () => {
  const world = createWorld({ settings: { directiveEvery: 2 } })
  const [local, shop] = [world.workspace('local'), world.workspace('shop')]
  const on = (provider) => JSON.stringify(world.calls.filter((call) => call.provider === provider))
  await world.add('Feed the zebrafish.', local)
  await world
    .converse('a', { cwd: local, provider: 'ollama' })
    .say('Add zebrafish', 'No, that is wrong, zebrafish')
  const { rewriteId } = await world.ask('improve', { sessionId: 'a', draft: 'add a footer' })
  await world.ask('feedback', { rewriteId, verdict: 'down', reason: 'No zebrafish' })

  await world.converse('b', { cwd: shop }).say('Add lodash', 'No, that is wrong, narwhal')
  await world.ask('improve', { sessionId: 'b', draft: 'add a footer' })
  expect(world.callsOf('directives')).toHaveLength(1)
  expect(on('deepseek-official')).toContain('narwhal')
  expect(on('deepseek-official')).not.toContain('zebrafish')

  // The correction was kept for a distillation on its own provider.
  await world.converse('c', { cwd: local, provider: 'ollama' }).say('Add zod', 'No, that is wrong, tabs')
  expect(JSON.stringify(world.callsOf('directives')[1].input.corrections)).toContain('zebrafish')
  expect(on('ollama')).not.toContain('narwhal')
})
