import { once } from 'node:events'
import { createServer } from 'node:http'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { logOf, writeLog } from '../../scripts/lab/logs.ts'
import { Background } from '../../src/core/operations/background.ts'
import { apply } from '../../src/plugin/index.ts'
import { createWorld, messy } from '../support/world.ts'

// Releases after 0.1.0 cannot be installed beside these tests, so this file models what their source shows.
const HARNESSES = [
  { version: '0.1.1', format: 0, log: 'session.jsonl.zstd', source: { kind: 'plugin', plugin: 'dsh-tacit' } },
  {
    version: '0.1.5',
    format: 3,
    log: 'session.v3.jsonl.zstd',
    source: { kind: 'plugin', plugin: 'dsh-tacit' },
    cookie: true,
  },
  {
    version: '0.2',
    format: 4,
    log: 'session.v4.jsonl.zstd',
    source: { kind: 'plugin:dsh-tacit' },
    cookie: true,
    promises: true,
  },
]

function boot(world, { format, cookie, promises }, more = {}) {
  const host = { routes: new Map(), listeners: {}, undo: [], views: [], requests: [] }
  const services = {
    sessionProjections: {
      register: (unit) => ((host.unit = unit), promises ? Promise.resolve({}) : () => {}),
      onChanged: (listener) => (host.changed = listener),
    },
    systemPrompt: {
      variable: (_, value) => (host.variable = value),
      section: (section) => (host.section = section),
    },
    webServer: {
      register: ({ path, handler }) => (host.routes.set(path, handler), () => host.routes.delete(path)),
    },
    connection: cookie ? { requestRejection: ({ headers }) => (headers.cookie ? undefined : 401) } : {},
    llm: {
      async *stream(options) {
        host.requests.push(options)
        yield await new Promise((resolve) => options.signal.addEventListener('abort', resolve))
      },
    },
    ...more,
  }
  const ctx = {
    ...services,
    get: (name) => services[name],
    inject: (names, attach) => names.every((name) => services[name]) && attach(ctx),
    effect: (start) => host.undo.push(start()),
    on: (name, listener) => (host.listeners[name] = listener),
  }
  vi.stubEnv('DSH_HOME', world.home)
  apply(ctx)
  host.unload = () => Promise.all(host.undo.splice(0).map((undo) => undo()))
  onTestFinished(async () => {
    await host.unload()
    vi.unstubAllEnvs()
  })

  /** Plays a log as these releases do: through `stateSchema` and `wire` alone, telling only of a view that is a new object. */
  host.play = (script) => {
    const full = { cwd: world.workspace(), format, startAt: Date.now(), ...script }
    const { header, writes } = logOf(full)
    const events = writes.flat()
    const inherited =
      format >= 2 && script.inherited ? events.find(({ type }) => type === 'session/end-seed').seq : undefined
    const session = { id: script.id, header, inheritedEventCount: inherited }
    const { init, stateSchema, wire, key } = host.unit
    let state = init(header, inherited)
    for (const event of events) {
      state = host.unit.apply(state, event)
      expect(stateSchema.parse(JSON.parse(JSON.stringify(state)))).toEqual(state)
      if (wire.view(state) === host.views.at(-1)) continue
      host.views.push(wire.view(state))
      host.changed(session, key, wire.viewSchema.parse(wire.view(state)), event.seq)
    }
    return { session, events, path: writeLog(world.home, full) }
  }
  host.post = async (name, body, headers = {}) => {
    const server = createServer((request, response) => void host.routes.get('/api/tacit')(request, response))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const options = {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json', connection: 'close', ...headers },
    }
    const response = await fetch(`http://127.0.0.1:${server.address().port}/api/tacit/${name}`, options)
    return { status: response.status, ...(await response.json().finally(() => server.close())) }
  }
  return host
}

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
    const note = [
      { type: 'block-end', block: { type: 'text', text: '{"note": "Run the tests."}' } },
      { type: 'finish', reason: { kind: 'stop' } },
    ]
    const host = boot(world, harness, { llm: { stream: () => ReadableStream.from(note) } })
    const agent = { session: host.play({ id: 's', turns: [] }).session }
    expect([host.section, host.variable({}), host.variable({ agent })]).toEqual([
      { name: 'tacit:steering', order: 60, text: '{{tacit_steering}}' },
      '',
      '',
    ])
    await world.add('Write {{this}} as it is.')
    const assembly = { variables: {} }
    await host.listeners['system-prompt/assemble'](assembly, { agent }, async () => assembly)
    expect(assembly.variables.tacit_steering).toContain('- Write {{this}} as it is.')
    expect(host.variable({ agent })).toBe(assembly.variables.tacit_steering)

    const prompt = {
      role: 'user',
      content: [{ type: 'text', text: 'Add a footer' }],
      source: { kind: 'user' },
    }
    const step = (decision) =>
      host.listeners['agent/pre-step'](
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
  const observeSession = async () => ({
    header,
    events: writes.flat(),
    inheritedEventCount: writes[2][0].seq,
    [Symbol.dispose]: release,
  })
  const host = boot(createWorld(), HARNESSES[2], { sessionQuery: { observeSession } })
  expect((await host.post('conversation', { sessionId: 's' }, { cookie: 'session=1' })).turns).toMatchObject([
    { prompt: 'Own' },
  ])
  expect(release).toHaveBeenCalledOnce()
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
  expect((await world.ask('state')).queued).toMatchObject({ jobs: 1, failing: 0 })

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
