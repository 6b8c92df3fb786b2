import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const TEACHING = {
  learned: ['What Tacit learned', 'Tacit 学到的内容'],
  'learned.restored': ['This is back: {text}', '已恢复：{text}'],
  'learned.scope': ['Where it applies', '适用范围'],
  'learned.here': ['Here', '仅此处'],
  'learned.everywhere': ['Everywhere', '所有地方'],
  'learned.more': ['{n} more will show when you close these.', '关闭这些后还会显示 {n} 条。'],

  'card.inbox.about': ['What Tacit heard, and leaves for you to decide', 'Tacit 听到的、留待你决定的内容'],

  'edit.anyway': ['Save anyway', '仍然保存'],
  'edit.nowReads': ['It now reads: {text} ({scope})', '它现在是：{text}（{scope}）'],

  outcome: ['Result of the last change', '上一次更改的结果'],
  'outcome.close': ['Hide this message', '隐藏此消息'],
  'outcome.undone': ['Undone.', '已撤销。'],
  'outcome.redone': ['Redone.', '已重做。'],

  'list.search': ['Search directives', '搜索指令'],
  'list.filter': ['Filter by scope', '按范围筛选'],
  'list.anyScope': ['Any scope', '任意范围'],
  'list.found': ['{n} of {count}', '{count}中的 {n} 条'],
  'list.more': ['Show {n} more of {total}', '再显示 {n} 条（共 {total} 条）'],

  'changes.earlier': ['Show earlier changes', '显示更早的更改'],

  review: ['Review', '审查'],
  'review.title': ['Review the directives', '审查指令'],
  'review.about': [
    'One model call looks for duplicates and contradictions, and proposes fixes. Nothing changes until you accept one.',
    '通过一次模型调用查找重复和矛盾之处，并给出修改建议。在你接受之前不会有任何改动。',
  ],
  'review.anyScope': ['Every scope', '所有范围'],
  'review.sends': ['It sends {count}.', '将发送 {count}。'],
  'review.file': ['Also send {name} ({kb} KB), and compare with it', '同时发送 {name}（{kb} KB）并与之比对'],
  'review.noFile': ['This workspace has no AGENTS.md or CLAUDE.md.', '此工作区没有 AGENTS.md 或 CLAUDE.md。'],
  'review.pickWorkspace': [
    'Choose a workspace to compare with its AGENTS.md or CLAUDE.md too.',
    '选择一个工作区，还可以与它的 AGENTS.md 或 CLAUDE.md 比对。',
  ],
  'review.later': ['Those that you leave wait in the Inbox.', '未处理的建议会留在收件箱中。'],
  'outcome.item': ['{done}: {text}', '{done}：{text}'],
} satisfies Catalogue
