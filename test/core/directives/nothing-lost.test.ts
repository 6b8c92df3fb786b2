import { describe, expect, test } from 'vitest'
import { teachingWorld } from '../../support/teaching.ts'
import { createWorld } from '../../support/world.ts'

const textsOf = async (world) => (await world.directives()).map(({ text }) => text)
const checkOf = async (world, id) => (await world.ask('directive-check', { id })).check
const act = (world, action, id, rest) => world.ask('directives', { action, id, ...rest })

describe('a change of mind about a global rule', () => {
  async function changedMind() {
    const world = teachingWorld()
    await world.add('Use npm.')
    await world.teach('Always use pnpm', { text: 'Use pnpm.', replaces: ['Use npm.'] })
    const note = async () => (await world.ask('learned', { sessionId: 's1' })).changes[0]
    const { id, directive } = await note()
    const everywhere = async () => [await world.steers(), await world.steers(world.workspace('other'))]
    await act(world, 'rescope', directive.id, { workspace: '' })
    expect(await everywhere()).toEqual([['Use pnpm.'], ['Use pnpm.']])
    return { world, change: id, id: directive.id, note, everywhere }
  }

  test('is undone with all that was adjusted since, and redone as it was left', async () => {
    const { world, change, id, note, everywhere } = await changedMind()
    await act(world, 'edit', id, { text: 'Use pnpm 9.' })
    await world.ask('check-set', { id, conditions: { commands: ['npm'] } })
    expect(await world.try('undo', { id: change })).toMatchObject({ code: 'changed-meanwhile' })

    for (const _round of [1, 2]) {
      await world.ask('undo', { id: change, withAdjustments: true })
      expect(await everywhere()).toEqual([['Use npm.'], ['Use npm.']])
      await world.ask('undo', { id: (await note()).undoneBy, withAdjustments: true })
      expect(await everywhere()).toEqual([['Use pnpm 9.'], ['Use pnpm 9.']])
      expect((await checkOf(world, id)).state).toBe('armed')
    }
    await world.ask('undo', { id: change, withAdjustments: true })
    expect((await world.ask('undo')).undone.why).toBe('added')
  })

  test('gives the old rule back to other workspaces when it goes from Everywhere to Here', async () => {
    const { world, change, id, everywhere } = await changedMind()
    await act(world, 'rescope', id, { workspace: world.workspace() })
    expect(await everywhere()).toEqual([['Use pnpm.'], ['Use npm.']])
    await world.ask('undo', { id: change, withAdjustments: true })
    expect(await everywhere()).toEqual([['Use npm.'], ['Use npm.']])
  })
})

test('Here is the workspace of the conversation that asks, wherever the rule was last said', async () => {
  const world = teachingWorld()
  await world.teach('Always use pnpm', { text: 'Use pnpm.' })
  await world.teach('Always pnpm', { text: 'Use pnpm.', sameAs: 'Use pnpm.' }, { cwd: world.workspace('b') })
  expect((await world.ask('learned', { sessionId: 's1' })).changes).toMatchObject([
    { here: world.workspace() },
  ])
})

test.each([
  ['an edit', (world, id) => act(world, 'edit', id, { text: 'Use tabs, always.' })],
  ['a move', (world, id) => act(world, 'rescope', id, { workspace: world.workspace() })],
  ['a check', (world, id) => world.ask('check-set', { id, conditions: { commands: ['expand'] } })],
])('an add is not undone past %s, until that is undone', async (_name, work) => {
  const world = createWorld()
  const { change, directive } = await world.ask('directives', { action: 'add', text: 'Use tabs.' })
  await work(world, directive.id)
  const before = await world.directives()
  expect(await world.try('undo', { id: change })).toMatchObject({ code: 'changed-meanwhile' })
  expect(await world.directives()).toEqual(before)

  let { id } = (await world.ask('undo')).change
  // Redone, and undone again.
  for (const _step of [1, 2]) id = (await world.ask('undo', { id })).change.id
  await world.ask('undo', { id: change })
  expect(await textsOf(world)).toEqual([])
})

describe('an armed check', () => {
  async function armed(world, text, conditions, workspace?) {
    const { id } = await world.add(text, workspace)
    if (conditions) await world.ask('check-set', { id, conditions })
    return id
  }

  test('is named before an edit suspends it, and can be kept', async () => {
    const world = createWorld()
    const id = await armed(world, 'Never use npm.', { commands: ['npm'] })
    const edit = (rest) => act(world, 'edit', id, { text: 'Do not run npm.', ...rest })
    expect(await edit({ dryRun: true })).toMatchObject({ warnings: ['suspends-check'], unchecked: [{ id }] })
    expect(await edit({ keepCheck: true })).toMatchObject({ warnings: [], unchecked: [] })
    expect((await checkOf(world, id)).state).toBe('armed')
  })

  async function review(own, other, text?) {
    const world = createWorld()
    const keep = await armed(world, 'Use pnpm.', own)
    const copy = await armed(world, 'Install with pnpm.', other)
    const finding = { kind: 'duplicate', keep, remove: [copy], text, why: 'The same.' }
    world.respond = () => ({ args: { findings: [finding] } })
    const [{ id }] = (await world.ask('directive-review')).items
    return { world, keep, copy, result: await world.try('inbox-act', { action: 'keep', id }) }
  }

  test.each([
    ['that has none', undefined, undefined, ['npm']],
    ['that is reworded too', undefined, 'Always install with pnpm.', ['npm']],
    ['that has its own', { commands: ['yarn'] }, 'Always install with pnpm.', ['yarn', 'npm']],
  ])('of a duplicate moves to the rule %s', async (_name, own, text, commands) => {
    const { world, keep, copy, result } = await review(own, { commands: ['npm'] }, text)
    expect(result).toMatchObject({ unchecked: [], directive: { check: { commands } } })
    expect((await checkOf(world, keep)).state).toBe('armed')
    await world.ask('undo')
    expect((await checkOf(world, copy)).state).toBe('armed')
  })

  test('that cannot be joined with the other leaves both rules as they are', async () => {
    const { world, result } = await review({ text: 'yarn' }, { text: 'npm' })
    expect(result).toMatchObject({ ok: false, reason: 'two-checks' })
    expect(await textsOf(world)).toHaveLength(2)
  })

  test('moves to the global rule that absorbs its copy', async () => {
    const world = teachingWorld()
    await armed(world, 'Use pnpm.', { commands: ['npm'] }, world.workspace('a'))
    await armed(world, 'Use pnpm.', undefined, world.workspace('b'))
    await armed(world, 'Use pnpm.', { commands: ['yarn'] }, world.workspace('c'))
    await world.teach('Always use pnpm, in all projects', { text: 'Use pnpm.', everywhere: true })
    const [only, ...rest] = await world.directives()
    expect([only.check.commands.toSorted(), rest]).toEqual([['npm', 'yarn'], []])
  })
})

describe("the user's words on a turn", () => {
  const REASON = `It was wrong ${'in this way and '.repeat(40)}to the end`

  test('outlast the reports, whole', async () => {
    const world = createWorld()
    await world.converse('s').say('Describe the parser')
    await world.ask('mark', { sessionId: 's', turn: 1, corrected: true, note: REASON })
    await world.drain()
    expect((await world.ask('clear')).removed).toBe(1)
    expect((await world.ask('conversation', { sessionId: 's' })).notes).toMatchObject([{ text: REASON }])
  })

  test('outlast the reports on a thumbs-down, so the next thumb pays only for its own turn', async () => {
    const world = createWorld()
    await world.converse('s').say('Describe the parser', 'Add a licence file')
    const { turns } = await world.tacit.conversations.read('s', (await world.ask('settings')).config)
    const down = turns.map(({ answerIds }) => ({ messageId: answerIds[0], note: 'Too long' }))
    await world.ask('thumbs-changed', { sessionId: 's', down: down.slice(0, 1) })
    await world.drain()
    await world.ask('clear')
    await world.ask('thumbs-changed', { sessionId: 's', down })
    await world.drain()
    expect(Object.keys((await world.ask('reports', { sessionId: 's' })).reports)).toEqual(['2'])
  })

  test('are kept whole as the reason against a rewrite', async () => {
    const world = createWorld()
    const { rewriteId } = await world.ask('improve', { draft: 'fix it' })
    const { profile } = await world.ask('feedback', { rewriteId, verdict: 'down', reason: REASON })
    expect(profile.feedbackLog).toMatchObject([{ reason: REASON }])
  })

  test('stay in the report of a request whose "go ahead" they corrected', async () => {
    const world = createWorld()
    const correction = "No, that's wrong, keep the old API"
    await world.converse('s').say('Plan the migration', 'go ahead', correction)
    const followUp = async () => (await world.ask('report', { sessionId: 's', turn: 1 })).report.followUp
    expect(await followUp()).toBe(correction)
    await world.ask('analyze', { sessionId: 's', turn: 1, force: true })
    expect(await followUp()).toBe(correction)
    await world.ask('mark', { sessionId: 's', turn: 1, corrected: null })
    expect(await followUp()).toBe(correction)
  })
})

test('a failed call is the last error only until calls work again', async () => {
  const world = teachingWorld()
  const { respond } = world
  world.respond = () => ({ code: 'RATE_LIMIT' })
  await world.teach('Always use pnpm', { text: 'Use pnpm.' })
  expect((await world.ask('state')).problems).toMatchObject([{ code: 'rate-limited' }])
  world.respond = respond
  await world.drain()
  expect([await world.steers(), (await world.ask('state')).problems]).toEqual([['Use pnpm.'], []])
})
