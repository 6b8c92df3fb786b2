import type { ReviewCase } from '../prompts/review.ts'

export const REVIEW: Record<string, ReviewCase> = {
  paraphrase: {
    directives: [
      'Do not leave commented-out code behind.',
      'Name booleans with is or has.',
      'Delete dead code; never just comment it out.',
    ],
    finds: [{ kind: 'duplicate', about: ['d1', 'd3'] }],
  },
  'across-languages-zh': {
    directives: ['Store all times in UTC.', '接口返回的字段用小驼峰命名。', '时间一律按 UTC 存储。'],
    finds: [{ kind: 'duplicate', about: ['d1', 'd3'] }],
  },
  'each-has-an-exception': {
    directives: [
      'Give every function a docstring, except test functions.',
      'Write a docstring for each function, except private helpers.',
    ],
    finds: [
      {
        kind: 'duplicate',
        about: ['d1', 'd2'],
        words: {
          example: 'Give every function a docstring, except test functions and private helpers.',
          has: [/test/i, /private/i],
        },
      },
    ],
  },
  'same-words-opposite-meaning': {
    directives: [
      'Indent with tabs, never spaces.',
      'Wrap lines at 100 columns.',
      'Indent with spaces, never tabs.',
    ],
    finds: [{ kind: 'contradiction', about: ['d1', 'd3'], keeps: 'd3' }],
  },
  'newer-is-a-guess-zh': {
    directives: [
      '合并分支用 rebase，不要产生合并提交。',
      { text: '合并分支时总是用 merge --no-ff 保留合并提交。', distilled: true },
    ],
    finds: [{ kind: 'contradiction', about: ['d1', 'd2'], keeps: 'd1' }],
  },
  'in-the-rule-file': {
    directives: ['Run just check before finishing.', 'Keep pull requests under 400 lines.'],
    ruleFile:
      '# Working here\n\nBefore you finish, always run `just check`.\n\nThe API lives in services/api.\n',
    finds: [{ kind: 'in-file', about: ['d1'] }],
  },
  'against-the-rule-file-zh': {
    directives: ['新组件用 Options API 写。', '图片放在 assets 目录。'],
    ruleFile: '# 约定\n\n新组件一律使用 Composition API，禁止使用 Options API。\n',
    finds: [{ kind: 'against-file', about: ['d1'] }],
  },
  'global-rule-in-a-file': {
    directives: [{ text: 'Sign every commit.', everywhere: true }, 'Use SQLite in tests.'],
    ruleFile: '# Rules\n\nSign every commit.\n',
    finds: [],
  },
  'one-topic-no-conflict': {
    directives: [
      'Run the unit tests after each change.',
      'Never run the load tests on a laptop.',
      'Name tests after the behaviour that they show.',
    ],
    finds: [],
  },
  'one-topic-no-conflict-zh': {
    directives: ['回复我的时候用中文。', '变量名和函数名用英文。', '报错信息保留英文原文，不要翻译。'],
    finds: [],
  },
  'different-workspaces': {
    directives: [
      { text: 'Use Gradle, never Maven.', workspace: 'android' },
      { text: 'Use Maven, never Gradle.', workspace: 'billing' },
    ],
    finds: [],
  },
}
