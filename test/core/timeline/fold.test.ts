import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { logOf, writeLog } from '../../../scripts/lab/logs.ts'
import { readEvent } from '../../../src/core/agents/dsh/events.ts'
import { readLog } from '../../../src/core/agents/dsh/read-log.ts'
import { SETTINGS } from '../../../src/core/base/settings.ts'
import { excerptLimits, isOwn, messyReasons } from '../../../src/core/timeline/digest.ts'
import { fold, initialState, turnsOf } from '../../../src/core/timeline/fold.ts'
import { fakeKey } from '../../support/files.ts'
import { createWorld } from '../../support/world.ts'

const SEEDED = { seed: 20_261_225, numRuns: 150 }
const FULL = Object.fromEntries(Object.keys(excerptLimits(1)).map((key) => [key, SETTINGS[key].default]))

const eventsOf = (turns, rest = {}) => logOf({ id: 's', startAt: 1000, turns, ...rest }).writes.flat()
const foldAll = (events, limits = FULL) =>
  events.reduce((state, event) => fold(state, readEvent(event), limits), initialState())
const turnsFrom = (turns, rest = {}) => turnsOf(foldAll(eventsOf(turns, rest)))

describe.each([0, 1, 2, 3, 4])('log format %i', (format) => {
  test('gives the same digest', () => {
    const tools = [{ name: 'bash', args: '{"command":"ls"}', result: 'TOOL OUTPUT' }, { error: true }]
    const [turn] = turnsFrom([{ prompt: 'List it', tools, retries: 1, answer: 'Listed.' }], {
      format,
      system: '# Notes learned from this user (Tacit)',
    })
    expect(turn).toMatchObject({
      turn: 1,
      prompt: 'List it',
      steps: 3,
      toolCallCount: 2,
      toolErrors: 1,
      retries: 1,
      finalText: 'Listed.',
      finished: true,
      steered: true,
      provider: 'deepseek-official',
      model: 'deepseek-v4-flash',
      usage: {
        inputTokens: 3000,
        outputTokens: 600,
        cacheReadTokens: 24_000,
        cacheWriteTokens: 0,
        reasoningTokens: 150,
      },
    })
    expect(turn.toolCalls[0]).toEqual({ name: 'bash', args: '{"command":"ls"}' })
    expect(JSON.stringify(turn)).not.toContain('TOOL OUTPUT')
  })

  test.each([true, false])("a fork's copies are not its own (compressed: %s)", async (compressed) => {
    const turns = ['One', 'Two', 'Three'].map((prompt) => ({ prompt }))
    const path = writeLog(
      createWorld().home,
      { id: 'f', format, startAt: 1, parent: 'p', inherited: 2, turns },
      compressed,
    )
    const { timeline } = await readLog(path, FULL)
    expect(timeline.turns.map((turn) => isOwn(timeline.conversation, turn))).toEqual([false, false, true])
  })
})

test.each([
  [{ retries: 1 }, ['retry']],
  [{ tools: [{ error: true }] }, ['tool-error']],
  [{ end: 'aborted' }, ['cancelled']],
  [{ end: 'blocked' }, ['rejected']],
  [{ end: 'forked' }, []],
  [{ tools: Array.from({ length: 40 }, () => ({})) }, []],
])('messy reasons, case %#', (script, reasons) => {
  expect(messyReasons(turnsFrom([{ prompt: 'Do it', ...script }])[0])).toEqual(reasons)
})

test('a compaction counts once, and the messages that it repeats not at all', () => {
  const events = eventsOf([{ prompt: 'Do it' }])
  const repeated = { ...events[2], surfaceOp: { op: 'replace', start: 0, end: 3 } }
  events.splice(4, 0, { type: 'compaction/start' }, { type: 'compaction/summary' }, repeated, {
    type: 'compaction/end',
  })
  expect(turnsOf(foldAll(events))[0]).toMatchObject({ compactions: 1, messages: 1, prompt: 'Do it' })
})

test("only a person's message is a prompt or a correction", () => {
  const turns = turnsFrom([
    { prompt: 'Add a button' },
    { prompt: "No, that's wrong", from: 'plugin' },
    { prompt: 'Add a footer' },
  ])
  expect(turns.map(({ turn, corrects }) => [turn, corrects])).toEqual([
    [1, []],
    [3, []],
  ])
})

test('a correction sent mid-turn is about that turn, and a first message corrects nothing', () => {
  const [turn] = turnsFrom([
    { prompt: "It's still failing", tools: [{}], midTurn: "No, that's the wrong file" },
  ])
  expect(turn).toMatchObject({ corrects: [], interruption: "No, that's the wrong file", messages: 2 })
  expect(turn.interrupted).not.toEqual([])
})

test('a turn cut off by the next one is kept, unfinished', () => {
  const [cut] = turnsFrom([{ prompt: 'One', end: '' }, { prompt: 'Two' }])
  expect(cut.finished).toBe(false)
  expect(cut.endedAt).toBeGreaterThan(0)
})

test('text is masked at capture, and the projection keeps only an excerpt of a 10 MB prompt', () => {
  const key = fakeKey()
  const events = eventsOf([
    {
      prompt: `${key} ${'word '.repeat(2e6)}`,
      answer: key,
      tools: [{ args: JSON.stringify({ command: `echo ${key}` }) }],
    },
  ])
  expect(JSON.stringify(foldAll(events))).not.toContain(key)
  const [excerpt] = turnsOf(foldAll(events, excerptLimits(60)))
  expect(excerpt).toMatchObject({ toolCalls: [], finalText: '' })
  expect(excerpt.prompt).toHaveLength(200)
})

describe('for any events', () => {
  const real = fc.constantFrom(
    ...eventsOf([
      { prompt: 'Fix it', tools: [{ error: true }], midTurn: 'Wrong file', retries: 1 },
      { prompt: '还是不行' },
    ]),
  )
  const mangled = fc.tuple(real, fc.jsonValue({ maxDepth: 3 })).map(([event, data]) => ({ ...event, data }))
  const events = fc.array(
    fc.oneof(
      { weight: 6, arbitrary: real },
      { weight: 2, arbitrary: mangled },
      { weight: 1, arbitrary: fc.anything() },
    ),
    { maxLength: 80, size: 'max' },
  )
  const freeze = (value) => (
    value && typeof value === 'object' && Object.values(Object.freeze(value)).forEach(freeze),
    value
  )

  test('the fold never throws or changes a state, stays within its limits, and resumes from JSON', async () => {
    const limits = {
      maxKeptTurns: 2,
      maxPromptChars: 8,
      maxAssistantChars: 3,
      maxToolCallChars: 5,
      maxToolCallsPerTurn: 1,
    }
    await fc.assert(
      fc.property(events, (list) => {
        const state = list.reduce(
          (before, event) => fold(freeze(before), readEvent(event), limits),
          initialState(),
        )
        const cached = list.reduce(
          (before, event) => fold(JSON.parse(JSON.stringify(before)), readEvent(event), limits),
          initialState(),
        )
        expect(cached).toEqual(state)
        expect(state.closed.length).toBeLessThanOrEqual(2)
        for (const { prompt, finalText, toolCalls } of turnsOf(state)) {
          expect([prompt.length <= 8, finalText.length <= 3, toolCalls.length <= 1]).toEqual([
            true,
            true,
            true,
          ])
        }
      }),
      SEEDED,
    )
  })

  test('an ignored event gives back the same state', () => {
    const state = foldAll(eventsOf([{ prompt: 'One', end: '' }]))
    for (const type of ['assistant/chunk', 'llm/retry-started', 'step/end', 'later/type'])
      expect(fold(state, readEvent({ type, data: {} }), FULL)).toBe(state)
  })
})

describe('the log reader', () => {
  const turns = ['第一步 𠮷', 'Second', 'Third'].map((prompt) => ({ prompt, tools: [{}] }))

  test.each([true, false])(
    'reads a log torn anywhere up to its last whole row (compressed: %s)',
    async (compressed) => {
      const path = writeLog(createWorld().home, { id: 's', startAt: 1, turns }, compressed)
      const bytes = readFileSync(path)
      const whole = (await readLog(path, FULL)).timeline.turns
      expect(whole).toHaveLength(3)
      const finishedAfter = async (length) => {
        writeFileSync(path, bytes.subarray(0, length))
        return (await readLog(path, FULL)).timeline?.turns.filter(({ finished }) => finished) ?? []
      }
      await fc.assert(
        fc.asyncProperty(fc.nat(bytes.length), async (length) => {
          const read = await finishedAfter(length)
          expect(read).toEqual(whole.slice(0, read.length))
        }),
        SEEDED,
      )
      expect(await finishedAfter(bytes.length - 20)).toEqual(whole.slice(0, 2))
    },
  )

  test('keeps what comes before any junk', async () => {
    const { home } = createWorld()
    await fc.assert(
      fc.asyncProperty(fc.uint8Array(), fc.boolean(), async (junk, compressed) => {
        const path = writeLog(home, { id: 's', startAt: 1, turns }, compressed)
        appendFileSync(path, junk)
        expect((await readLog(path, FULL)).timeline.turns).toHaveLength(3)
      }),
      { ...SEEDED, numRuns: 50 },
    )
  })

  test('reads only the newest generation, and refuses a format that it does not know', async () => {
    const world = createWorld()
    world.log('s', ['Old'])
    world.log('s', ['Migrated', 'New'], { format: 4 })
    expect((await world.tacit.conversations.read('s', FULL)).turns.map(({ prompt }) => prompt)).toEqual([
      'Migrated',
      'New',
    ])
    expect(await readLog(world.log('later', ['One'], { format: 5 }), FULL)).toEqual({
      outcome: 'unknown-format',
    })
    expect(await world.tacit.conversations.read('..', FULL)).toBeNull()
  })
})
