import { QueryObserver, environmentManager, focusManager, onlineManager } from '@tanstack/react-query'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { ask, cache, change, queryOf, refreshAll } from '../../src/client/api.ts'

let requests

beforeEach(() => {
  requests = []
  // The library polls only in a page.
  environmentManager.setIsServer(() => false)
  vi.useFakeTimers()
  vi.stubGlobal('fetch', (url) => new Promise((resolve, reject) => requests.push({ url, resolve, reject })))
})

afterEach(() => {
  cache.clear()
  environmentManager.setIsServer(() => true)
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

async function answer(index, body) {
  requests[index].resolve({ status: 200, json: async () => ({ ok: true, code: '', ...body }) })
  await vi.advanceTimersByTimeAsync(0)
}

/** What a component does that shows a read. */
function watch(name, pollMs) {
  const observer = new QueryObserver(cache, queryOf(name, {}, pollMs))
  const stop = observer.subscribe(() => {})
  onTestFinished(stop)
  return { stop, snapshot: () => observer.getCurrentResult().data }
}

async function refresh() {
  void refreshAll()
  await vi.advanceTimersByTimeAsync(0)
}

test.each([
  ['first read', 0],
  ['later read', 1],
])('the late answer to a %s never replaces a newer one, and neither does a late failure', async (_, from) => {
  const { snapshot } = watch('state')
  if (from > 0) await answer(0, { lastTurnAt: 0 }).then(refresh)
  await refresh()
  await refresh()
  await answer(from + 2, { lastTurnAt: 3 })
  await answer(from, { lastTurnAt: 1 })
  await answer(from + 1, { ok: false, code: 'internal' })
  expect(snapshot()).toEqual({ data: { ok: true, code: '', lastTurnAt: 3 } })
})

test('a failed refresh keeps the data, and only the next answer clears the failure', async () => {
  const { snapshot } = watch('state')
  await answer(0, { lastTurnAt: 1 })
  await refresh()
  requests[1].reject(new TypeError('Failed to fetch'))
  await vi.advanceTimersByTimeAsync(0)
  await refresh()
  expect(snapshot()).toMatchObject({ data: { lastTurnAt: 1 }, failure: { code: 'unreachable' } })
  await answer(2, { lastTurnAt: 2 })
  expect(snapshot().failure).toBeUndefined()
})

test('watchers share one poll, which never piles up and stops with the last of them', async () => {
  const watchers = [watch('state', 10_000), watch('state', 10_000), watch('state', 10_000)]
  await vi.advanceTimersByTimeAsync(30_000)
  expect(requests).toHaveLength(1)

  await answer(0, {})
  watchers.pop().stop()
  await vi.advanceTimersByTimeAsync(9999)
  expect(requests).toHaveLength(1)
  await vi.advanceTimersByTimeAsync(1)
  expect(requests).toHaveLength(2)

  await answer(1, {})
  for (const { stop } of watchers) stop()
  await vi.advanceTimersByTimeAsync(60_000)
  expect(requests).toHaveLength(2)
  // What was forgotten meanwhile must not show again.
  expect(watch('state').snapshot()).toBeUndefined()
})

test('a page polls without a network, but not while it is hidden', async () => {
  onlineManager.setOnline(false)
  onTestFinished(() => onlineManager.setOnline(true))
  watch('state', 10_000)
  await answer(0, {})
  focusManager.setFocused(false)
  await vi.advanceTimersByTimeAsync(30_000)
  expect(requests).toHaveLength(1)
  focusManager.setFocused(undefined)
  await vi.advanceTimersByTimeAsync(10_000)
  expect(requests).toHaveLength(2)
})

test('a change reads the screen again, without waiting for the read of many logs', async () => {
  const { snapshot } = watch('state')
  watch('bootstrap-preview')
  const changed = change('clear', {}).then((reply) => [reply, snapshot().data])
  await answer(2, { removed: 4 })
  expect(requests.slice(3).map(({ url }) => url)).toEqual([
    '/api/tacit/bootstrap-preview',
    '/api/tacit/state',
  ])
  await answer(4, { lastTurnAt: 1 })
  expect(await changed).toMatchObject([{ removed: 4 }, { lastTurnAt: 1 }])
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
