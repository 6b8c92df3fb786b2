import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { ask } from '../../src/client/api/ask.ts'
import { change } from '../../src/client/api/change.ts'
import { Query } from '../../src/client/api/query.ts'

let requests

beforeEach(() => {
  requests = []
  vi.useFakeTimers()
  vi.stubGlobal('fetch', (url) => new Promise((resolve, reject) => requests.push({ url, resolve, reject })))
})

afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

async function answer(index, body) {
  requests[index].resolve({ status: 200, json: async () => ({ ok: true, code: '', ...body }) })
  await vi.advanceTimersByTimeAsync(0)
}

function watch(name) {
  const query = Query.of(name, {})
  onTestFinished(query.subscribe(() => {}))
  return query
}

test('a late answer never replaces a newer one, and neither does a late failure', async () => {
  const query = watch('state')
  void query.refresh()
  void query.refresh()
  await answer(2, { lastTurnAt: 3 })
  await answer(0, { lastTurnAt: 1 })
  await answer(1, { ok: false, code: 'internal' })
  expect(query.snapshot).toEqual({ data: { ok: true, code: '', lastTurnAt: 3 } })
})

test('a failed refresh keeps the data, and the next answer clears the failure', async () => {
  const query = watch('state')
  await answer(0, { lastTurnAt: 1 })
  const refreshed = query.refresh()
  requests[1].reject(new TypeError('Failed to fetch'))
  await refreshed
  expect(query.snapshot).toMatchObject({ data: { lastTurnAt: 1 }, failure: { code: 'unreachable' } })
  void query.refresh()
  await answer(2, { lastTurnAt: 2 })
  expect(query.snapshot.failure).toBeUndefined()
})

test('watchers share one poll, which never piles up and stops with the last of them', async () => {
  const stops = [watch('state').poll(10_000), watch('state').poll(10_000)]
  await vi.advanceTimersByTimeAsync(30_000)
  expect(requests).toHaveLength(1)

  await answer(0, {})
  stops[0]()
  await vi.advanceTimersByTimeAsync(9999)
  expect(requests).toHaveLength(1)
  await vi.advanceTimersByTimeAsync(1)
  expect(requests).toHaveLength(2)

  await answer(1, {})
  stops[1]()
  await vi.advanceTimersByTimeAsync(60_000)
  expect(requests).toHaveLength(2)
})

test('a change reads the screen again, without waiting for the read of many logs', async () => {
  watch('state')
  watch('bootstrap-preview')
  const changed = change('clear', {})
  await answer(2, { removed: 4 })
  expect(requests.slice(3).map(({ url }) => url)).toEqual([
    '/api/tacit/state',
    '/api/tacit/bootstrap-preview',
  ])
  await answer(3, {})
  expect(await changed).toMatchObject({ removed: 4 })
})

test.each([
  [401, 'Sign in', 'forbidden'],
  [404, '<!doctype html>', 'unreachable'],
  [200, 'null', 'unreachable'],
  [400, '{"ok":false,"code":"bad-request","detail":"text"}', 'bad-request'],
])('status %i with %s is the failure %s', async (status, body, code) => {
  vi.useRealTimers()
  const asked = ask('state', {})
  requests[0].resolve(new Response(body, { status }))
  expect(await asked).toMatchObject({ ok: false, code })
})
