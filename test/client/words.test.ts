import { beforeEach, expect, test } from 'vitest'
import { costOfRun, counted, explain, setTranslator } from '../../src/client/words/phrases.ts'
import { OWN, WORDS } from '../../src/client/words/words.ts'
import { COMMON as CATALOGUES } from '../../src/core/base/i18n/common.ts'
import { translator } from '../../src/core/base/i18n/translate.ts'
import { SETTING_KEYS } from '../../src/core/base/settings.ts'
import { zeroTotals } from '../../src/core/base/totals.ts'

const COMMON = Object.fromEntries(CATALOGUES.flatMap((each) => Object.entries(each)))
const [en, zh] = [translator([COMMON, OWN], 'en'), translator([COMMON, OWN], 'zh')]

beforeEach(() => setTranslator(en))

test('both languages have the same keys and the same placeholders', () => {
  const shape = (words) =>
    Object.entries(words).map(([key, text]) => [key, (text.match(/\{\w+\}/g) ?? []).toSorted()])
  expect(shape(WORDS.zh)).toEqual(shape(WORDS.en))
})

test('no word of the browser hides a shared one', () => {
  expect(Object.keys(OWN).filter((key) => key in COMMON)).toEqual([])
})

test('the browser does not repeat a shared sentence', () => {
  const shared = new Set(Object.values(COMMON).map(String))
  // A label of a few words may name two things.
  const isSentence = ([english]) => /[.{]/.test(english)
  expect(Object.values(OWN).filter((words) => isSentence(words) && shared.has(String(words)))).toEqual([])
})

test('a failure names a setting by its label, and leaves a path as it is', () => {
  const failure = { code: 'budget-exceeded', detail: '', setting: 'costLimitMonthlyUsd' }
  expect(explain(failure)).toContain(`“${COMMON['setting.costLimitMonthlyUsd'][0]}”`)
  expect(explain({ code: 'disk-full', detail: '/data/steerAgent' })).toContain('/data/steerAgent')
  expect(explain({ code: 'unreachable', detail: '' })).toContain('dsh web')
  setTranslator(zh)
  expect(explain(failure)).toContain(COMMON['setting.costLimitMonthlyUsd'][1])
})

test('a run with no known price is never shown as free', () => {
  const run = (more) => ({ ...zeroTotals(), attempts: 2, ...more })
  expect(costOfRun(run({ unmeteredCalls: 2 }))).toBe('Cost unknown')
  expect(costOfRun(run({ unpricedCalls: 1, usdKnown: 0.0004 }))).toBe('Cost $0.0004+')
  expect(costOfRun(run({ attempts: 0 }))).toBe('')
})

test('counts agree with their nouns', () => {
  expect([0, 1, 1200].map((count) => counted(en, 'retry', count))).toEqual([
    '0 retries',
    '1 retry',
    '1,200 retries',
  ])
})

test('no sentence of the page names a setting by its key, except in a command to type', () => {
  const keys = SETTING_KEYS.filter((key) => /[A-Z]/.test(key))
  const raw = new RegExp(`(?<!config set |\\{)\\b(?:${keys.join('|')})\\b|set model|将 model`)
  expect(Object.values(COMMON).filter(([english]) => raw.test(english)).length).toBeGreaterThan(5)
  expect([...Object.values(WORDS.en), ...Object.values(WORDS.zh)].filter((text) => raw.test(text))).toEqual(
    [],
  )
  expect(explain({ code: 'bad-request', detail: 'listen', expected: 'all' })).toContain('“Listen for')
})
