import { expect, test } from 'vitest'
import { runsOnlyWhatIsSaid } from '../../../src/core/checks/try.ts'
import { PROPOSE_CHECKS } from '../../../src/core/learning/proposals/prompt.ts'
import { verified } from '../../../src/core/learning/proposals/propose.ts'
import { createWorld } from '../../support/world.ts'
import { NPM, PNPM } from './world.ts'

const GOOD = { ...NPM, breaks: [{ command: 'npm install' }], passes: [{ command: 'pnpm install' }] }
const parsed = (proposal) => PROPOSE_CHECKS.answer.parse({ checks: [{ id: 'd1', ...proposal }] }).checks[0]
const asked = (world) => world.callsOf('checks').map(({ input }) => input.directives.map(({ text }) => text))

test("the prompt's own examples pass the test that a proposal must pass", () => {
  const examples = [...PROPOSE_CHECKS.system.matchAll(/^- "(.+?)": (\{.+\})$/gm)]
  expect(examples).toHaveLength(9)
  for (const [, text, json] of examples) expect(verified(parsed(JSON.parse(json)), text), text).toBeDefined()
})

test.each([
  ['pnpm test', 'Run pnpm test.', true],
  ['pnpm lint && pnpm test', 'Run `pnpm lint`, then `pnpm test`: both must pass.', true],
  ['pnpm test', '改完后运行pnpm test再结束。', true],
  ['npm test', 'Run pnpm test.', false],
  ['make test', 'Run make test:unit.', false],
  ['make deploy', 'Run make deploy-preview.', false],
])('%j is named by %j: %s', (run, text, expected) => expect(runsOnlyWhatIsSaid({ run }, text)).toBe(expected))

test.each([
  ['misses its example', { ...GOOD, breaks: [{ command: 'npm i' }] }],
  ['matches its near miss', { ...GOOD, passes: [{ command: 'sudo npm install' }] }],
  ['has no near miss', { ...GOOD, passes: [{}] }],
  ['has a wildcard', { ...GOOD, commands: ['npm install', 'npm i*'] }],
  ['asks for a branch that its example is not on', { ...GOOD, branch: 'main' }],
  ['has a bad pattern', { ...GOOD, text: '(?<!a)b' }],
  [
    'would have the agent run what the directive does not name',
    { after: ['**'], run: 'sh x.sh', breaks: [{ path: 'a' }], passes: [{ command: 'ls' }] },
  ],
])('a proposal that %s is dropped', (_why, proposal) => {
  expect(verified(parsed(GOOD), PNPM)).toBeDefined()
  expect(verified(parsed(proposal), PNPM)).toBeUndefined()
})

test("a conversation's directives are asked about in batches, once for each wording", async () => {
  const world = createWorld()
  const { id } = await world.add(PNPM)
  for (let n = 0; n < 12; n++) await world.add(`Keep rule ${n}.`)
  await world.add('Leave db/seeds alone.', world.workspace('other'))
  await world.converse('s').say('Add a footer', 'Describe the parser')
  expect(asked(world).map((texts) => texts.length)).toEqual([12, 1])
  expect((await world.ask('directive-check', { id })).check).toMatchObject({
    by: 'model',
    state: 'armed',
    commands: ['npm install', 'npm i'],
  })
  expect((await world.ask('usage', { type: 'check-proposal' })).runs.items).toMatchObject([
    { results: { directives: 13, checks: 1 } },
  ])

  await world.converse('there', { cwd: world.workspace('other') }).say('Add a footer')
  expect(asked(world).slice(2)).toEqual([['Leave db/seeds alone.']])
  await world.ask('directives', { action: 'edit', id, text: 'Leave db/seeds as it is.' })
  await world.converse('next').say('Add a header')
  expect(asked(world).slice(3)).toEqual([['Leave db/seeds as it is.']])
  expect((await world.ask('directive-check', { id })).check).toMatchObject({
    commands: [],
    paths: ['db/seeds/**'],
    state: 'armed',
  })
  expect((await world.ask('inbox')).items).toEqual([])
})

test("the user's own check, or their removal of one, stands even if it came during the call", async () => {
  const world = createWorld()
  const [own, cleared] = [await world.add(PNPM), await world.add('Leave db/seeds alone.')]
  world.respond = async ({ kind }) => {
    if (kind === 'record_checks')
      await world.ask('check-set', { id: own.id, conditions: { commands: ['npm'] } })
  }
  await world.converse('s').say('Add a footer')
  await world.ask('check-set', { id: cleared.id, conditions: null })
  await world.converse('next').say('Add a header')
  expect(asked(world)).toHaveLength(1)
  expect((await world.directives()).map(({ check }) => check?.commands)).toEqual([['npm'], undefined])
})

test('an unusable answer gets one repair, and is not asked for again', async () => {
  const world = createWorld()
  await world.add(PNPM)
  world.respond = ({ kind }) => (kind === 'record_checks' ? { text: 'I cannot say.' } : undefined)
  await world.converse('s').say('Add a footer', 'Describe the parser')
  expect(asked(world)).toHaveLength(2)
})

test.each([
  { listen: 'off' },
  { autoAnalyze: false },
  { autoDailyBudget: 0 },
  { paused: true },
  { costLimitDailyUsd: 0.000001 },
])('%j stops a proposal that is already queued', async (patch) => {
  const world = createWorld()
  await world.add(PNPM)
  await world.converse('s', { queueOnly: true }).say('Add a footer')
  await world.set(patch)
  await world.drain()
  expect(asked(world)).toEqual([])
  await world.set({ [Object.keys(patch)[0]]: null })
  await world.drain()
  expect(asked(world)).toHaveLength(1)
})

test("an excluded workspace's directives are never sent", async () => {
  const world = createWorld()
  await world.add(PNPM, world.workspace())
  await world.converse('s', { queueOnly: true }).say('Add a footer')
  await world.set({ excludedWorkspaces: [world.workspace()] })
  await world.drain()
  expect(world.calls).toEqual([])
})

test('a rule that is heard gets its check, which arms itself when the rule is said again', async () => {
  const world = createWorld()
  await world.set({ armChecks: 'repeat' })
  await world.converse('s').say('Always use pnpm, never npm.')
  const [{ id }] = await world.directives()
  expect((await world.ask('directive-check', { id })).check.state).toBe('watching')
  await world.converse('next').say('Add a footer', 'Always use pnpm, never npm.')
  expect((await world.ask('learned', { sessionId: 'next' })).changes).toMatchObject([
    { why: 'check-armed', directive: { id } },
  ])
})

test('/tacit remember gets its check before the next message, if the conversation has a route', async () => {
  const world = createWorld()
  const remember = async ({ conversation }, text) => {
    await world.ask('slash-command', { conversation, line: `remember ${text}` })
    await world.ask('learn')
  }
  const talk = await world.converse('s').say('Add a footer')
  await remember(talk, PNPM)
  expect(await world.directives()).toMatchObject([{ check: { commands: ['npm install', 'npm i'] } }])
  await remember(world.converse('new'), 'Leave db/seeds alone.')
  expect(asked(world)).toEqual([[PNPM]])
})

test('a rule whose check is proposed anew has one note', async () => {
  const world = createWorld()
  const { id } = await world.add(PNPM)
  const talk = await world.converse('s').say('Add a footer')
  world.now += 1000
  for (const text of ['Leave db/seeds alone.', 'Leave db/seeds as it is.']) {
    await world.ask('directives', { action: 'edit', id, text })
    await talk.say(`Describe part ${text.length}`)
  }
  const { changes } = await world.ask('learned', { sessionId: 's' })
  expect(changes).toMatchObject([{ why: 'check-proposed', armed: true }])
})
