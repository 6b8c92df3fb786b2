// Contracts with harness releases that cannot be installed here. Paths are in deepseek-ai/deepseek-harness.
import { describe, expect, test } from 'vitest'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { preSendNote } from '../../../src/core/improve/pre-send.ts'
import { THINKING_TOKENS } from '../../../src/core/model/call.ts'
import { explainFailure } from '../../../src/core/operations/views/sentences.ts'
import { CALL_USD, USAGE, chores, createWorld, messy } from '../../support/world.ts'

const improve = (world) => world.try('improve', { draft: 'fix it' })
const attemptsOf = async (world, { run }) => (await world.ask('usage-run', run)).run.attempts

// Source: packages/llm/llm-deepseek-account/src/index.ts at 1966a5e.
describe('the sign-in route', () => {
  const route = { provider: 'deepseek-account', model: 'deepseek-flash' }

  test('has the list prices', async () => {
    const world = createWorld()
    world.tacit.model.defaultRoute = () => route
    expect((await improve(world)).run).toMatchObject({ usdKnown: CALL_USD, unpricedCalls: 0 })
    expect(world.calls[0].provider).toBe('deepseek-account')
  })

  test.each([
    ['ACCOUNT_QUOTA', 'no-credit', 'out of credit'],
    ['ACCOUNT_SIGN_IN_REQUIRED', 'no-api-key', 'Sign in'],
    ['ACCOUNT_TOKEN_INVALID', 'no-api-key', 'Sign in'],
    ['CLIENT_UPGRADE_REQUIRED', 'no-llm', 'Upgrade the harness'],
  ])('%s costs nothing, names its remedy and stops bulk work', async (harnessCode, code, remedy) => {
    const world = createWorld()
    world.log('s', chores(3).map(messy))
    world.respond = () => ({ code: harnessCode })
    const answer = await world.try('bootstrap')
    expect(answer.code).toBe(code)
    expect(explainFailure(translator(COMMON, 'en'), answer)).toContain(remedy)
    expect(world.calls).toHaveLength(1)
    expect((await world.ask('usage')).limits.daily.spent).toBe(0)
  })
})

// Source: packages/llm/llm-deepseek/src/serialize.ts at 00deef7. Every effort but `off` turns thinking on.
describe('thinking counts against maxTokens', () => {
  const thinksFor = (tokens) => (call) =>
    call.reasoningEffort !== 'off' && tokens >= call.maxTokens
      ? { finish: 'max-tokens', usage: { ...USAGE, outputTokens: call.maxTokens } }
      : undefined

  test('each prompt has room for 1,300 tokens of it beside its answer, or switches it off', async () => {
    const world = createWorld({ settings: { directiveEvery: 1, enrichPrompts: true } })
    world.respond = thinksFor(1300 + 500)
    await world.converse('s').say(messy('Add a date library'), 'Add a licence file', "No, that's wrong.")
    await improve(world)
    const conversation = { id: 's', cwd: world.workspace(), parentId: '', subagent: false }
    await preSendNote(world.tacit, { conversation, turn: 4, prompt: 'Add a changelog' }, world.tacit.signal)
    expect(new Set(world.calls.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(4)
    expect((await world.ask('usage')).lifetime).toMatchObject({ repairUsd: 0, failedCalls: 0 })
    expect(world.callsOf('note')).toMatchObject([{ reasoningEffort: 'off' }])
  })

  test('after max-tokens the same question is asked once more, with thinking off', async () => {
    const world = createWorld()
    world.respond = thinksFor(Infinity)
    const answer = await improve(world)
    expect(answer.ok).toBe(true)
    expect(world.calls[1].messages).toEqual(world.calls[0].messages)
    expect(await attemptsOf(world, answer)).toMatchObject([
      { op: 'improve', reasoningEffort: 'low', finish: 'max-tokens' },
      { op: 'improve-repair', reasoningEffort: 'off', status: 'ok' },
    ])
    world.respond = () => ({ finish: 'max-tokens', text: '{"improved": "Fix' })
    expect(await improve(world)).toMatchObject({ code: 'empty-response', run: { attempts: 2 } })
  })

  test('a route that cannot switch it off gets room for it, and that room is reserved', async () => {
    const world = createWorld({ settings: { enrichPrompts: true } })
    world.respond = ({ reasoningEffort }) => ({
      code: reasoningEffort ? 'UNSUPPORTED_REASONING_EFFORT' : 'TIMEOUT',
    })
    const conversation = { id: 's', cwd: world.workspace(), parentId: '', subagent: false }
    await preSendNote(world.tacit, { conversation, turn: 1, prompt: 'Add a changelog' }, world.tacit.signal)
    const [refused, sent] = world.calls
    expect(sent.maxTokens).toBe(refused.maxTokens + THINKING_TOKENS)
    expect((await world.ask('usage')).limits.daily.spent).toBeGreaterThan((sent.maxTokens * 0.6) / 1e6)
  })
})

// Source: packages/llm/llm-deepseek/src/translate.ts at 15762ff. It throws before it reports the usage.
test('invalid tool JSON ends as MALFORMED_RESPONSE, which is repaired and counts against the limits', async () => {
  const world = createWorld()
  const replies = [{ code: 'MALFORMED_RESPONSE', text: 'tool input is invalid JSON' }]
  world.respond = () => replies.shift()
  const answer = await improve(world)
  expect(answer.ok).toBe(true)
  expect(await attemptsOf(world, answer)).toMatchObject([
    { status: 'failed', code: 'MALFORMED_RESPONSE', usage: null, assumedUsd: expect.any(Number) },
    { op: 'improve-repair', status: 'ok' },
  ])
})

// Source: docs/upgrade-guide/v0.2.3-alpha.2/invalid-tool-arguments-code/guide.md at 5066955.
test('on other providers’ routes it ends as INVALID_TOOL_ARGUMENTS, which is repaired too', async () => {
  const world = createWorld()
  const replies = [{ code: 'INVALID_TOOL_ARGUMENTS' }]
  world.respond = () => replies.shift()
  expect(await attemptsOf(world, await improve(world))).toMatchObject([
    { status: 'failed', code: 'INVALID_TOOL_ARGUMENTS' },
    { op: 'improve-repair', status: 'ok' },
  ])
})

// Source: the error codes of 0.2.3-alpha.2, the release of the guide above. It is raised before anything is sent.
test('MODEL_UNSUPPORTED costs nothing', async () => {
  const world = createWorld()
  world.respond = () => ({ code: 'MODEL_UNSUPPORTED' })
  expect((await improve(world)).run).toMatchObject({ refusedCalls: 1, assumedUsd: 0 })
})
