import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { logOf } from '../../scripts/lab/logs.ts'
import { put } from '../cli/support.ts'
import { createWorld } from '../support/world.ts'
import { HARNESSES, boot } from './support.ts'

// Each test has the shape of a release that cannot be installed here. Sources are in deepseek-ai/deepseek-harness.

const NEWEST = HARNESSES.at(-1)
const COOKIE = { cookie: 'session=1' }

const journalOf = async (world, sessionId) => (await world.ask('conversation', { sessionId })).journal

// Source: packages/feedback/message-feedback/src/index.ts@3cbe0fb.
test('from 0.1.3 a rating is a session event, or a commit to a conversation that is not loaded', async () => {
  const world = createWorld({ settings: { autoAnalyze: false } })
  let items = []
  // As in the harness, `list` waits for the rating, and the rating waits for its listeners.
  let rating = Promise.resolve()
  const messageFeedback = { list: () => rating.then(() => ({ ok: true, value: { items } })) }
  const host = boot(world, NEWEST, { messageFeedback })
  const rate = (now, ...event) =>
    (rating = Promise.resolve().then(() => ((items = now), host.emit(...event))))
  const { session, events } = host.play({ id: 's', turns: [{ prompt: 'Add a footer' }] })
  const messageId = events.findLast(({ type }) => type === 'assistant/message').data.message.id
  const item = { messageId, rating: 'negative', note: 'Wrong colour' }
  const put = { type: 'feedback/message-put', data: { sessionId: 's', item } }
  const thumbed = expect.poll(async () => (await journalOf(world, 's'))[0]?.thumbed)

  await rate([item], 'session/event', session, put)
  await thumbed.toBe(1)
  await rate([], 'session/event', session, {
    type: 'feedback/message-delete',
    data: { sessionId: 's', messageId },
  })
  await thumbed.toBe(null)
  await rate([item], 'feedback/committed', { meta: session.header, events: [...events, put] })
  await thumbed.toBe(1)
})

// Source: docs/upgrade-guide/v0.2.2-rc.3/session-sqlite-storage/guide.md@a63b638.
test('once conversations are in SQLite, a stale log is not preferred and new conversations are listed', async () => {
  const world = createWorld()
  world.log('old', ['Add a footer'], { format: 4 })
  const stored = { old: ['Add a footer', 'Describe the parser'], new: ['List all open ports'] }
  const logs = Object.entries(stored).map(([id, prompts]) =>
    logOf({
      id,
      cwd: world.workspace(),
      format: 4,
      startAt: world.now,
      turns: prompts.map((prompt) => ({ prompt })),
    }),
  )
  const sessionQuery = {
    listSessions: async () => logs.map(({ header }) => ({ header })),
    observeSession: async (id) => {
      const { header, writes } = logs.find((log) => log.header.id === id)
      return { header, events: writes.flat() }
    },
  }
  const host = boot(world, NEWEST, { sessionQuery })
  const seen = async () => [
    (await host.post('conversation', { sessionId: 'old' }, COOKIE)).turns.length,
    (await host.post('bootstrap-preview', {}, COOKIE)).eligible,
  ]
  expect(await seen()).toEqual([1, 1])
  put(join(world.home, 'sessions/.segments/sessions.sqlite'), 'never opened')
  expect(await seen()).toEqual([2, 3])
  const { checks } = await world.try('doctor', { version: '1.0.0', node: '24.0.0', harness: '0.2.2' })
  expect(checks).toContainEqual(expect.objectContaining({ level: 'warn', finding: 'harness-database' }))
})

// Source: docs/upgrade-guide/v0.2.1-rc.3/independent-session-forks/guide.md@509647d.
test("a fork that names no parent keeps its parent's steering, and its first message corrects the parent's turn", async () => {
  const world = createWorld({ now: Date.now() })
  // With no model, the correction stays in the queue.
  const host = boot(world, NEWEST, { llm: undefined })
  const steeringOf = async (session) => {
    const assembly = { variables: {} }
    await host.waterfall('system-prompt/assemble', assembly, { agent: { session } }, async () => assembly)
    return assembly.variables.tacit_steering
  }
  await world.add('Be brief.')
  const startAt = Date.now()
  const turns = [{ prompt: 'Add a footer' }]
  const frozen = await steeringOf(host.play({ id: 'parent', startAt, turns }).session)
  // Another conversation has a turn of the same number.
  host.play({ id: 'other', startAt: startAt + 5, turns })
  await expect.poll(() => journalOf(world, 'other')).toHaveLength(1)
  await world.add('Use tabs.')

  const { session } = host.play({
    id: 'fork',
    startAt,
    inherited: 1,
    turns: [...turns, { prompt: "No, that's wrong" }],
  })
  expect(session.header.parentSession).toBeUndefined()
  expect([frozen, await steeringOf(session)]).toEqual([expect.stringContaining('Be brief.'), frozen])
  await expect
    .poll(() => world.tacit.store.all("SELECT session, turn FROM queue WHERE kind = 'correction'"))
    .toEqual([{ session: 'parent', turn: 1 }])
})

// Sources: docs/upgrade-guide/v0.2.1-alpha.1/web-listener-trust-config/guide.md and
// packages/client/connection/src/api-request-trust.ts, both at 802da1f. Every request here goes to loopback.
describe('from 0.2.1 the address that the harness listens on is trusted', () => {
  test.each([
    ['192.168.1.20', ['192.168.1.20:3080'], ['192.168.1.21:3080', '192.168.1.20.example:3080']],
    ['fe80::1%en0', ['[fe80::1]:3080'], ['[fe80::2]:3080']],
    ['0.0.0.0', [], ['0.0.0.0:3080', '192.168.1.20:3080']],
  ])('%s', async (address, admitted, refused) => {
    const host = boot(createWorld(), { ...NEWEST, address })
    const status = async (headers) => (await host.post('stats', {}, headers)).status
    for (const name of admitted) {
      expect(await status({ ...COOKIE, host: name, origin: `http://${name}` })).toBe(200)
      expect(await status({ ...COOKIE, host: name, origin: 'http://other.example' })).toBe(403)
      expect(await status({ host: name })).toBe(401)
    }
    for (const name of refused) expect(await status({ ...COOKIE, host: name })).toBe(403)
  })
})

// Source: docs/upgrade-guide/v0.2.2-rc.2/connection-page-peer/guide.md@e7a31d7.
describe('from 0.2.2 only the owner may use the routes', () => {
  const peerOf = (kind) => ({ principal: { kind } })
  const throws = () => {
    throw new Error('Already admitted.')
  }
  test.each([
    ['the owner', peerOf('owner'), throws, 200],
    ['a guest', peerOf('guest'), throws, 403],
    ['the owner, by admit', undefined, () => ({ peer: peerOf('owner') }), 200],
    ['a guest, by admit', undefined, () => ({ peer: peerOf('guest') }), 403],
    ['a stranger, by admit', undefined, () => ({ rejection: 401 }), 401],
    ['anyone, if admit throws', undefined, throws, 403],
  ])('%s', async (_, peer, admit, status) => {
    const host = boot(createWorld(), NEWEST, { connection: { admit } })
    const handler = host.routes.get('/api/tacit')
    host.routes.set('/api/tacit', (request, response) => handler(request, response, peer))
    expect((await host.post('state', {})).status).toBe(status)
  })
})

// Source: packages/session/session-projection/README.md@0fed8aa, "Session summaries".
test('the turns stay out of the rows of the conversation list', () => {
  expect(boot(createWorld(), NEWEST).unit.wire.summary).toBe(false)
})
