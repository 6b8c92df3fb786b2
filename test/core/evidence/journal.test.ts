import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { filesHolding } from '../../support/files.ts'
import { chores, createWorld, messy, stored } from '../../support/world.ts'

const DAY = 86_400_000
const CORRECTED = ['Add lodash', "No, that's wrong"]
/** One answer of the logs that the tests write, off-peak. */
const TURN_USD = (1000 * 0.15 + 8000 * 0.003 + 200 * 0.6) / 1e6

describe('scan', () => {
  test('counts what a person did in each log, by week and by workspace, with no call', async () => {
    const world = createWorld()
    await world.set({ excludedWorkspaces: [world.workspace('secret')] })
    world.log('plain', [...CORRECTED, messy('Add a footer')])
    world.log('fork', [...CORRECTED, 'Add a header'], { parent: 'plain', inherited: 2, format: 4 })
    world.log('helper', CORRECTED, { subagent: true })
    world.log('hidden', CORRECTED, { cwd: world.workspace('secret/src') })
    const later = world.log('later', CORRECTED, { format: 9 })
    world.now += 7 * DAY
    const torn = world.log('torn', chores(3), { cwd: world.workspace('site') })
    writeFileSync(torn, readFileSync(torn).subarray(0, -30))

    const scan = await world.ask('scan')
    expect(scan).toMatchObject({
      conversations: 3,
      turns: 6,
      answered: 4,
      corrected: 1,
      messy: 1,
      correctedTokens: 9200,
      correctedUsd: expect.closeTo(TURN_USD, 12),
    })
    expect(scan.weeks.map(({ week, turns }) => [week, turns])).toEqual([
      ['2026-12-21', 4],
      ['2026-12-28', 2],
    ])
    expect(scan.workspaces.map(({ label, correctionRate }) => [label, correctionRate])).toEqual([
      ['project', 0.5],
      ['site', 0],
    ])
    expect(scan.logs).toEqual({ found: 6, read: 5, skipped: [{ path: later, reason: 'unknown-format' }] })
    expect(world.calls).toEqual([])
  })

  test('a second scan reads only what changed, or is no longer excluded', async () => {
    const world = createWorld()
    await world.set({ excludedWorkspaces: [world.workspace('secret')] })
    world.log('a', chores(1))
    world.log('b', chores(1))
    world.log('c', chores(1), { cwd: world.workspace('secret') })
    await world.ask('scan')
    expect(await world.ask('scan')).toMatchObject({ turns: 2, logs: { read: 0 } })
    world.log('a', CORRECTED)
    expect(await world.ask('scan')).toMatchObject({ turns: 3, corrected: 1, logs: { read: 1 } })
    await world.set({ excludedWorkspaces: [world.workspace()] })
    expect(await world.ask('scan')).toMatchObject({ turns: 1, logs: { read: 1 } })
  })
})

test('the trend sets the first turns against the latest, once there are twice the window', async () => {
  const world = createWorld()
  world.log('early', [messy('Add lodash'), "No, that's wrong", 'Add a footer'])
  await world.ask('scan')
  expect((await world.ask('stats', { window: 3 })).trend.enough).toBe(false)
  world.log('recent', chores(3))
  await world.ask('scan')
  expect((await world.ask('stats', { window: 3 })).trend).toMatchObject({
    enough: true,
    early: { n: 3, correctionRate: 0.5, messyRate: 1 / 3 },
    recent: { n: 3, correctionRate: 0, messyRate: 0, tokensPerTurn: 9200 },
  })
  expect((await world.ask('stats', { window: 'wide' })).trend.window).toBe(20)
})

describe('weekly', () => {
  async function weeks(...correctedOf20) {
    const world = createWorld()
    for (const [week, corrected] of correctedOf20.entries()) {
      world.now += 7 * DAY
      for (let n = 0; n < 20; n++) world.log(`${week}-${n}`, n < corrected ? CORRECTED : chores(2))
    }
    await world.ask('scan')
    return world.ask('weekly')
  }

  test.each([
    [[15, 3], 'better'],
    [[3, 15], 'worse'],
    [[8, 5], 'within-noise'],
    [[0, 0], 'within-noise'],
    [[5], 'too-few'],
  ])('%j corrections in 20 conversations a week is %s', async (counts, change) => {
    expect(await weeks(...counts)).toMatchObject({
      change: { corrections: change },
      thisWeek: { corrected: counts.at(-1), answered: 20 },
    })
  })

  test('names what was learned, retired and keeps coming back, and what Tacit cost', async () => {
    const world = createWorld()
    const retired = { status: 'retired', enabled: false, retiredReason: 'why' }
    world.put('profile.json', {
      directives: [
        stored('old', 'Use pnpm'),
        stored('now', 'Bad.', { ...retired, evaluatedAt: world.now }),
        stored('new', 'Write a changelog.', { createdAt: world.now }),
        stored('long-ago', 'Worse.', retired),
      ],
    })
    await world.add('Be brief.')
    await world.converse('s').say('Add lodash', 'I said pnpm')
    expect(await world.ask('weekly')).toMatchObject({
      learned: [{ id: 'new' }],
      retired: [{ id: 'now', reason: 'why' }],
      comingBack: [{ id: 'old', times: 1, turns: 1 }],
      broken: [{ id: 'old', broken: 1, action: 'arm' }],
      thisWeek: { cost: { attempts: world.calls.length } },
      lastWeek: { cost: { attempts: 0 } },
    })
  })
})

describe('forget', () => {
  test.each(['sessionId', 'workspace'])(
    'by %s removes reports, rows, queued work and examples, for good',
    async (by) => {
      const world = createWorld({ settings: { directiveEvery: 2 } })
      // Nothing is taught, so the correction is left for a distillation.
      world.respond = ({ kind }) => (kind === 'record_teachings' ? { args: { teachings: [] } } : undefined)
      const cwd = world.workspace('private/src')
      await world.converse('kept').say(messy('Add a footer'))
      const { turns } = await world.converse('s', { cwd }).say('Add zebrafish', 'No, zebrafish with pnpm')
      await world.converse('s', { cwd, turns, queueOnly: true }).say(messy('Feed zebrafish'))
      await world.ask('mark', { sessionId: 's', corrected: true, note: 'Bad zebrafish' })

      const { removed, directives } = await world.ask('forget', {
        [by]: by === 'sessionId' ? 's' : world.workspace('private'),
      })
      expect(removed).toEqual({ reports: 1, turns: 3, jobs: 1, examples: 1, messages: 2, quotes: 0 })
      expect(await world.ask('scan')).toMatchObject({ conversations: 1, turns: 1 })
      expect((await world.ask('bootstrap-preview')).eligible).toBe(0)
      // It was distilled from that correction alone.
      expect(directives.deleted).toHaveLength(1)
      expect(await world.directives()).toEqual([])
      expect(existsSync(join(world.root, 'reports/kept/1.json'))).toBe(true)
      expect(filesHolding(world.root, 'zebrafish')).toEqual([])
    },
  )

  test('a name that matches nothing is refused', async () => {
    const world = createWorld()
    expect(await world.try('forget', { sessionId: 'typo' })).toMatchObject({ code: 'no-session' })
    expect(await world.try('forget', { workspace: 'billing-api' })).toMatchObject({
      reason: 'unknown-workspace',
    })
  })

  test('an analysis in flight does not bring it back', async () => {
    const world = createWorld()
    world.respond = async () => {
      await world.ask('forget', { sessionId: 's' })
    }
    await world.converse('s').say(...CORRECTED)
    expect((await world.ask('history')).entries).toEqual([])
  })
})
