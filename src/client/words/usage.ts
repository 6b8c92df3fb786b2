import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const USAGE = {
  period: ['Period', '时间范围'],
  'period.7d': ['7 days', '7 天'],
  'period.all': ['All time', '全部'],
  'any.type': ['All types', '所有类型'],
  'any.status': ['All statuses', '所有状态'],
  'any.model': ['All models', '所有模型'],
  'any.workspace': ['All workspaces', '所有工作区'],
  'warnings.daily': [
    '{spent} spent today; your warning is at {limit}.',
    '今天已花费 {spent}，提醒额度为 {limit}。',
  ],
  'warnings.monthly': [
    '{spent} spent this month; your warning is at {limit}.',
    '本月已花费 {spent}，提醒额度为 {limit}。',
  ],
  'limits.daily': [
    '{spent} of today’s hard limit of {limit} is used. No call may pass it; raise it in Data & privacy.',
    '今日硬上限 {limit} 已用 {spent}。调用不得超出；可在“数据与隐私”中调高。',
  ],
  'limits.monthly': [
    '{spent} of this month’s hard limit of {limit} is used. No call may pass it; raise it in Data & privacy.',
    '本月硬上限 {limit} 已用 {spent}。调用不得超出；可在“数据与隐私”中调高。',
  ],
  'usage.cap': ['Auto analyses today', '今日自动分析'],
  'usage.since': ['Counted since {day}.', '自 {day}起统计。'],
  'usage.zone': ['Days are in {zone}.', '日期按 {zone} 计。'],
  'usage.unknownMark': ['+ and ? mark calls whose cost is unknown.', '+ 和 ? 表示有花费未知的调用。'],
  'usage.daily': ['Spend by day', '每日花费'],
  'usage.highest': ['Highest: {day}', '最高：{day}'],
  'usage.noSpend': ['No priced call in these days', '这些天没有已计价的调用'],
  'usage.details': ['Breakdown and runs', '明细与运行记录'],
  'usage.breakdown': ['Breakdown', '明细'],
  'runs.empty': ['No run matches.', '没有符合条件的运行记录。'],
  'runs.page': ['Page {page} of {pages}', '第 {page}/{pages} 页'],
  'runs.newer': ['Newer', '较新'],
  'runs.older': ['Older', '较早'],

  'pricing.asOf': ['As of', '价格日期'],
  'pricing.age': ['{count} old', '{count}前'],
  'pricing.tier': ['Tier now', '当前时段'],
  'pricing.refresh': ['Refresh', '刷新'],
  'pricing.refreshed': ['Checked just now.', '刚刚已检查。'],
  'pricing.own': [
    'Your own rates win over every source, and can price any route. They apply to calls from now on.',
    '你设置的单价优先于所有来源，可用于任何线路，只对之后的调用生效。',
  ],
  'pricing.add': ['Add a price', '添加价格'],
  'pricing.edit': ['Edit the price of {model}', '编辑 {model} 的价格'],
  'pricing.remove': ['Remove the price of {model}', '移除 {model} 的价格'],
  'pricing.invalid': [
    'Not saved. Give a route, a model, and three numbers of 0 or more.',
    '未保存。请填写线路、模型和三个不小于 0 的数字。',
  ],
} satisfies Catalogue
