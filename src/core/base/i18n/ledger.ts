import type { Catalogue } from './translate.ts'

/** The titles of columns, and the words of the ledger's views. */
export const LEDGER_WORDS = {
  total: ['Total', '合计'],
  'by.day': ['Day', '日期'],
  'by.type': ['Type', '类型'],
  'by.model': ['Model', '模型'],
  'by.provider': ['Route', '线路'],
  'by.trigger': ['Trigger', '触发'],
  'by.workspace': ['Workspace', '工作区'],
  'usage.noWorkspace': ['No workspace', '无工作区'],
  'column.calls': ['Calls', '调用'],
  'column.input': ['Input', '输入'],
  'column.output': ['Output', '输出'],
  'column.tokens': ['Tokens', 'Token'],
  'column.cost': ['Cost', '花费'],
  'column.status': ['Status', '状态'],
  'column.workspace': ['Workspace', '工作区'],
  'column.scope': ['Scope', '范围'],
  'column.source': ['Source', '来源'],

  'usage.failed': ['Failed calls', '失败的调用'],
  'usage.failed.about': ['{count}, with a known cost of {usd}', '{count} 次，已知花费 {usd}'],
  'usage.repairs': ['Repair calls', '修复调用'],
  'usage.expired': ['Expired', '已过期'],
  'usage.median': ['Median analysis', '分析花费中位数'],
  'usage.unpriced': ['Unpriced', '未计价'],
  'usage.unpriced.about': [
    '{count} on a route with no known price; not in the cost',
    '{count}所在线路没有已知价格，未计入花费',
  ],
  'usage.unmetered': ['Unmetered', '未计量'],
  'usage.unmetered.about': [
    '{count} for which no tokens were reported; not in the cost',
    '{count}没有返回 token 用量，未计入花费',
  ],
  'usage.refused': ['Refused', '被拒绝'],
  'usage.refused.about': ['{count} that the provider turned down; not billed', '{count}被服务商拒绝，未计费'],
  'usage.assumed': ['Assumed', '估计'],
  'usage.assumed.about': [
    '{usd} more counts against the limits, as a high estimate for the calls of unknown cost',
    '另有 {usd} 计入上限：这是对花费未知的调用从高估计的费用',
  ],
  'usage.assumed.call': ['counts as {usd} against the limits', '按 {usd} 计入上限'],
  'usage.assumed.part': [
    '{spent} counts against the limit: {known} billed, and {assumed} assumed for calls of unknown cost',
    '计入上限的是 {spent}：已计费 {known}，加上花费未知的调用估计 {assumed}',
  ],
  'usage.incomplete': [
    'Some runs of this period have expired, so the rows may add up to less than was spent.',
    '这段时间的部分运行记录已过期，各行之和可能小于实际花费。',
  ],
  attempt: ['Attempt {n}', '第 {n} 次尝试'],
  'attempt.repair': ['repair', '修复'],
  'attempt.tokenSplit': [
    '{input} in · {cached} cached · {output} out, of which {reasoning} reasoning',
    '输入 {input} · 缓存 {cached} · 输出 {output}（其中推理 {reasoning}）',
  ],
  'attempt.none': ['This run recorded no call.', '这次运行没有记录任何调用。'],
  'attempt.notYet': ['No call has ended yet.', '还没有已结束的调用。'],
  'pricing.cached': ['Cached input', '缓存输入'],
  'pricing.rates': ['USD for a million tokens', '每百万 token 的美元价格'],
} satisfies Catalogue
