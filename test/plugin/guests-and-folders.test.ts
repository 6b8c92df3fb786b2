import { appendFileSync } from 'node:fs'
import { zstdCompressSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { createWorld } from '../support/world.ts'
import { HARNESSES, boot } from './support.ts'

// Shapes of releases that cannot be installed here. Sources are in deepseek-ai/deepseek-harness.

const NEWEST = HARNESSES.at(-1)
const RULE = 'From now on, always feed the zebrafish first.'
const message = (text, source = {}) => ({
  role: 'user',
  content: [{ type: 'text', text }],
  source: { kind: 'user', ...source },
})
const append = (path, rows) =>
  appendFileSync(path, zstdCompressSync(rows.map((row) => `${JSON.stringify(row)}\n`).join('')))
const waiting = (world) => world.tacit.store.all('SELECT text, cwd FROM messages')

async function send(host, session, turn, messages) {
  const step = { agent: { session }, messages, turn, step: 1, signal: new AbortController().signal }
  await host.waterfall('agent/pre-step', step, async () => ({ kind: 'enter', messages }))
  await host.waterfall('agent/request', step, async () => ({ provider: 'deepseek-official', model: 'm' }))
}

// Source: docs/persistence-changes/2026-10-13-user-rpc-principal.md@ba0da1c.
test("a guest's prompt teaches nothing, live or from the log", async () => {
  const world = createWorld()
  const guest = message(RULE, { principal: { kind: 'guest', id: 'g1' } })
  append(world.log('s', ['Add a footer'], { format: 4 }), [
    { type: 'turn/start', seq: 50, time: world.now, data: { turn: 2 } },
    { type: 'user/message', seq: 51, time: world.now, data: guest },
    { type: 'turn/end', seq: 52, time: world.now, data: { turn: 2, reason: { kind: 'completed' } } },
  ])
  await world.ask('past-listen', { from: 'dsh', providers: ['deepseek-official'] })
  await world.ask('bootstrap')
  expect(JSON.stringify(world.calls)).toContain('Add a footer')
  expect(JSON.stringify(world.calls)).not.toContain('zebrafish')

  const session = { id: 'live', header: { id: 'live', cwd: world.workspace(), version: 4 } }
  await send(boot(world, NEWEST), session, 2, [guest, message('Describe the parser')])
  await expect.poll(() => waiting(world)).toMatchObject([{ text: 'Describe the parser' }])
})

// Sources: docs/upgrade-guide/v0.2.1-alpha.1/working-directory/guide.md@802da1f,
// docs/upgrade-guide/v0.2.2-rc.3/working-directory-tool-removed/guide.md@1870f1d and
// docs/persistence-changes/2026-11-13-workspace-root-change.md@547dcea.
describe.each(['workspace-root/change', 'working-directory/change'])('after %s', (type) => {
  test("a conversation has the new folder's rules, checks and exclusion", async () => {
    const world = createWorld()
    const [shop, secret] = [world.workspace('shop'), world.workspace('secret')]
    const { id } = await world.add('Use pnpm.', shop)
    await world.ask('check-set', { id, conditions: { commands: ['npm'] }, state: 'armed' })
    await world.ask('exclusions', { add: [secret] })
    const host = boot(world, NEWEST)
    const session = { id: 's', header: { id: 's', cwd: world.workspace(), version: 4 } }
    const npm = { name: 'bash', arguments: { command: 'npm install' }, agent: { session } }
    const tryNpm = () => host.waterfall('tools/pre-execute', npm, async () => ({ kind: 'allow' }))
    await send(host, session, 1, [message('go ahead')])
    expect((await tryNpm()).kind).toBe('allow')

    await host.emit('session/event', session, { type, data: { cwd: secret } })
    await send(host, session, 2, [message(RULE)])
    await host.emit('session/event', session, { type, data: { cwd: shop } })
    await send(host, session, 3, [message('Describe the parser')])
    expect((await tryNpm()).kind).toBe('deny')
    await expect.poll(() => waiting(world)).toEqual([{ text: 'Describe the parser', cwd: shop }])
  })

  test.each([[['secret']], [['secret', 'shop']]])('a log that went through %j is not sent', async (route) => {
    const world = createWorld()
    await world.ask('exclusions', { add: [world.workspace('secret')] })
    append(
      world.log('s', [RULE], { format: 4 }),
      route.map((name) => ({ type, data: { cwd: world.workspace(name) } })),
    )
    await world.try('past-listen', { from: 'dsh', providers: ['deepseek-official'] })
    await world.try('bootstrap')
    await world.try('analyze', { sessionId: 's', turn: 1 })
    await world.try('improve', { sessionId: 's', draft: 'add a footer' })
    expect(JSON.stringify(world.calls)).not.toContain('zebrafish')
  })
})

// Source: packages/session/working-directory/README.md@014d02b.
test('a resumed conversation is where the harness says it is', async () => {
  const world = createWorld()
  const cwd = world.workspace('shop')
  const host = boot(world, NEWEST, { workingDirectory: { get: () => cwd } })
  const session = { id: 's', header: { id: 's', cwd: world.workspace(), version: 4 } }
  await host.emit('session/event', session, { type: 'turn/start', data: { turn: 2 } })
  await send(host, session, 2, [message('Describe the parser')])
  await expect.poll(() => waiting(world)).toMatchObject([{ cwd }])
})
