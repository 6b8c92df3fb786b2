import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { DAY_MS } from '../../../src/core/base/calendar.ts'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { estimateTokens } from '../../../src/core/base/text/tokens.ts'
import { MAX_INPUT_BYTES } from '../../../src/core/learning/judging/prompt.ts'
import { brokenView, ruleInTurn } from '../../../src/core/operations/views/broken.ts'
import { checkFacts, describeBacktest } from '../../../src/core/operations/views/check.ts'
import { isCurrent, learnedHeadline } from '../../../src/core/operations/views/learned.ts'
import { JUDGED_LABEL } from '../../../src/core/timeline/labels.ts'
import { keepHouse } from '../../../src/core/upkeep/housekeeping.ts'
import { bundledRates } from '../../../src/core/usage/price-cards.ts'
import { createWorld } from '../../support/world.ts'
import { GUILTY, QUOTE, ROUTE, SMALL, agentIn, judged } from './judged-world.ts'
import { bash, logged, write } from './world.ts'

const t = translator(COMMON, 'en')

const stored = (world) => readFileSync(join(world.root, 'tacit.db')).toString()

describe('where a judged check comes from', () => {
  test('a rule that is said again gets one, which only the user arms', async () => {
    const world = createWorld({ settings: { armChecks: 'always' } })
    const talk = await world.converse('s0').say(SMALL, 'Fix the typo')
    expect((await world.directives())[0].check).toBeUndefined()
    await talk.say(`I mean it. ${SMALL}`, `Once more. ${SMALL}`)
    const [{ id }] = await world.directives()
    expect((await world.ask('directive-check', { id })).check).toMatchObject({
      judge: true,
      state: 'watching',
    })
  })

  test('the conversation in which it is said again is told so, and Undo ends the calls', async () => {
    const world = createWorld()
    await world.converse('s0').say(SMALL, 'Fix the typo')
    await world.converse('s1').say(`I mean it. ${SMALL}`)
    const shown = async () => (await world.ask('learned', { sessionId: 's1' })).changes.filter(isCurrent)
    const [started] = await shown()
    expect(learnedHeadline(t, started)).toEqual({ lead: t('judged.learned'), text: SMALL })
    await world.ask('undo', { id: started.id })
    await world.converse('s2').say(`Once more. ${SMALL}`)
    expect([await shown(), (await world.directives())[0].check]).toEqual([[], undefined])
  })

  test('a check that a program can test replaces it', async () => {
    const world = createWorld()
    await world.add('Always use pnpm, never npm.')
    await world.converse('s0').say('Always use pnpm, never npm.')
    expect((await world.directives())[0].check).toMatchObject({
      judge: false,
      commands: ['npm install', 'npm i'],
    })
  })
})

describe('what is sent', () => {
  test('no call is made and no text is kept when no judged rule is in force', async () => {
    const { world, id, agent } = await judged()
    await world.ask('directives', { action: 'rescope', id, workspace: world.workspace('other') })
    await agent.turn({ calls: [bash('ls')] })
    expect(world.callsOf('breaches')).toEqual([])
    expect(stored(world)).not.toContain(QUOTE)
  })

  test.for([{ paused: true }, { listen: 'off' }, { autoAnalyze: false }, { autoDailyBudget: 0 }, 'excluded'])(
    '%j stops it, also for a turn that waits',
    async (patch) => {
      const { world, agent } = await judged()
      await agent.work()
      await world.set(patch === 'excluded' ? { excludedWorkspaces: [world.workspace()] } : patch)
      await agentIn(world, 's2').turn()
      expect(world.callsOf('breaches')).toEqual([])
    },
  )

  test('one call has every rule, the commands and the added lines, masked, and no old text', async () => {
    const { world, id, agent } = await judged()
    const other = await world.add('Answer briefly.')
    await world.ask('check-set', { id: other.id, conditions: { judge: true } })
    const key = `sk-${'a1B2c3D4'.repeat(4)}`
    writeFileSync(join(world.workspace(), 'a.ts'), `old line\nconst token = '${key}'\ngone line\n`)
    await agent.turn({
      request: `Use ${key}`,
      calls: [
        write('a.ts', `old line\nconst token = '${key}'\nnew line\n`),
        [
          'edit',
          { file_path: 'b.ts', old_string: 'old context\nold text', new_string: `old context\nkey = ${key}` },
        ],
        [...write('refused.ts', 'never written'), false],
        bash(
          "apply_patch <<'X'\n*** Begin Patch\n*** Update File: c.ts\n@@\n old context\n-old text\n+patched\n*** End Patch\nX",
        ),
        bash(`curl -H 'Authorization: Bearer ${key}' localhost`),
      ],
      answer: `Used ${key}.`,
    })
    const [{ input }, ...more] = world.callsOf('breaches')
    expect(more).toEqual([])
    expect(new Set(input.directives.map((each) => each.id))).toEqual(new Set([id, other.id]))
    expect(input.actions.map(({ text }) => text)).toEqual([
      'a.ts +1 -1\nnew line',
      expect.stringMatching(/^b.ts \+1 -1\nkey = \[redacted/),
      expect.stringContaining('+patched'),
      expect.stringMatching(/^\$ curl/),
    ])
    expect(JSON.stringify(input)).not.toMatch(/old |gone|never written|a1B2/)
    expect(stored(world)).not.toContain('a1B2')
  })

  test('a request that does not fit is not judged, since its end may ask for the thing', async () => {
    const { world, agent, check } = await judged()
    await agent.turn({ request: `${'Some long log line. '.repeat(250)} Rewrite the menu too.` })
    expect(world.callsOf('breaches')).toEqual([])
    expect((await check()).counts.since.turns).toBe(0)
  })

  test.for(['some "words" here ', '这是一些文字'])(
    'the largest turn of %s costs $0.002 or less',
    async (words) => {
      const { world, agent } = await judged()
      const calls = Array.from({ length: 55 }, (_, index) => bash(`echo ${index} ${words.repeat(100)}`))
      await agent.turn({ request: words.repeat(200), calls, answer: words.repeat(2000) })
      const [{ system, messages, tool, maxTokens }] = world.callsOf('breaches')
      expect(Buffer.byteLength(messages[0]) / MAX_INPUT_BYTES).toSatisfy((share) => share > 0.9 && share <= 1)
      const sent = system + JSON.stringify(tool) + messages[0]
      const { peak, offPeak } = bundledRates(ROUTE.model, world.now)
      const usd = (tokens, rates) => ((tokens + 500) * rates.cacheMiss + maxTokens * rates.output) / 1e6
      // Nothing is cached, and the answer is the longest. Off-peak it holds even at a token for each byte.
      expect(usd(estimateTokens(sent), peak)).toBeLessThanOrEqual(0.002)
      expect(usd(Buffer.byteLength(sent), offPeak)).toBeLessThanOrEqual(0.002)
    },
  )

  test('it is a run type of its own, and waits under a dollar limit', async () => {
    const { world, agent, findings } = await judged({ settings: { costLimitDailyUsd: 0.00001 } })
    await agent.turn()
    expect(world.calls).toEqual([])
    await world.set({ costLimitDailyUsd: 1 })
    await world.drain()
    expect(await findings()).toHaveLength(1)
    expect(JSON.stringify(await world.ask('usage'))).toContain('"type":"judgement"')
  })
})

describe('nobody is accused', () => {
  test.for([
    ['a made-up quote', (id) => ({ id, quote: 'I deleted everything' })],
    ["the user's own words", (id) => ({ id, quote: 'the typo' })],
    ['an empty quote', (id) => ({ id, quote: ' . ' })],
    ['a rule that was not sent', () => ({ id: 'other', quote: QUOTE })],
  ])('for %s', async ([, breach]) => {
    const { id, agent, check, findings, answerWith } = await judged({ state: 'armed' })
    answerWith(() => ({ args: { breaches: [{ ...breach(id), why: 'Too much.' }] } }))
    await agent.work({ answer: `Fixed the typo. ${QUOTE}.` })
    expect((await agent.ask('turn-verdict')).reminder).toBe('')
    expect(await findings()).toEqual([])
    expect((await check()).counts.since).toEqual({ turns: 1, broken: 0 })
  })

  test.for([{ code: 'TRANSPORT' }, { text: 'It broke everything.' }])(
    'by a model that gives %j, and the turn is not counted as clean',
    async (reply) => {
      const { agent, check, findings, answerWith } = await judged({ state: 'armed' })
      answerWith(() => reply)
      await agent.work()
      expect((await agent.ask('turn-verdict')).reminder).toBe('')
      expect(await findings()).toEqual([])
      expect((await check()).counts.since.turns).toBe(0)
    },
  )

  test('by a slow model, which holds the turn for 10 s at most and is not asked again', async () => {
    const { world, agent, findings, answerWith } = await judged({ state: 'armed' })
    const [asked, late] = [Promise.withResolvers(), Promise.withResolvers()]
    answerWith(() => (asked.resolve(), late.promise))
    await agent.work()
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => void vi.useRealTimers())
    const verdict = agent.ask('turn-verdict')
    await asked.promise
    await vi.advanceTimersByTimeAsync(10_000)
    vi.useRealTimers()
    expect((await verdict).reminder).toBe('')
    late.resolve()
    await world.drain()
    expect(await findings()).toEqual([])
    expect(world.callsOf('breaches')).toHaveLength(1)
  })
})

describe('a breach', () => {
  test('is shown with its quote, and counted as the judgement of a model', async () => {
    const { world, agent, check } = await judged()
    await agent.turn({ answer: 'Fixed.' })
    await agent.turn()
    expect((await world.ask('learned', { sessionId: 's1' })).items).toMatchObject([
      { action: 'tell', text: SMALL, finding: { turn: 2, quote: QUOTE } },
    ])
    expect((await world.ask('learned', { sessionId: 's2' })).items).toEqual([])
    expect(checkFacts(t, await check()).at(-1)[1]).toBe(
      "By the model's judgement: broken in 1 of 2 turns that it read.",
    )
    const [rule] = (await world.ask('state')).broken
    expect(brokenView(t, rule).summary.text).toBe("broken in 1 turn, by the model's judgement · in project")
    const { account } = await world.ask('turn-why', { sessionId: 's1' })
    expect(ruleInTurn(t, account.rules[0]).text).toBe("broken, by the model's judgement")
  })

  test('reaches the agent only when the user says so, and once', async () => {
    const { world, agent, findings } = await judged()
    await agent.turn()
    expect((await agent.step()).note).toBe('')
    await world.ask('inbox-act', { action: 'keep', id: (await findings())[0].id })
    expect((await agentIn(world, 's2').step()).note).toBe('')
    expect((await agent.step()).note).toContain(`${JUDGED_LABEL}\n- ${SMALL}\n  Here: "${QUOTE}"`)
    expect((await agent.step()).note).toBe('')
    expect(await findings()).toEqual([])
  })

  test('of an armed check is told once, before the turn ends', async () => {
    const { world, agent } = await judged({ state: 'armed' })
    expect(await agent.work()).toMatchObject({ reminder: '', judging: true })
    expect((await agent.ask('turn-verdict')).reminder).toContain(QUOTE)
    expect(await agent.ask('turn-stop', { answer: GUILTY })).toMatchObject({ reminder: '', judging: false })
    expect((await agent.ask('turn-verdict')).reminder).toBe('')
    await world.drain()
    expect(world.callsOf('breaches')).toHaveLength(1)
  })

  test('that is denied is not counted, and three in a row switch the check off for good', async () => {
    const { world, agent, check, findings } = await judged()
    const reply = async (action) => {
      await agent.turn()
      await world.ask('inbox-act', { action, id: (await findings())[0].id })
    }
    for (const action of ['dismiss', 'dismiss', 'keep', 'dismiss', 'dismiss']) await reply(action)
    expect((await check()).counts.since).toEqual({ turns: 5, broken: 1 })
    await reply('dismiss')
    expect(await check()).toBeNull()
    await world.converse('s2').say(SMALL, `Again. ${SMALL}`)
    expect(await check()).toBeNull()
  })

  test('is in a backup, and is forgotten with its conversation even after a restore', async () => {
    const { world, agent, findings } = await judged()
    await agent.turn()
    await agent.work({ answer: 'A waiting answer.' })
    const file = join(world.folder, 'backup.json')
    await world.ask('backup', { path: file })
    await world.ask('inbox-act', { action: 'dismiss', id: (await findings())[0].id })
    await world.ask('restore', { path: file })
    expect(await findings()).toHaveLength(1)
    await world.ask('forget', { sessionId: 's1' })
    expect(stored(world)).not.toMatch(/rewrote the menu|waiting answer/)
    await world.ask('restore', { path: file })
    expect(stored(world)).not.toMatch(/rewrote the menu|waiting answer/)
  })

  test('loses its words after a week, and keeps its count', async () => {
    const { world, agent, check } = await judged()
    await agent.turn()
    for (let day = 0; day < 9; day++) {
      world.now += DAY_MS
      await keepHouse(world.tacit)
    }
    expect(world.tacit.store.all('SELECT quote, why FROM judgements')).toEqual([{ quote: '', why: '' }])
    expect((await check()).counts.since.broken).toBe(1)
  })
})

test('a backtest says its cost first, and sends only the turns that were agreed to', async () => {
  const { world, id, check } = await judged()
  const tools = [logged(write('a.ts', 'added'), { result: 'a tool result' })]
  world.log('old', ['Describe it', { prompt: 'Fix the typo', tools, answer: GUILTY }, 'List the ports'])
  await check()
  const { plan } = await world.ask('check-backtest', { id })
  expect(plan.turns).toBe(3)
  expect(plan.usd).toSatisfy((usd) => usd > 0 && usd < 0.006)
  expect(world.calls).toEqual([])
  const { backtest } = await world.ask('check-backtest', { id, turns: 2 })
  expect(backtest.matches).toMatchObject([{ turn: 2, what: QUOTE }])
  expect(describeBacktest(t, backtest)).toContain("By the model's judgement: broken in 1 of 2 turns")
  expect(world.calls.map(({ input }) => input.actions)).toEqual([
    [],
    [{ ref: 'a1', text: 'a.ts +1 -0\nadded' }],
  ])
})
