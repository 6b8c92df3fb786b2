import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const TEACHING = {
  'inbox.why': ['Why', '原因'],
  'inbox.dismissHint': [
    'tacit inbox dismiss <item> drops one.',
    '用 tacit inbox dismiss <item> 可忽略一项。',
  ],
  'inbox.wording': ['your wording', '你的措辞'],
  'inbox.needsText': [
    'This item needs your wording: tacit inbox keep {id} "<text>"',
    '这一项需要你给出措辞：tacit inbox keep {id} "<内容>"',
  ],
  'history.older': ['There may be older changes: raise --limit.', '可能还有更早的更改：请调高 --limit。'],
  'undo.hint': ['To take it back: tacit undo {id}', '撤销：tacit undo {id}'],
  'undo.redo': ['To redo it: tacit undo {id}', '重做：tacit undo {id}'],
  'status.learned': ['Just learned', '刚学到的'],
  'status.learnedMore': [
    '{count} more: tacit directives history',
    '另有 {count} 条：tacit directives history',
  ],
  'status.inbox': ['Waiting for you', '等待你处理'],
  'status.inboxMore': ['{count} more: tacit inbox', '另有 {count} 项：tacit inbox'],
  'status.messages': ['Messages not yet listened to: {count}', '尚未倾听的消息：{count} 条'],
  'next.inbox': [
    'tacit inbox shows what waits for you, and why.',
    '运行 tacit inbox，查看等待你处理的内容及原因。',
  ],
  'learn.listened': [
    'Messages listened to: {listened}. Teachings heard: {taught}.',
    '已倾听 {listened} 条消息，听到 {taught} 条教导。',
  ],
  'learn.messages': ['Messages to listen to: {count}.', '待倾听的消息：{count} 条。'],
  'directives.noMatch': ['No directive matches.', '没有符合条件的指令。'],
  'directives.narrow': [
    'Directives: {count}. Narrow the list with --search TEXT, --scope DIR or --global.',
    '共 {count} 条指令。可用 --search TEXT、--scope DIR 或 --global 缩小范围。',
  ],
  'review.plan': [
    'One call compares {count} that hold in {folder}.',
    '将用一次调用比较适用于 {folder} 的 {count}。',
  ],
  'review.tooFew': [
    'There is nothing to compare in {folder}. No call was made.',
    '{folder} 中没有可比较的内容，未发起调用。',
  ],
  'review.send': [
    'Send {path} ({bytes} bytes) to the model too?',
    '同时把 {path}（{bytes} 字节）发送给模型吗？',
  ],
  'review.sending': ['Sending {path} ({bytes} bytes) too.', '将同时发送 {path}（{bytes} 字节）。'],
  'review.notSent': [
    '{path} is not sent, because there is no terminal to ask on. Add --yes to send it.',
    '没有可供询问的终端，因此不发送 {path}。加上 --yes 可发送。',
  ],
  'review.accept': ['Accept this fix?', '接受这项修改吗？'],
  'review.left': [
    'Left in the inbox: {count}. tacit inbox shows them.',
    '{count} 项留在收件箱中。可用 tacit inbox 查看。',
  ],
  'key.keep': ['keep', '保留'],
  'key.retry': ['try again', '重试'],
  'key.dismiss': ['dismiss', '忽略'],
  'key.keepIn': ['keep elsewhere', '保留到别处'],
  'key.undo': ['undo', '撤销'],
  'key.undoThis': ['undo this', '撤销此项'],
  'key.history': ['history', '历史'],
  'key.directives': ['directives', '指令'],
  'tui.keepAs': ['Keep it in these words', '以这样的措辞保留'],
  'confirm.stopped': ['Stopped at the question.', '已在询问处停止。'],
  'inbox.about': [
    'When Tacit hears something that it is not sure of, or cannot keep, it is put here.',
    'Tacit 听到拿不准或无法保留的话时，会放在这里。',
  ],
  'learn.proposed': ['Searches for checks of new directives: {count}.', '为新指令查找检查规则：{count} 次。'],
} satisfies Catalogue
