import { expect, test } from 'vitest'
import { statesStandingRule } from '../../../../src/core/timeline/signals/standing-rule.ts'

test.each([
  'Always use pnpm',
  'No, never push to main.',
  'wrong file. Please always check the imports first',
  'You should never edit generated files',
  'Don’t ever force-push',
  'always pass --frozen-lockfile',
  'never embed keys',
  'From now on, answer in English',
  'Next time, ask before deleting',
  'Whenever you change the schema, update the docs',
  '以后都用中文回答',
  '不对，以後不要改測試',
  '从现在开始提交前先跑测试',
  '永远不要直接改主分支',
])('a standing rule: %s', (text) => {
  expect(statesStandingRule(text)).toBe(true)
})

test.each([
  '',
  'it always crashes',
  'it never loads',
  'Never mind',
  'always the same error',
  'Opened the page, never loads',
  'never worked for me',
  'the auto-never flag is set',
  'I never said that',
  'you always forget the tests',
  'In the future we may add billing',
  'Set the motto to "Always be shipping"',
  '> From now on, use tabs\nWho wrote this?',
  '[Tacit] A reminder:\nAlways use pnpm.',
  '点击以后都没反应',
  '以后再说吧',
  '每次刷新都报错',
  '页面总是白屏',
])('not a standing rule: %s', (text) => {
  expect(statesStandingRule(text)).toBe(false)
})
