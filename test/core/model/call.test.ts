import { expect, test } from 'vitest'
import { runDue } from '../../../src/core/learning/run-due.ts'
import { modelPort } from '../../../src/plugin/model-port.ts'
import { fakeKey } from '../../support/files.ts'
import { CALL_USD, USAGE, createWorld } from '../../support/world.ts'

const improve = (world, sessionId = '') => world.try('improve', { sessionId, draft: 'fix it' })

test.each([
  ['MISSING_CREDENTIAL', 'no-api-key'],
  ['QUOTA', 'no-credit'],
  ['TIMEOUT', 'timeout'],
  ['EMPTY_RESPONSE', 'empty-response'],
  ['CONTEXT_WINDOW_EXCEEDED', 'call-failed'],
])("the harness's %s is %s, with no secret in the detail", async (harnessCode, code) => {
  const [world, key] = [createWorld(), fakeKey()]
  world.respond = () => ({ code: harnessCode, text: `Refused ${key} ${'and more '.repeat(50)}` })
  const answer = await improve(world)
  expect(answer).toMatchObject({ code, improved: '', run: { status: 'failed', attempts: 1 } })
  expect(answer.detail).not.toContain(key)
  expect(answer.detail).toHaveLength(300)
})

test.each([
  ['hangs and ignores the abort', () => new Promise(() => {}), 'timeout'],
  ['throws', () => Promise.reject(new Error('Broken.')), 'call-failed'],
  ['ends with no finish', async () => {}, 'call-failed'],
])('the usage of a stream that then %s is metered', async (_, then, code) => {
  const llm = {
    async *stream() {
      yield { type: 'usage', usage: USAGE }
      await then()
    },
  }
  const model = modelPort({ get: (name) => ({ llm })[name] })
  const world = createWorld({ model, settings: { callTimeoutSeconds: 1 } })
  expect(await improve(world)).toMatchObject({
    code,
    run: { attempts: 1, usdKnown: CALL_USD, assumedUsd: 0 },
  })
})

test('a route without low effort is asked again without it, and from then on', async () => {
  const world = createWorld()
  world.respond = ({ reasoningEffort }) => reasoningEffort && { code: 'UNSUPPORTED_REASONING_EFFORT' }
  expect([(await improve(world)).ok, (await improve(world)).ok]).toEqual([true, true])
  expect(world.calls.map(({ reasoningEffort }) => reasoningEffort)).toEqual(['low', undefined, undefined])
})

test('JSON given as prose needs no repair, and an unusable answer gets exactly one', async () => {
  const world = createWorld()
  const replies = [
    { text: 'Sure {ok}:\n```json\n{"improved": "Fix the build."}\n```' },
    { args: { improved: 7 } },
    { args: { improved: 'Fix the test.' } },
  ]
  world.respond = () => replies.shift()
  expect(await improve(world)).toMatchObject({ improved: 'Fix the build.', run: { attempts: 1 } })
  const { improved, run } = await improve(world)
  expect(improved).toBe('Fix the test.')
  expect((await world.ask('usage-run', run)).run.attempts.map(({ op }) => op)).toEqual([
    'improve',
    'improve-repair',
  ])
  expect(world.calls[2].system).toBe(world.calls[0].system)
})

test("the model is the Flash id that the route lists, or the conversation's own; the id goes out only with tagCalls", async () => {
  const world = createWorld()
  world.log('s', ['Add a footer'])
  world.models = ['deepseek-flash']
  await improve(world, 's')
  await world.set({ model: 'session', tagCalls: true })
  await improve(world, 's')
  expect(world.calls.map(({ model, sessionId }) => [model, sessionId])).toEqual([
    ['deepseek-flash', undefined],
    ['deepseek-v4-flash', 's'],
  ])
})

test('a route that refuses the model is answered with the setting to change', async () => {
  const world = createWorld()
  world.tacit.model.defaultRoute = () => ({ provider: 'other', model: 'other-large' })
  world.respond = () => ({ code: 'INVALID_REQUEST' })
  expect((await improve(world)).detail).toContain('set model to "session"')
})

const REWRITE = '{"improved": "Fix the {build}.", "rationale": "It says \\"}\\"."}'

test.each([
  `Looking at {c1}: ${REWRITE}`,
  `${REWRITE}\nI left {placeholders} and {} alone.`,
  `You sent {"draft": "fix it", "note": "an echo that is longer than the answer to it, and of another shape"}: ${REWRITE}`,
  `An open { and a stray " come first.\n\`\`\`json\n${REWRITE}\n\`\`\` }`,
])('the JSON in %j needs no repair', async (text) => {
  const world = createWorld()
  world.respond = () => ({ text })
  expect(await improve(world)).toMatchObject({ improved: 'Fix the {build}.', run: { attempts: 1 } })
})

test('two unusable answers make a failed run', async () => {
  const world = createWorld()
  world.respond = () => ({ text: 'I would rather not.' })
  expect((await improve(world)).run).toMatchObject({ status: 'failed', attempts: 2 })
  expect((await world.ask('usage')).runs.items).toMatchObject([{ status: 'failed' }])
})

test('with no adapter no call was made, so the ledger has none', async () => {
  const world = createWorld()
  world.respond = () => ({ code: 'NO_ADAPTER' })
  expect(await improve(world)).toMatchObject({ code: 'no-llm', run: null })
  expect(await world.ask('usage')).toMatchObject({ today: { attempts: 0 }, runs: { total: 0 } })
  expect((await world.ask('state')).condition).toMatchObject({ kind: 'refused', code: 'no-llm' })
})

test('an unusable answer is a failed call, even if its repair succeeds', async () => {
  const world = createWorld()
  const replies = [{ text: 'Hm.' }]
  world.respond = () => replies.shift()
  const { run } = await world.ask('usage-run', (await improve(world)).run)
  expect(run).toMatchObject({
    status: 'success',
    attempts: [{ status: 'failed', code: 'UNUSABLE_ANSWER' }, { status: 'ok' }],
  })
})

test('a model that answers only in prose is not learning, and is asked less and less until it works', async () => {
  const world = createWorld()
  world.respond = () => ({ text: 'Noted, thanks!' })
  const talk = world.converse('s', { queueOnly: true })
  for (let minute = 0; minute < 30; minute++) {
    await talk.say(`From now on, always use tool number ${minute}.`)
    world.now += 60_000
    await runDue(world.tacit)
  }
  expect((await world.ask('state')).condition).toMatchObject({ kind: 'failing', code: 'empty-response' })
  // Three at once, then one after 5 minutes and one after 10 more.
  expect((await world.ask('usage')).runs.total).toBe(5)
  world.respond = () => undefined
  world.now += 20 * 60_000
  await runDue(world.tacit)
  expect((await world.ask('state')).condition.kind).toBe('learning')
})
