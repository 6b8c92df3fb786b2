import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folderPath } from '../../../src/core/records/reports/file.ts'
import { CALL_USD, chores, createWorld } from '../../support/world.ts'

describe('manual analysis', () => {
  test('reads a conversation from disk, outside the cap, and pays twice only when forced', async () => {
    const world = createWorld({ settings: { autoDailyBudget: 0 } })
    world.log('s', ['Add a footer', 'ok', { prompt: 'Add a header', end: '' }])
    const analyze = (turn, force = false) => world.try('analyze', { sessionId: 's', turn, force })
    expect(await analyze(1)).toMatchObject({
      report: { trigger: 'manual', promptExcerpt: 'Add a footer' },
      run: { type: 'analysis', status: 'success', attempts: 1 },
    })
    expect(await analyze(1)).toMatchObject({
      ok: false,
      code: 'already-analyzed',
      report: null,
      run: null,
      profile: { analyzedCount: 1 },
    })
    expect(await analyze(2)).toMatchObject({ code: 'continuation' })
    expect(await analyze(3)).toMatchObject({ code: 'not-retained' })
    expect(await world.try('analyze', { sessionId: 'other', turn: 1 })).toMatchObject({ code: 'no-session' })
    let meanwhile
    world.respond = async () => {
      meanwhile = await analyze(1, true)
    }
    expect([(await analyze(1, true)).code, meanwhile.code]).toEqual(['', 'busy'])
    expect(world.calls).toHaveLength(2)
    expect(world.json('profile.json')).toMatchObject({ analyzedCount: 1, patterns: [{ count: 1 }] })
  })

  test('a batch is one run, and a batch of nothing but skips is a success', async () => {
    const world = createWorld()
    world.log('s', ['Add a footer', 'ok', 'Add a header'])
    const { results, run } = await world.ask('analyze-batch', { sessionId: 's', turns: [3, 1, 2, 3] })
    expect(results.map(({ turn, code }) => [turn, code])).toEqual([
      [1, ''],
      [2, 'continuation'],
      [3, ''],
    ])
    expect((await world.ask('usage-run', run)).run).toMatchObject({
      type: 'analysis-batch',
      workspace: 'project',
      results: { requested: 3, analyzed: 2, skipped: 1 },
    })
    expect((await world.ask('analyze-batch', { sessionId: 's', turns: [1] })).run).toMatchObject({
      status: 'success',
      attempts: 0,
    })
  })

  test('an excluded workspace is never sent, however it is asked for', async () => {
    const world = createWorld()
    world.log('s', chores(2))
    await world.set({ excludedWorkspaces: [world.workspace()] })
    for (const name of ['analyze', 'analyze-batch', 'improve', 'bootstrap']) {
      expect(await world.try(name, { sessionId: 's', turn: 1, turns: [1], draft: 'fix it' })).toMatchObject({
        code: 'excluded-workspace',
      })
    }
    expect(await world.ask('bootstrap')).toMatchObject({ analyzed: 0, run: null })
    expect(world.calls).toEqual([])
  })
})

describe('bootstrap', () => {
  test('analyses the latest turns, then distils once', async () => {
    const world = createWorld()
    world.log('old', chores(3))
    world.log('new', ['Add lodash', 'No, use pnpm', '继续', 'Add a footer'])
    world.log('helper', chores(1), { subagent: true })
    expect(await world.ask('bootstrap-preview', { limit: 4 })).toMatchObject({
      eligible: 4,
      skipped: 1,
      estimate: { basis: 'doc', usd: expect.closeTo(4 * 0.000855, 9) },
    })
    expect(world.calls).toEqual([])

    expect(await world.ask('bootstrap', { limit: 4 })).toMatchObject({
      analyzed: 4,
      skipped: 1,
      directives: 1,
      run: { attempts: 5, status: 'success' },
    })
    expect(world.callsOf('analysis').map(({ input }) => input.prompt)).toEqual([
      chores(3)[2],
      'Add lodash',
      'No, use pnpm',
      'Add a footer',
    ])
    expect((await world.ask('bootstrap-preview')).estimate).toMatchObject({
      basis: 'measured',
      samples: 4,
      usd: expect.closeTo(3 * CALL_USD, 9),
    })
    await world.set({ model: 'deepseek-v4-pro' })
    expect((await world.ask('bootstrap-preview')).estimate.perAnalysisUsd).toBeGreaterThan(3 * CALL_USD)
    const [{ id }] = await world.directives()
    expect((await world.ask('directive-receipt', { id })).receipt).toMatchObject({
      triggers: { bootstrap: 1 },
      cost: { calls: 1, usd: CALL_USD },
    })
    expect((await world.ask('directive-why', { id })).why.quotes).toMatchObject([
      { prompt: 'Add lodash', correction: 'No, use pnpm' },
    ])
  })

  test('prefers corrected turns once a scan has found them', async () => {
    const world = createWorld()
    world.log('old', ['Add lodash', 'No, use pnpm'])
    world.log('new', chores(3))
    await world.ask('scan')
    await world.ask('bootstrap', { limit: 2 })
    expect(world.callsOf('analysis').map(({ input }) => input.prompt)).toEqual(['Add lodash', chores(3)[2]])
  })

  test('keeps to its pool, shows progress, and is busy meanwhile', async () => {
    const world = createWorld({ settings: { bootstrapConcurrency: 2 } })
    world.log('s', chores(5))
    const gate = Promise.withResolvers()
    world.respond = () => (world.calls.length > 1 ? gate.promise : undefined)
    const running = world.ask('bootstrap')
    await expect.poll(() => world.calls.length).toBe(3)
    expect((await world.ask('state')).bootstrap).toMatchObject({
      running: true,
      done: 1,
      total: 5,
      billedCalls: 1,
      usdKnown: CALL_USD,
      tokensTotal: 3500,
    })
    expect(await world.try('bootstrap')).toMatchObject({ code: 'busy', analyzed: 0, run: null })
    expect(world.calls).toHaveLength(3)
    gate.resolve(undefined)
    expect((await running).analyzed).toBe(5)
    expect((await world.ask('state')).bootstrap).toMatchObject({ running: false, done: 5 })
  })

  test('stops when the credit ends, and leaves its distillation queued', async () => {
    const world = createWorld()
    world.log('s', chores(5))
    world.respond = () => (world.calls.length > 2 ? { code: 'HTTP_402' } : undefined)
    expect(await world.try('bootstrap')).toMatchObject({
      code: 'no-credit',
      analyzed: 2,
      failed: 1,
      run: { status: 'partial', attempts: 3 },
    })
    expect((await world.ask('state')).queued.jobs).toBe(1)
  })
})

describe('reports on disk', () => {
  test.each([
    ['..', '__'],
    ['../../x', '.._.._x'],
    ['', 'unknown'],
    ['会话/1', '___1'],
  ])('session id %j stays inside reports/', (id, folder) => {
    expect(folderPath(id)).toBe(`reports/${folder}`)
  })

  test('history follows files that another program adds and removes', async () => {
    const world = createWorld({ fixture: 'tacit-0.x' })
    const times = async (limit = 50) =>
      (await world.ask('history', { limit })).entries.map(({ time }) => time)
    const before = await times()
    expect(before).toEqual(before.toSorted((a, b) => b - a))
    expect(before).toHaveLength(5)
    world.put('reports/added/1.json', { turn: 1, time: world.now })
    expect(await times(2)).toEqual([world.now, before[0]])
    rmSync(join(world.root, 'reports/added'), { recursive: true })
    expect(await times()).toEqual(before)
  })

  test("clearing removes Tacit's own reports and nothing else", async () => {
    const world = createWorld({ fixture: 'tacit-0.x' })
    world.put('reports/kept/notes.json', '{}')
    mkdirSync(join(world.folder, 'elsewhere'))
    writeFileSync(join(world.folder, 'elsewhere/1.json'), '{}')
    symlinkSync(join(world.folder, 'elsewhere'), join(world.root, 'reports/link'))
    expect((await world.ask('clear')).removed).toBe(5)
    expect(readdirSync(join(world.root, 'reports'))).toEqual(['kept', 'link'])
    expect(existsSync(join(world.folder, 'elsewhere/1.json'))).toBe(true)
    expect((await world.ask('history')).entries).toEqual([])
    expect(await world.directives()).not.toEqual([])
  })
})
