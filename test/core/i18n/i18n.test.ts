import { expect, test } from 'vitest'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { formatCount, formatSpend, formatUsd } from '../../../src/core/base/i18n/format.ts'
import { dictionaryOf, translator } from '../../../src/core/base/i18n/translate.ts'
import {
  describeRecurrence,
  describeRetirement,
  describeTest,
  explainFailure,
} from '../../../src/core/operations/views/sentences.ts'
import { retirementIn } from '../../../src/core/records/profile/status.ts'

const [en, zh] = [translator(COMMON, 'en'), translator(COMMON, 'zh')]

test('both languages fill the same values into each sentence', () => {
  const slots = (language) =>
    COMMON.flatMap((each) => Object.entries(dictionaryOf(each, language))).map(([key, text]) => [
      key,
      new Set(text.match(/\{\w+\}/g)),
    ])
  expect(Object.fromEntries(slots('zh'))).toEqual(Object.fromEntries(slots('en')))
})

test('a range that is just clear of zero does not read as reaching it', () => {
  const arm = { conversations: 9, turns: 50, mistakes: 1, corrections: 2 }
  const interval = { estimate: -0.29, low: -0.57, high: -0.0031 }
  expect(describeTest(en, { verdict: 'helps', with: arm, without: arm, interval }).at(-1)).toContain(
    'from -57 to -0.3 ',
  )
})

test('a value stays text', () => {
  expect(en('directive.pushedOut', { text: '{text} $&' })).toMatch(/: \{text\} \$&$/)
})

test('money is never rounded to nothing, and an unknown price is never free', () => {
  expect([0, 0.00001, 0.0004, 0.025, 0.5, 12.345].map(formatUsd)).toEqual([
    '$0.00',
    '<$0.0001',
    '$0.0004',
    '$0.025',
    '$0.50',
    '$12.35',
  ])
  expect([0, 0.5].map((usdKnown) => formatSpend({ usdKnown, unpricedCalls: 0, unmeteredCalls: 1 }))).toEqual([
    '?',
    '$0.50+',
  ])
  expect([950, 12_340, 999_990, 67_992_000].map(formatCount)).toEqual(['950', '12.3K', '1.0M', '68.0M'])
})

test('stored facts become sentences in either language', () => {
  expect(describeRecurrence(en, { times: 2, turns: 140 })).toBe('Its mistake came back 2 times in 140 turns.')
  expect(describeRetirement(zh, retirementIn('correction rate went from 10% to 40%'), '')).toBe(
    '试用期间，纠正率从 10% 升至 40%。',
  )
  expect(
    explainFailure(en, { code: 'budget-exceeded', detail: '', setting: 'costLimitMonthlyUsd' }),
  ).toContain('Raise costLimitMonthlyUsd')
  expect(explainFailure(en, { code: 'from-a-later-tacit', detail: '' })).toBe(en('error.internal'))
})
