import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, vi } from 'vitest'
import { logOf, writeLog } from '../../scripts/lab/logs.ts'
import { apply } from '../../src/plugin/index.ts'

// Releases after 0.1.0 cannot be installed beside these tests, so this file models what their source shows.
export const HARNESSES = [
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

/**
 * The plugin gives its worker a few seconds, and goes on without it. Here the worker loads from the sources, which
 * on a busy machine takes longer, so those waits are stretched. core-thread.test.ts tests the real ones.
 */
function stretchDeadlines() {
  const real = setTimeout
  vi.stubGlobal('setTimeout', (run, ms, ...args) => real(run, ms >= 2000 ? ms * 20 : ms, ...args))
}

export function boot(world, { format, cookie, promises, address }, more = {}) {
  const host = {
    routes: new Map(),
    listeners: {},
    changed: [],
    undo: [],
    views: [],
    requests: [],
    lookedFor: [],
  }
  const services = {
    sessionProjections: {
      register: (unit) => ((host.unit = unit), promises ? Promise.resolve({}) : () => {}),
      onChanged: (listener) => host.changed.push(listener),
    },
    systemPrompt: {
      variable: (_, value) => (host.variable = value),
      section: (section) => (host.section = section),
    },
    webServer: {
      host: address,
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
    get: (name) => (host.lookedFor.push(name), services[name]),
    inject: (names, attach) => names.every((name) => services[name]) && attach(ctx),
    effect: (start) => host.undo.push(start()),
    on: (name, listener) => (host.listeners[name] ??= []).push(listener),
  }
  vi.stubEnv('DSH_HOME', world.home)
  stretchDeadlines()
  apply(ctx)
  /** Calls every listener, and waits for them all. */
  host.emit = (name, ...args) =>
    Promise.all((host.listeners[name] ?? []).map((listener) => listener(...args)))
  /** Calls the listeners one inside the other. The last argument is the harness's own behaviour. */
  host.waterfall = (name, ...args) =>
    (host.listeners[name] ?? []).reduceRight(
      (next, listener) => () => listener(...args.slice(0, -1), next),
      args.at(-1),
    )()
  host.unload = () => Promise.all(host.undo.splice(0).map((undo) => undo()))
  onTestFinished(async () => {
    await host.unload()
    vi.unstubAllEnvs()
    vi.unstubAllGlobals()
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
      for (const changed of host.changed)
        changed(session, key, wire.viewSchema.parse(wire.view(state)), event.seq)
    }
    return { session, events, path: writeLog(world.home, full) }
  }
  host.post = async (name, body, headers = {}) => {
    const server = createServer((...exchange) => void host.routes.get('/api/tacit')(...exchange))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const outgoing = request(`http://127.0.0.1:${server.address().port}/api/tacit/${name}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', connection: 'close', ...headers },
    })
    const [response] = await once(outgoing.end(JSON.stringify(body)), 'response')
    return { status: response.statusCode, ...(await json(response).finally(() => server.close())) }
  }
  return host
}
