import type { Catalogue } from './translate.ts'

/** Refused calls, bulk work and the spending limits. */
export const SPENDING_WORDS = {
  'error.signed-out': [
    'The harness is not signed in to DeepSeek. Sign in there and try again.',
    'harness 未登录 DeepSeek。请在 harness 中登录后重试。',
  ],
  'error.harness-too-old': [
    'DeepSeek serves this model only to a newer harness. Upgrade the harness, or set model to "session".',
    'DeepSeek 只向较新版本的 harness 提供此模型。请升级 harness，或将 model 设为 "session"。',
  ],
  'error.ambiguous-run': [
    'Several runs begin that way: {detail}. Give more of the id.',
    '有多次运行以此开头：{detail}。请输入更完整的 ID。',
  ],
  'error.cancelled': ['You cancelled it. What was done is kept.', '你已取消。已完成的部分会保留。'],
  'error.interrupted': [
    'It was interrupted. What was done is kept; start it again for the rest.',
    '运行被中断。已完成的部分会保留；再次运行即可处理其余部分。',
  ],

  'bulk.bootstrap': ['Bootstrap', '初始学习'],
  'bulk.analysis-batch': ['Batch', '批量分析'],
  'bulk.analyzed': ['Analyzed {analyzed} of {total}', '已分析 {analyzed}/{total} 轮'],
  'bulk.skipped': ['{n} skipped', '跳过 {n} 轮'],
  'bulk.failed': ['{n} failed', '{n} 轮失败'],
  'bulk.cost': ['Cost {usd}', '花费 {usd}'],
  'bulk.unknownCost': ['Cost unknown', '花费未知'],
  'bulk.distilling': ['distilling directives', '正在提炼指令'],
  'bulk.cancelling': ['cancelling', '正在取消'],
  'bulk.stopped': ['{progress} · stopped early.', '{progress} · 已提前停止。'],
  'bulk.ended': ['{progress}.', '{progress}。'],

  'keepFewer.question': ['Keep only {days} days of runs?', '只保留 {days} 天的运行记录？'],
  'keepFewer.about': [
    'Runs older than {days} days will be deleted for good. Their totals stay.',
    '超过 {days} 天的运行记录将被永久删除，合计数据会保留。',
  ],
  'keepFewer.confirm': ['Keep {days} days', '保留 {days} 天'],
} satisfies Catalogue
