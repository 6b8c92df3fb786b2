import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { OPERATIONS } from '../../../src/core/operations/table.ts'
import { filesUnder } from '../../support/files.ts'
import { chores, createWorld } from '../../support/world.ts'

const PLAUSIBLE = {
  sessionId: ['s', '..', '../../x', '__proto__', 'a\0b'],
  turn: [1, 2, -1, 1e21],
  turns: [[1, 2], []],
  id: ['dmtiigo80-5', 'dmtjw1hpc-2', 'constructor'],
  action: ['add', 'edit', 'toggle', 'rescope', 'remove', 'start-trial', 'start-test', 'stop-test'],
  text: ["'); DROP TABLE turns; --", '{{x}}', '- a\n- b', '{"directives": 1}', '\ud800'],
  draft: ['fix it', ''],
  workspace: ['', '/', 'a\0b', 'x'.repeat(4000)],
  patch: [{ paused: false }, { prices: { a: { b: 1 } } }, JSON.parse('{"__proto__": {"paused": true}}')],
  runId: ['u', 'uzzzzzzzzzz-1', 'umtjw1cdkzz-2'],
  since: ['2026-09-02', '2026-02-30', '0000-01-01'],
  until: ['9999-12-31'],
  ...Object.fromEntries(
    ['enabled', 'corrected', 'force', 'strict', 'dryRun'].map((key) => [key, [true, false]]),
  ),
  ...Object.fromEntries(
    ['limit', 'page', 'pageSize', 'window', 'at', 'analyses'].map((key) => [key, [0, 3, 1e15]]),
  ),
}

test('no body makes a route throw, or write outside the store', async () => {
  const world = createWorld({ fixture: 'tacit-0.x' })
  const log = world.log('s', chores(2))
  const field = (values) =>
    fc.oneof(
      { weight: 5, arbitrary: fc.constantFrom(...values) },
      { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 2 }) },
    )
  const body = fc.record(
    Object.fromEntries(Object.entries(PLAUSIBLE).map(([key, values]) => [key, field(values)])),
    { requiredKeys: [] },
  )
  const names = Object.keys(OPERATIONS).filter((name) => !OPERATIONS[name].local)
  const succeeded = new Set()
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...names), body, async (name, input) => {
      const { ok, code, detail } = JSON.parse(JSON.stringify(await world.try(name, input)))
      expect(code, detail).not.toBe('internal')
      expect([ok, typeof detail]).toEqual([code === '', 'string'])
      if (ok) succeeded.add(name)
    }),
    { seed: 11, numRuns: 2000 },
  )
  expect(succeeded.size).toBeGreaterThan(20)
  expect(filesUnder(world.folder).filter((path) => !path.startsWith(world.root))).toEqual([log])
  expect({}.paused).toBeUndefined()
})
