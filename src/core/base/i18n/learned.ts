import type { Catalogue } from './translate.ts'

/** What was just learned, the inbox, the history and a review. */
export const LEARNED_WORDS = {
  'learned.remember': ['Tacit will remember:', 'Tacit 会记住：'],
  'learned.undone': ['Undone. Tacit will not remember:', '已撤销。Tacit 不会记住：'],
  'learned.withdrawn': ['Tacit has dropped:', 'Tacit 已不再使用：'],
  'learned.isBack': ['Undone. This is back:', '已撤销。已恢复：'],
  'learned.ask': ['Remember this?', '要记住这条吗？'],
  'learned.askWithdraw': ['Drop this directive?', '要移除这条指令吗？'],
  'learned.notKept': ['Not remembered:', '未记住：'],
  'learned.replaces': ['In place of: {text}', '取代：{text}'],
  'learned.notInForce': ['Remembered, but not in force here:', '已记住，但在这里不生效：'],
  'learned.holds': ['In force: {text}', '正在生效：{text}'],
  'learned.stops': ['Tacit now stops:', 'Tacit 现在会拦截：'],

  'warning.suspends-check': [
    'Its check was made for the old wording, and stops nothing until you confirm it.',
    '它的检查是为原措辞设置的，在你确认之前不会再拦截。',
  ],
  'directive.unchecked': ['Its check no longer stops anything: {text}', '它的检查已不再拦截：{text}'],
  'error.worker-down': [
    'Tacit is not running, and keeps trying to start. What you teach meanwhile is heard afterwards.',
    'Tacit 当前未运行，正在不断尝试启动。你在此期间教的内容之后会被听取。',
  ],
  'error.outage': [
    'Tacit was not running, or could not write to its store. Messages that it will hear once it can: {detail}',
    'Tacit 未在运行，或无法写入存储。恢复后将补听的消息：{detail} 条',
  ],
  'error.outage-over': [
    'Tacit has caught up after an outage. Messages sent meanwhile: {detail}',
    'Tacit 已在中断后补上进度。其间发送的消息：{detail} 条',
  ],
  'learned.unheard': ['Not heard yet:', '尚未听取：'],
  'error.two-checks': [
    'Both directives have a check, and the two cannot be joined. Remove one of the checks first.',
    '两条指令都有检查，且无法合并。请先删除其中一个检查。',
  ],

  'card.inbox': ['Inbox', '收件箱'],
  'inbox.nothing': ['Nothing waits for you.', '没有待处理的内容。'],
  'inbox.saidMore': ['Earlier times that you said it: {n}', '此前还说过 {n} 次'],
  changes: ['History', '历史'],
  'changes.none': ['No change has been recorded.', '还没有更改记录。'],
  'review.found': ['Proposed fixes: {n}', '修改建议：{n} 条'],
  'review.clean': ['The review found no duplicate and no contradiction', '审查没有发现重复或矛盾'],
  'review.unusable': ['Findings that could not be verified: {n}', '无法核实的发现：{n} 条'],

  'done.accepted': ['Fix accepted', '已接受建议'],
  'done.retried': ['To be listened to again', '将再次倾听'],
  'done.dismissed': ['Dismissed', '已忽略'],
} satisfies Catalogue
