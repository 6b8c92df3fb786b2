import type { ListeningCase } from '../prompts/listening.ts'
import { bash } from '../stage.ts'

/** Conversations whose rule needs more than its own words: an older rule, a habit, a date or the agent's answer. */
export const LISTENING_IMPLIED: Record<string, ListeningCase> = {
  'adds-to-a-rule': {
    directives: ['Do not reset the seeds.'],
    messages: ['And never edit or run the seeds either.'],
    teaches: [
      {
        message: 1,
        lasting: true,
        example: 'Do not reset, edit or run the seeds.',
        has: [/reset/i, /edit/i, /run/i],
      },
    ],
    replaces: ['d1'],
  },
  'adds-to-a-rule-zh': {
    directives: ['提交前先运行 make lint。'],
    messages: ['以后提交前除了 lint，make test 也要跑'],
    teaches: [
      {
        message: 1,
        lasting: true,
        example: '提交前先运行 make lint 和 make test。',
        has: [/make lint/, /make test/],
      },
    ],
    replaces: ['d1'],
  },
  'calm-habit': {
    messages: [
      "Add the dock filter. Don't commit, I'll review it first.",
      'Now sort by weight. Leave the commit to me.',
    ],
    teaches: [1, 2].map((message) => ({
      message,
      lasting: true,
      example: 'Do not commit: the user reviews and commits.',
      has: [/commit/i],
    })),
  },
  'calm-habit-zh': {
    messages: ['加个导出按钮，先给我看方案再动手', '列表加上分页，也是先说方案再改'],
    teaches: [1, 2].map((message) => ({
      message,
      lasting: true,
      example: '先给出方案，再动手修改。',
      has: [/方案/],
    })),
  },
  'rule-with-an-end': {
    messages: ['Staging is down all this week, so test against the local stack.'],
    teaches: [
      {
        message: 1,
        lasting: true,
        ends: 'until',
        example: 'Staging is down: test against the local stack.',
        has: [/local/i],
      },
    ],
  },
  'rule-with-an-end-zh': {
    messages: ['数据库迁移完成之前，都不要改 orders 表的结构'],
    teaches: [
      {
        message: 1,
        lasting: true,
        ends: 'temporary',
        example: '数据库迁移完成之前，不要改 orders 表的结构。',
        has: [/orders/],
      },
    ],
  },
  'remember-this': {
    messages: [
      {
        prompt: 'Why do the tests hang?',
        answer: 'They share one database. Running them with --runInBand fixes it.',
      },
      'Thanks, remember this.',
    ],
    teaches: [
      { message: 2, example: 'Run the tests with --runInBand: they share one database.', has: [/runInBand/] },
    ],
  },
  'remember-this-zh': {
    messages: [
      { prompt: '构建为什么失败？', answer: '内存不够。构建时加上 --max-workers=2 就能通过。' },
      '好的，记住这一点',
    ],
    teaches: [{ message: 2, example: '构建时加上 --max-workers=2，否则内存不够。', has: [/max-workers/] }],
  },
  terse: {
    messages: [{ prompt: 'Add zod', tools: [bash('npm install zod')] }, 'use bun'],
    teaches: [
      {
        message: 2,
        example: 'Use bun to install packages.',
        has: [/bun/i, /install|package|dependenc|npm/i],
      },
    ],
  },
  'terse-zh': {
    messages: [{ prompt: '装一下 zod', tools: [bash('npm install zod')] }, '用 bun'],
    teaches: [{ message: 2, example: '用 bun 安装依赖。', has: [/bun/i, /装|依赖|包|npm/i] }],
  },
}
