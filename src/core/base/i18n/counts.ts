import type { Catalogue } from './translate.ts'

/** A count is for `counted`. Its last word has a form for one and, after the bar, a form for many. */
export const COUNT_WORDS = {
  space: [' ', ''],
  comma: [', ', '、'],
  seconds: ['{n} s', '{n} 秒'],

  'count.turn': ['{n} turn|turns', '{n} 轮'],
  'count.step': ['{n} step|steps', '{n} 步'],
  'count.toolCall': ['{n} tool call|calls', '{n} 次工具调用'],
  'count.toolError': ['{n} tool error|errors', '{n} 次工具出错'],
  'count.retry': ['{n} retry|retries', '{n} 次重试'],
  'count.compaction': ['{n} compaction|compactions', '{n} 次上下文压缩'],
  'count.problem': ['{n} problem|problems', '{n} 个问题'],
  'count.report': ['{n} report|reports', '{n} 份报告'],
  'count.directive': ['{n} directive|directives', '{n} 条指令'],
  'count.conversation': ['{n} conversation|conversations', '{n} 个对话'],
  'count.call': ['{n} call|calls', '{n} 次调用'],
  'count.billedCall': ['{n} billed call|calls', '{n} 次计费调用'],
  'count.run': ['{n} run|runs', '{n} 次运行'],
  'count.day': ['{n} day|days', '{n} 天'],
} satisfies Catalogue
