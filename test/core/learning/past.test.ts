import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { claudeRow, codexRow, jsonLines } from '../../../scripts/lab/other-agents.ts'
import { DAY_MS } from '../../../src/core/base/calendar.ts'
import { DEFAULT, NPM, PNPM, T0, pastWorld } from './past-support.ts'

describe('findings', () => {
  test("a later rule for everywhere wins, though its workspace's batch went first", async () => {
    const world = pastWorld()
    world.hears('pnpm here', { text: PNPM, replaces: [NPM] }).set('npm now', { text: NPM, everywhere: true })
    world.said('a', T0, ['task'], world.workspace('one'))
    world.said('b', T0 + DAY_MS, ['pnpm here'], world.workspace('two'))
    world.said('c', T0 + 2 * DAY_MS, ['npm now'], world.workspace('one'))
    await world.listen('claude-code')
    expect((await world.inbox()).map(({ text, reason }) => [text, reason])).toEqual([
      [NPM, 'found'],
      [PNPM, 'outdated'],
    ])
  })

  test('wait in the inbox, ranked, with a later change of mind winning, and are kept in one step', async () => {
    const world = pastWorld()
    world.hears('pnpm here', { text: PNPM }).set('npm now', { text: NPM, replaces: [PNPM] })
    for (const text of ['short 1', 'short 2', 'short 3'])
      world.hears(text, { text: 'Be brief.', lasting: false })
    world.hears('just now', { text: 'Skip the docs.', lasting: false })
    world.said('b', T0 + DAY_MS, ['short 3', 'npm now'])
    world.said('a', T0, [
      'pnpm here',
      'short 1',
      'short 2',
      'just now',
      ...Array.from({ length: 36 }, (_, n) => `task ${n}`),
    ])
    expect(await world.listen('claude-code')).toMatchObject({ ok: true, listened: 42, remaining: 0 })
    expect(
      (await world.inbox()).map(({ text, reason, tellings }) => [text, reason, tellings.length]),
    ).toEqual([
      ['Be brief.', 'found', 3],
      [NPM, 'found', 1],
      ['Skip the docs.', 'noticed', 1],
      [PNPM, 'outdated', 1],
    ])
    expect(await world.steers()).toEqual([])
    await world.ask('inbox-keep-all')
    expect((await world.steers()).toSorted()).toEqual(['Be brief.', NPM])
    await world.ask('undo')
    expect([await world.steers(), (await world.inbox()).length]).toEqual([[], 4])
  })

  test('never overrule what the user has typed since', async () => {
    const world = pastWorld()
    await world.add(NPM)
    world.hears('pnpm here', { text: PNPM, replaces: [NPM] })
    world.said('a', T0, ['pnpm here'])
    await world.listen('claude-code')
    await world.ask('inbox-keep-all')
    expect([await world.steers(), await world.inbox()]).toMatchObject([[NPM], [{ reason: 'outdated' }]])
  })
})

describe('the guards', () => {
  const tasks = (count) => Array.from({ length: count }, (_, n) => `task ${n}`)

  test('the preview names the provider, and nothing goes to one that was not agreed to', async () => {
    const world = pastWorld()
    world.said('a', T0, tasks(3))
    const preview = await world.ask('past-preview', { from: 'claude-code' })
    expect(preview).toMatchObject({
      providers: [{ provider: DEFAULT[0], messages: 3 }],
      calls: 1,
      shortfall: null,
    })
    expect(preview.estimateUsd).toBeGreaterThan(0)
    expect(await world.listen('claude-code', { providers: ['other'] })).toMatchObject({
      reason: 'provider-not-agreed',
    })
    expect(world.calls).toEqual([])
  })

  test("the estimate is at the prices of the harness's default model", async () => {
    const world = pastWorld({ model: 'session' })
    world.said('a', T0, tasks(3))
    const costOn = async (model) =>
      (
        await world.ask('past-files-preview', {
          from: 'claude-code',
          defaultRoute: { provider: DEFAULT[0], model },
        })
      ).estimateUsd
    expect(await costOn('deepseek-v4-pro')).toBeGreaterThan(await costOn('deepseek-v4-flash'))
  })

  test('a conversation that began in an excluded workspace stays out after the agent leaves it', async () => {
    const world = pastWorld()
    const [secret, away] = [world.workspace('secret'), world.workspace('away')]
    await world.set({ excludedWorkspaces: [secret] })
    world.claude('a.jsonl', [claudeRow('a', secret, T0, 'NO 1'), claudeRow('a', away, T0 + 1, 'NO 2')])
    world.codex(
      'rollout-a.jsonl',
      jsonLines([
        codexRow(T0, 'session_meta', { id: 'a', cwd: secret }),
        codexRow(T0, 'turn_context', { cwd: away }),
        codexRow(T0, 'event_msg', { type: 'user_message', message: 'NO 3' }),
      ]),
    )
    for (const [from, excluded] of [
      ['claude-code', 2],
      ['codex', 1],
    ])
      expect(await world.ask('past-preview', { from })).toMatchObject({ messages: 0, leftOut: { excluded } })
  })

  test('--since, --workspace, exclusions and forget apply, and forget takes the findings with it', async () => {
    const world = pastWorld()
    for (const name of ['kept', 'excluded', 'forgotten'])
      world.said(name, T0, [`${name} one`, `${name} two`], world.workspace(`code/${name}`))
    world.said('early', T0 - 9 * DAY_MS, ['NO 1', 'NO 2'], world.workspace('code/kept'))
    world.said('away', T0, ['NO 3', 'NO 4'], world.workspace('away'))
    await world.set({ excludedWorkspaces: [world.workspace('code/excluded')] })
    await world.ask('forget', { workspace: world.workspace('code/forgotten') })
    world.hears('kept two', { text: 'Zebrafish rule.' })
    await world.listen('claude-code', { since: '2026-02-25', workspace: world.workspace('code') })
    expect(world.sent()).toEqual(['kept one', 'kept two'])
    await world.ask('forget', { workspace: world.workspace('code/kept') })
    await world.tacit.store.close()
    const files = readdirSync(world.root, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    )
    expect(
      files.filter((file) =>
        /Zebrafish|kept two/.test(readFileSync(join(file.parentPath, file.name), 'latin1')),
      ),
    ).toEqual([])
  })

  test('a run that a limit stops goes on where it stopped, and a later one reads only what is new', async () => {
    const world = pastWorld({ costLimitDailyUsd: 0.0045 })
    world.said('a', T0, tasks(200))
    const stopped = await world.listen('claude-code')
    expect(stopped).toMatchObject({ code: 'budget-exceeded', remaining: 200 - stopped.listened })
    expect(stopped.listened).toBeGreaterThan(0)
    await world.set({ costLimitDailyUsd: 1 })
    await world.listen('claude-code')
    world.said('a', T0, tasks(201))
    expect(await world.ask('past-preview', { from: 'claude-code' })).toMatchObject({
      messages: 1,
      leftOut: { heard: 200 },
    })
    await world.listen('claude-code')
    expect(world.sent()).toEqual(tasks(201))
  })
})
