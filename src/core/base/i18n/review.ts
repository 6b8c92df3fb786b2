import type { Catalogue } from './translate.ts'

/** The weekly review, the trend and a report. */
export const REVIEW_WORDS = {
  'rate.corrections': ['Correction rate', '纠正率'],
  'rate.messy': ['Messy rate', '混乱率'],
  'weekly.title': ['Your week, {from} to {to} ({zone})', '本周回顾：{from} 至 {to}（{zone}）'],
  'weekly.this': ['This week', '本周'],
  'weekly.last': ['Last week', '上周'],
  'weekly.conversations': ['Conversations', '对话数'],
  'column.turns': ['Turns', '轮次数'],
  'weekly.correctedTokens': ['Tokens in corrected turns', '被纠正轮次的 token 数'],
  'weekly.cost': ['What Tacit cost', 'Tacit 的花费'],
  'weekly.learned': ['learned this week', '本周新学到'],
  'inbox.waiting': ['Waiting for you', '等待你处理'],
  rules: ['Rules and their checks', '规则及其检查'],
  'rules.none': ['No rule is in use.', '没有使用中的规则。'],
  'weekly.none': ['Nothing this week.', '本周没有。'],

  broken: ['Broken and caught this week', '本周被违反和被拦下的规则'],
  'broken.none': [
    'No current rule was seen broken, and none turned a call back.',
    '现有规则中，没有发现被违反的，也没有拦下过调用的。',
  ],
  'broken.turns': ['broken in {turns}', '{turns}违反'],
  'broken.caughtOnce': ['caught once', '拦下 1 次'],
  'broken.caught': ['caught {n} times', '拦下 {n} 次'],
  'broken.where': ['in {where}', '位于 {where}'],
  'broken.action.add-check': ['Add a check', '添加检查'],
  'broken.action.arm': ['Arm its check', '让检查开始拦截'],
  'broken.action.reword': ['Reword it', '修改措辞'],
  'broken.action.look': ['See the turn', '查看该轮'],
  'turn.broken': ['broken', '被违反'],
  'turn.youCorrected': ['you corrected it', '你纠正了它'],

  trend: ['Trend', '趋势'],
  'trend.first': ['First {n} turns', '最早 {n} 轮'],
  'trend.latest': ['Latest {n} turns', '最近 {n} 轮'],
  'trend.tokens': ['Tokens a turn', '每轮 token 数'],
  'trend.caveat': [
    'Your work changes too, so a trend shows no cause.',
    '你的工作也在变化，因此趋势不能说明原因。',
  ],
  'trend.tooFew': [
    'A trend needs {needed} finished turns; you have {turns}.',
    '趋势需要 {needed} 个已结束的轮次，目前有 {turns} 个。',
  ],

  report: ['Report', '报告'],
  'report.noProblems': ['The analysis found no problem.', '分析没有发现问题。'],
  'report.strengths': ['What helped', '做得好的地方'],
  'report.lesson': ['Lesson', '经验'],
  'report.correction': ['Your correction', '你的纠正'],
  'improve.complete': ['Already complete. Send it as it is.', '草稿已经完整，可以直接发送。'],
  'improve.before': ['Before', '优化前'],
  'improve.after': ['After', '优化后'],
} satisfies Catalogue
