import { once } from 'node:events'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { logOf } from '../../scripts/lab/logs.ts'
import { Background } from '../../src/core/operations/background.ts'
import { failingCalls } from '../../src/core/records/failing-calls.ts'
import { createWorld, messy } from '../support/world.ts'
import { HARNESSES, boot } from './support.ts'

const answering = (text) =>
  ReadableStream.from([
    { type: 'block-end', block: { type: 'text', text } },
    { type: 'finish', reason: { kind: 'stop' } },
  ])

describe.each(HARNESSES)('harness $version, modelled', (harness) => {
  test("the projection journals a fork's own turns, and its log is found by name", async () => {
    const world = createWorld({ settings: { autoAnalyze: false } })
    const host = boot(world, harness)
    const turns = [{ prompt: 'Add lodash' }, messy('Add a footer'), { prompt: "No, that's wrong" }]
    const { path, events } = host.play({ id: 'fork', parent: 'p', inherited: 1, turns })
    expect(path.endsWith(`/fork/${harness.log}`)).toBe(true)
    expect(host.views.length).toBeLessThan(events.length)
    expect(host.views.at(-1).turns[1]).toMatchObject({ toolErrors: 1, prompt: 'Add a footer' })
    await expect
      .poll(async () => (await world.ask('conversation', { sessionId: 'fork' })).journal)
      .toMatchObject([
        { turn: 2, corrected: 1 },
        { turn: 3, corrected: null },
      ])
  })

  test('steering is a variable, and an appended message has the one source that the log accepts', async () => {
    const world = createWorld({ settings: { enrichPrompts: true } })
    const host = boot(world, harness, { llm: { stream: () => answering('{"note": "Run the tests."}') } })
    const agent = { session: host.play({ id: 's', turns: [] }).session }
    expect([host.section, host.variable({}), host.variable({ agent })]).toEqual([
      { name: 'tacit:steering', order: 60, text: '{{tacit_steering}}' },
      '',
      '',
    ])
    await world.add('Write {{this}} as it is.')
    const assembly = { variables: {} }
    await host.waterfall('system-prompt/assemble', assembly, { agent }, async () => assembly)
    expect(assembly.variables.tacit_steering).toContain('- Write {{this}} as it is.')
    expect(host.variable({ agent })).toBe(assembly.variables.tacit_steering)

    const prompt = {
      role: 'user',
      content: [{ type: 'text', text: 'Add a footer' }],
      source: { kind: 'user' },
    }
    const step = (decision) =>
      host.waterfall(
        'agent/pre-step',
        { agent, messages: [prompt], turn: 1, step: 1, signal: new AbortController().signal },
        async () => decision,
      )
    const rejected = { kind: 'reject' }
    expect(await step(rejected)).toBe(rejected)
    expect(await step({ kind: 'enter', messages: [prompt], startsRequestSeries: true })).toEqual({
      kind: 'enter',
      startsRequestSeries: true,
      messages: [
        prompt,
        { id: expect.any(String), role: 'user', content: [expect.anything()], source: harness.source },
      ],
    })
  })

  test("a route asks for the harness's authentication, where it has one", async () => {
    const host = boot(createWorld(), harness)
    expect((await host.post('state', {})).status).toBe(harness.cookie ? 401 : 200)
    expect((await host.post('state', {}, { cookie: 'session=1' })).ok).toBe(true)
  })
})

test('a conversation with no log on disk is observed through the harness, and released', async () => {
  const { header, writes } = logOf({
    id: 's',
    format: 4,
    startAt: 1,
    turns: [{ prompt: 'Copied' }, { prompt: 'Own' }],
  })
  const release = vi.fn()
  const observeSession = vi.fn(async () => ({
    header,
    events: writes.flat(),
    inheritedEventCount: writes[2][0].seq,
    [Symbol.dispose]: release,
  }))
  const host = boot(createWorld(), HARNESSES[2], { sessionQuery: { observeSession } })
  expect((await host.post('conversation', { sessionId: 's' }, { cookie: 'session=1' })).turns).toMatchObject([
    { prompt: 'Own' },
  ])
  expect(release).toHaveBeenCalledTimes(observeSession.mock.calls.length)
})

test('unloading leaves no thread, route or open call, and the job for the next process', async () => {
  const world = createWorld({ now: Date.now() })
  const listeners = () => process.eventNames().map((name) => [name, process.listenerCount(name)])
  const before = listeners()
  const started = once(process, 'worker')
  const host = boot(world, HARNESSES[0], { costMeter: { getState: () => new Promise(() => {}) } })
  const ended = once((await started)[0], 'exit')
  host.play({ id: 's', turns: [messy('Add a footer')] })
  await expect.poll(() => host.requests.length).toBe(1)

  await Promise.all([host.unload(), ended])
  expect([host.routes.size, host.requests[0].signal.aborted]).toEqual([0, true])
  expect(listeners()).toEqual(before)
  expect((await world.ask('usage')).runs.items).toMatchObject([{ status: 'failed', attempts: 1 }])
  expect((await world.ask('state')).queued).toMatchObject({ jobs: 1, failing: 1 })

  // The next process may be as brief, so it waits before it pays for the call again.
  world.now = Date.now()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  const next = new Background(world.tacit)
  next.start()
  for (let second = 0; second < 19; second++) await vi.advanceTimersByTimeAsync(1000)
  expect(world.calls).toEqual([])
  while (world.calls.length === 0) await vi.advanceTimersByTimeAsync(100)
  await next.stop()
})

test('a harness with none of the services still boots', () => {
  const none = Object.fromEntries(
    ['sessionProjections', 'systemPrompt', 'webServer', 'connection', 'llm'].map((name) => [name, undefined]),
  )
  const complaint = vi.spyOn(console, 'error')
  expect(boot(createWorld(), HARNESSES[0], none).undo).toHaveLength(1)
  expect(complaint).not.toHaveBeenCalled()
})

test('a call that finds the model service gone, as on exit, costs nothing and blames no model', async () => {
  const world = createWorld()
  const host = boot(world, HARNESSES[0], { llm: undefined })
  expect(await host.post('improve', { sessionId: '', draft: 'fix it' })).toMatchObject({
    code: 'no-llm',
    run: null,
  })
  expect(failingCalls(world.tacit.store)).toBeUndefined()
})

test('queued work that finds the model service gone, as on exit, waits and records no problem', async () => {
  const world = createWorld({ now: Date.now() })
  const host = boot(world, HARNESSES[0], { llm: undefined })
  const text = 'Add a footer. From now on always use pnpm'
  const { session } = host.play({ id: 's', turns: [messy(text)] })
  const messages = [{ role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } }]
  const step = { agent: { session }, messages, turn: 1, step: 1, signal: new AbortController().signal }
  await host.waterfall('agent/pre-step', step, async () => ({ kind: 'enter', messages }))
  await host.waterfall('agent/request', step, async () => ({ provider: 'deepseek-official', model: 'm' }))
  // Listening and the analysis each look for it twice: for its models, and to call it.
  await expect.poll(() => host.lookedFor.filter((name) => name === 'llm').length).toBeGreaterThanOrEqual(4)
  await host.unload()

  expect((await world.ask('usage')).runs.items).toEqual([])
  expect(await world.ask('state')).toMatchObject({
    problems: [],
    queued: { jobs: 2, failing: 0, messages: 1 },
  })
})

test('a message goes to the provider of its own request, also just after a switch', async () => {
  const world = createWorld({ now: Date.now() })
  // It answers, since unloading would wait 4 s for a call that hangs.
  const stream = vi.fn(() => answering('{"teachings": []}'))
  const host = boot(world, HARNESSES[0], { llm: { stream } })
  const { session } = host.play({ id: 's', turns: [{ prompt: 'Add a footer' }] })
  const text = 'From now on always use pnpm'
  const messages = [{ role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } }]
  const step = { agent: { session }, messages, turn: 2, step: 1, signal: new AbortController().signal }
  await host.waterfall('agent/pre-step', step, async () => ({ kind: 'enter', messages }))
  await host.waterfall('agent/request', step, async () => ({ provider: 'local', model: 'm' }))
  await expect.poll(() => stream.mock.calls.map(([{ provider }]) => provider)).toEqual(['local'])
})

test('work that a turn queues does not start in the 150 ms that a headless harness takes to exit', async () => {
  const world = createWorld()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  const [brief, lasting] = [new Background(world.tacit), new Background(world.tacit)]
  await world.converse('s', { queueOnly: true }).say(messy('Add a footer'))

  brief.wake(false)
  await vi.advanceTimersByTimeAsync(150)
  await brief.stop()
  expect(world.calls).toEqual([])

  lasting.wake(false)
  while (world.calls.length === 0) await vi.advanceTimersByTimeAsync(100)
  await lasting.stop()
  expect(world.callsOf('analysis')).toHaveLength(1)
})
