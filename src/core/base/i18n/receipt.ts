import type { Catalogue } from './translate.ts'

export const RECEIPT_WORDS = {
  'queued.approval': ['It waits for you to start its trial.', '等待你开始试用。'],
  'queued.slot': [
    'It waits, because a scope has one trial at a time, and this one is running: {text}',
    '正在排队：每个范围同时只试用一条，目前在试用：{text}',
  ],
  'queued.room': [
    'It waits, because the steering has no room for it. Shorten another, or switch one off.',
    '正在排队：引导文本放不下它。请缩短或关闭另一条指令。',
  ],
  'directive.noRoom': [
    'The steering has no room for it. Shorten another, or switch one off.',
    '引导文本已放不下它。请缩短或关闭另一条指令。',
  ],
  holdBack: ['Hold-back test', '对照测试'],
  receipt: ['Receipt', '凭据'],
  'receipt.id': ['Id', 'ID'],
  'receipt.version': ['version {n}', '第 {n} 版'],
  'receipt.created': ['Created', '创建于'],
  'receipt.approved': ['Approved', '批准于'],
  'receipt.evaluated': ['Evaluated', '评估于'],
  'receipt.evidence': ['Evidence', '证据'],
  'receipt.progress': ['Progress', '进度'],
  'receipt.trial': ['Trial', '试用'],
  'receipt.trialLimit': [
    'A trial only catches obvious harm; it cannot show that a directive helps.',
    '试用只能发现明显的危害，不能说明指令有帮助。',
  ],
  'receipt.retired': ['Retired', '已淘汰'],
  'receipt.recurrence': ['Recurrence', '复发'],
  'receipt.cost': ['Distillation cost', '提炼花费'],
  'receipt.costUnknown': ['Unknown: the run is gone or has no price.', '未知：运行记录已不存在或没有价格。'],
  'receipt.changed': ['Changed', '修改于'],
  'receipt.queued': ['It waits for its trial, and steers nothing yet.', '它在等待试用，尚未生效。'],
  'receipt.notWorking': [
    'Not working: it was in the prompt, and you still had to correct its mistake.',
    '未起作用：它在提示词中，你仍然不得不纠正同样的错误。',
  ],
  why: ['Why', '由来'],
  'why.prompt': ['Your prompt', '你的提示词'],
  'why.missing': ['Since deleted: {count}.', '已被删除：{count}。'],
  'why.user': ['You wrote it yourself.', '这是你自己写的。'],
  'why.distilled': ['No report behind it is kept.', '没有保留它所依据的报告。'],
} satisfies Catalogue
