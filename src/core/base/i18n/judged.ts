import type { Catalogue } from './translate.ts'

export const JUDGED_WORDS = {
  'run.judgement': ['judged checks', '评判式检查'],
  'judged.lead': ['This looks broken:', '这条规则似乎被违反了：'],
  'judged.quote': ['The agent, in turn {turn}: “{quote}”', '智能体在第 {turn} 轮：“{quote}”'],
  'judged.reminded': ['The agent was told before that turn ended.', '该轮结束前已告知智能体。'],
  'judged.last': [
    'A third “Not broken” in a row switches this check off.',
    '连续第三次选择“没有违反”会关闭这项检查。',
  ],
  'judged.notBroken': ['Not broken', '没有违反'],
  'judged.done.told': [
    'The agent is told, at its next step at the latest.',
    '智能体最迟会在下一步收到告知。',
  ],
  'judged.done.denied': ['Not broken: it is not counted.', '没有违反：不计入统计。'],
  'judged.done.off': [
    'Not broken, three times in a row: this check is off.',
    '连续三次没有违反：这项检查已关闭。',
  ],
  'judged.learned': [
    'You had to say it again, so one small model call now checks each turn for:',
    '你不得不再说一遍，因此每轮结束后会用一次小的模型调用来检查：',
  ],
  'judged.turn': ["broken, by the model's judgement", '据模型判断被违反'],
  'judged.turns': ["broken in {turns}, by the model's judgement", '据模型判断有 {turns}违反'],
  'judged.since': [
    "By the model's judgement: broken in {broken} of {turns} that it read.",
    '据模型判断：它读过的 {turns}中有 {broken} 轮违反。',
  ],
  'judged.none': ['The model has judged no turn yet.', '模型还没有评判过任何轮次。'],
  'judged.told': ['The agent was told in {turns}.', '已在 {turns}中告知智能体。'],
  'judged.backtest': [
    'Send {turns} to the model, masked, for about {usd}?',
    '将 {turns}脱敏后发送给模型，约花费 {usd}？',
  ],
  'judged.send': ['Send', '发送'],
  'judged.unread': ['Turns that it could not read: {n}.', '有 {n} 轮未能读取。'],
  'check.reason.judged': [
    'Watching: the model reads each finished turn. Only you can arm it.',
    '观察中：模型会阅读每个已结束的轮次。只有你能让它开始拦截。',
  ],
  'inbox.reason.check-broken': [
    "This is the model's judgement, and may be wrong.",
    '这是模型的判断，可能有误。',
  ],
  'inbox.action.tell': ['Tell the agent', '告知智能体'],
} satisfies Catalogue
