import { describe, expect, test } from 'vitest'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { checkFacts, describeConditions, describeCounts } from '../../../src/core/operations/views/check.ts'
import { conditionsOf } from '../../../src/core/records/profile/check.ts'
import { createWorld, stored } from '../../support/world.ts'
import { NPM, PNPM, agentIn, bash, logged, withCheck, write } from './world.ts'

const INSTALL = bash('npm install zod')
const t = translator(COMMON, 'en')
const latestChange = async (world) => (await world.ask('directive-history')).changes[0]

/** The model hears every message that names pnpm as the directive, said again. */
function hearAgain(world, id) {
  world.respond = ({ kind, input }) => {
    if (kind !== 'record_teachings') return undefined
    const said = input.messages.filter(({ text }) => text.includes('pnpm'))
    return {
      args: {
        teachings: said.map(({ ref, text }) => ({ ref, quote: text, text: PNPM, lasting: true, sameAs: id })),
      },
    }
  }
}

describe('armChecks', () => {
  test.each([
    ['taught', undefined, 'armed', 'armed'],
    ['taught', 'watching', 'watching', 'watching'],
    ['repeat', undefined, 'watching', 'armed'],
    ['always', undefined, 'armed', 'armed'],
    ['never', undefined, 'watching', 'watching'],
    ['repeat', 'watching', 'watching', 'watching'],
    ['always', 'watching', 'watching', 'watching'],
    ['never', 'armed', 'armed', 'armed'],
  ])(
    '%s with the choice %s is %s, and %s once the rule is said again',
    async (armChecks, chosen, first, then) => {
      const { world, id, check } = await withCheck(NPM, chosen, {
        settings: { armChecks, autoAnalyze: true },
      })
      hearAgain(world, id)
      expect((await check()).state).toBe(first)
      await world.converse('s').say('From now on always use pnpm')
      expect((await check()).state).toBe(then)
      expect((await latestChange(world)).why === 'check-armed').toBe(first !== then)
    },
  )

  test("by default a distilled directive's check watches until its mistake is corrected", async () => {
    const world = createWorld({ settings: { directiveEvery: 100 } })
    world.put('profile.json', { directives: [stored('d1', PNPM)] })
    expect((await world.ask('check-set', { id: 'd1', conditions: NPM })).check.state).toBe('watching')
    await world.converse('s').say('Add lodash', "No, that's wrong. I said pnpm")
    expect((await world.ask('directive-check', { id: 'd1' })).check).toMatchObject({
      state: 'armed',
      reason: 'repeated',
    })
  })

  test('a correction of its mistake arms it too, and an undo of that holds', async () => {
    const { world, check } = await withCheck(NPM, undefined, {
      settings: { armChecks: 'repeat', autoAnalyze: true, directiveEvery: 100 },
    })
    await world.converse('s').say('Add lodash', "No, that's wrong. I said pnpm")
    expect(await check()).toMatchObject({ state: 'armed', reason: 'repeated' })
    await world.ask('undo')
    await world.converse('next').say('Add zod', "No, that's wrong. I said pnpm")
    expect((await check()).state).toBe('watching')
  })
})

test('each change of a check is in the history, and can be undone', async () => {
  const { world, id, check } = await withCheck(NPM, 'watching')
  await world.ask('check-set', { id, state: 'armed' })
  expect((await world.ask('check-set', { id, conditions: NPM })).changeId).toBeNull()
  await world.ask('check-set', { id, conditions: { paths: [' db/** ', 'db/**', ''] } })
  expect(await check()).toMatchObject({ commands: [], paths: ['db/**'], state: 'armed' })
  await world.ask('check-set', { id, conditions: null })
  expect(await check()).toBeNull()
  for (const expected of [{ paths: ['db/**'] }, { ...NPM, state: 'armed' }, { ...NPM, state: 'watching' }]) {
    await world.ask('undo')
    expect(await check()).toMatchObject(expected)
  }
})

test('a refused check changes nothing, and one with a secret is not repeated back', async () => {
  const { world, id, check } = await withCheck()
  const key = `sk-${'a1B2c3D4'.repeat(4)}`
  expect(await world.try('check-set', { id, conditions: { text: '(' } })).toMatchObject({
    code: 'bad-check',
    reason: 'check-pattern',
    detail: '(',
  })
  const refused = await world.try('check-set', { id, conditions: { commands: [`login ${key}`] } })
  expect([refused.reason, refused.detail.includes(key)]).toEqual(['check-secret', false])
  expect(await check()).toMatchObject(NPM)
  expect(
    await world.try('check-set', { id: (await world.add('Be brief.')).id, state: 'armed' }),
  ).toMatchObject({ reason: 'check-none' })
})

test('a rewording suspends the check and says so, until the user confirms it', async () => {
  const { world, id, check } = await withCheck(NPM, 'armed')
  const earlier = agentIn(world, 'earlier')
  await earlier.turn()
  await world.ask('directives', { action: 'edit', id, text: 'Use npm, never pnpm.' })
  expect((await check()).state).toBe('suspended')
  expect(await agentIn(world, 's').turn([INSTALL])).toEqual([false])
  const { items } = await world.ask('inbox')
  expect(items).toMatchObject([{ reason: 'check-reworded', keeps: { id } }])

  await world.ask('check-set', { id, conditions: { commands: ['pnpm'] } })
  expect((await world.ask('inbox')).items).toEqual([])
  expect(await agentIn(world, 'later').turn([bash('pnpm add zod')])).toEqual([true])
  expect(await earlier.turn([bash('pnpm add zod')])).toEqual([true])
})

test('changing the check stops a hold-back test that counts it', async () => {
  const { world, id } = await withCheck()
  await world.ask('directives', { action: 'start-test', id })
  expect((await world.ask('check-set', { id, conditions: { commands: ['npm'] } })).testStopped).toBe(true)
  expect((await world.ask('directive-receipt', { id })).receipt.test.stopped).toBe(true)
})

test('an export carries checks without their state, and an import takes only what is safe', async () => {
  const { world } = await withCheck(NPM, 'armed')
  const exported = await world.ask('directive-export')
  expect(exported.directives[0].check).toEqual(conditionsOf(NPM))
  const directives = [
    { ...exported.directives[0], check: { ...NPM, chosen: 'armed' } },
    { text: 'Run `pnpm test` last.', check: { after: ['**'], run: 'pnpm test' } },
    { text: 'Be tidy.', check: { after: ['**'], run: 'sh setup.sh' } },
    { text: 'No any.', check: { text: '(' } },
  ]
  const other = createWorld({ settings: { armChecks: 'repeat' } })
  const { entries } = await other.ask('directive-import', { text: JSON.stringify({ directives }) })
  expect(entries.map(({ notes }) => notes.join())).toEqual([
    'check',
    'check',
    'check-refused',
    'check-refused',
  ])
  expect((await other.directives()).map(({ check }) => check?.commands)).toEqual([
    NPM.commands,
    [],
    undefined,
    undefined,
  ])
  expect(await agentIn(other, 's').turn([INSTALL])).toEqual([false])
})

describe('the backtest', () => {
  const key = `sk-${'a1B2c3D4'.repeat(4)}`
  async function withPast(conditions) {
    const world = createWorld({ settings: { autoAnalyze: false } })
    world.log('old', [
      {
        prompt: 'Add zod',
        tools: [logged(bash(`npm install --token ${key}`)), logged(write('src/a.ts', 'a: any'))],
      },
      {
        prompt: "No, that's wrong",
        tools: [logged(write('src/b.ts', 'b: any'), { result: 'Updated file' }), logged(bash('pnpm test'))],
      },
      { prompt: 'Describe the parser', tools: [logged(INSTALL, { error: true })] },
    ])
    const startAt = world.now
    world.log('parent', [{ prompt: 'Delegate it', tools: Array(5).fill({}) }], { startAt, format: 4 })
    world.log('helper', [{ prompt: 'Add vite', tools: [logged(INSTALL)] }], {
      startAt,
      format: 4,
      parent: 'parent',
      subagent: true,
    })
    world.log('fork', [{ prompt: 'Add zod', tools: [logged(INSTALL)] }, 'List all open ports'], {
      parent: 'old',
      inherited: 1,
    })
    world.log('elsewhere', [{ prompt: 'Add zod', tools: [logged(INSTALL)] }], {
      cwd: world.workspace('other'),
    })
    const { id } = await world.add(PNPM, world.workspace())
    await world.ask('check-set', { id, conditions })
    return { world, id, replay: async () => (await world.ask('check-backtest', { id })).backtest }
  }

  test("shows each match masked, with the user's answer, and calls no model", async () => {
    const { world, replay } = await withPast(NPM)
    const backtest = await replay()
    expect(backtest).toMatchObject({ conversations: 3, turns: 5, broken: 2, corrected: 1 })
    expect(backtest.matches).toMatchObject([
      { sessionId: 'parent', turn: 1, what: 'npm install zod', corrected: null },
      {
        sessionId: 'old',
        turn: 1,
        what: expect.stringMatching(/^npm install --token \[redacted/),
        corrected: true,
      },
    ])
    expect(world.calls).toEqual([])
  })

  test.each([
    [{ text: ': any' }, { kind: 'text', what: 'src/a.ts: : any' }],
    [
      { after: ['src/**'], run: 'pnpm test' },
      { kind: 'finish', what: 'pnpm test' },
    ],
  ])('replays %j', async (conditions, match) => {
    expect((await (await withPast(conditions)).replay()).matches).toMatchObject([
      { sessionId: 'old', turn: 1, ...match },
    ])
  })

  test('gives the receipt its figures unasked, and loses what is forgotten or excluded', async () => {
    const { world, id, replay } = await withPast(NPM)
    await world.ask('check-set', { id, state: 'armed' })
    const agent = agentIn(world, 'new')
    for (const calls of [[INSTALL], [INSTALL, INSTALL], []]) await agent.turn(calls)
    const counts = async () =>
      describeCounts(t, (await world.ask('directive-receipt', { id })).receipt.check.counts)
    expect(await counts()).toBe('Broken in 2 of 5 turns before, and in 1 of 3 since; 2 reminders, 1 heeded.')
    expect((await replay()).matches.filter(({ turnedBack }) => turnedBack)).toHaveLength(2)
    expect(await counts()).toContain('in 1 of 3 since')

    for (const sessionId of ['old', 'new']) await world.ask('forget', { sessionId })
    expect(await counts()).toBe('Broken in 1 of 2 turns before; no turn since.')
    await world.set({ excludedWorkspaces: [world.workspace()] })
    expect((await replay()).turns).toBe(0)
  })
})

test('a check reads in plain words, in both languages', async () => {
  const all = {
    ...conditionsOf({}),
    commands: ['npm install', 'npm i'],
    paths: ['db/**', '!db/a.md'],
    text: 'any',
    in: [],
    after: ['src/**'],
    run: 'pnpm test',
  }
  expect(describeConditions(t, all, 'armed')).toEqual([
    'stops: npm install, npm i',
    'stops: changing db/** (except db/a.md)',
    'stops: adding /any/ to any file',
    'stops: finishing without pnpm test after changing src/**',
  ])
  const { check } = await withCheck(NPM, 'watching')
  expect(checkFacts(translator(COMMON, 'zh'), await check())[0]).toEqual(['检查', '观察：npm install'])
})
