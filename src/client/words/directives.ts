import type { Catalogue } from '../../core/base/i18n/translate.ts'

/** The Agent guidance card, and the forms that edit a directive. */
export const DIRECTIVES = {
  'guidance.add': ['Add a directive', '添加指令'],
  'guidance.empty': [
    'No directive yet. Tell the agent how you want it to work and Tacit remembers it, or add one here.',
    '还没有指令。告诉智能体你希望它怎么做，Tacit 就会记住；你也可以在这里添加。',
  ],
  'guidance.workspace': ['Only in {name}', '仅限 {name}'],
  'guidance.retired': ['Retired: {count}', '已淘汰：{count}'],
  'list.search': ['Search directives', '搜索指令'],
  'list.filter': ['Filter by scope', '按范围筛选'],
  'list.anyScope': ['Any scope', '任意范围'],
  'list.found': ['{n} of {count}', '{count}中的 {n} 条'],
  'list.more': ['Show {n} more of {total}', '再显示 {n} 条（共 {total} 条）'],

  'directive.example': [
    'One sentence for the agent, such as: Use pnpm, never npm.',
    '写给智能体的一句话，例如：使用 pnpm，不要用 npm。',
  ],
  'directive.becomesYours': ['A new wording makes it your own.', '改动措辞后它将成为手写指令。'],
  'edit.anyway': ['Save anyway', '仍然保存'],
  'edit.nowReads': ['It now reads: {text} ({scope})', '它现在是：{text}（{scope}）'],
  'notWorking.user': ['Try a more specific wording.', '请尝试更具体的措辞。'],
  'notWorking.distilled': ['The next distillation is asked to reword it.', '下次提炼时会尝试改写它。'],

  outcome: ['Result of the last change', '上一次更改的结果'],
  'outcome.close': ['Hide this message', '隐藏此消息'],
  'outcome.undone': ['Undone.', '已撤销。'],
  'outcome.redone': ['Redone.', '已重做。'],
  'changes.earlier': ['Show earlier changes', '显示更早的更改'],

  'check.about': [
    "A check tests the agent's tool calls for this directive. It is a reminder, not a security control.",
    '检查会按此指令核对智能体的工具调用。它只是提醒，不是安全措施。',
  ],
  'check.kind': ['Kind of check', '检查类型'],
  'check.kind.command': ['Command', '命令'],
  'check.kind.path': ['Path', '路径'],
  'check.kind.text': ['Text', '文本'],
  'check.kind.finish': ['Finish', '收尾'],
  'check.field.commands': ['Commands that must not run, one on each line', '不得运行的命令，每行一条'],
  'check.field.paths': [
    'Files that must not change, one glob on each line',
    '不得改动的文件，每行一个通配路径',
  ],
  'check.field.text': ['Text that must not be added (a regular expression)', '不得添加的文本（正则表达式）'],
  'check.field.in': ['In these files (empty for all)', '适用的文件（留空表示全部）'],
  'check.field.after': ['After a change to these files', '这些文件改动之后'],
  'check.field.run': ['This must run before the turn ends', '本轮结束前必须运行'],
  'check.mode': ['On a match', '命中时'],
  'check.mode.auto': ['As the setting says', '跟随设置'],
  'check.mode.armed': ['Turn the call back', '拦下调用'],
  'check.mode.watching': ['Only count', '只计数'],
  'check.try': ['Try a command (it is not run)', '试一条命令（不会运行）'],
  'check.backtest': ['Try on past conversations', '在过往对话上回测'],
  'check.pastMatches': ['Matches in past conversations', '过往对话中的命中'],

  injected: ['Exact text injected', '注入的原文'],
  'injected.for': ['For a new conversation in', '新对话所在位置'],
  'injected.elsewhere': ['any other folder', '其他任意文件夹'],
  'injected.none': ['Nothing is injected.', '不注入任何内容。'],
  'injected.leftOut': ['Did not fit', '未能放入'],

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

  export: ['Export', '导出'],
  'export.about': [
    'Download the directives as JSON, with their workspace paths and without their evidence',
    '将指令下载为 JSON，包含工作区路径，不含证据',
  ],
  import: ['Import', '导入'],
  'import.title': ['Import directives', '导入指令'],
  'import.text': [
    'Paste an export, or a list with one directive a line',
    '粘贴导出的内容，或每行一条指令的列表',
  ],
  'import.file': ['Choose a file', '选择文件'],
  'import.ownScopes': ['Scopes as in the text', '沿用文本中的范围'],
  'import.unusable': [
    'The file cannot be read, or is over 256 KiB. For a larger one, run tacit directives import.',
    '文件无法读取，或超过了 256 KiB。更大的文件请使用 tacit directives import。',
  ],
  'import.read': ['Let the model read it', '让模型阅读'],
  'import.readAbout': [
    'Some of this is no plain list. Reading it sends the text to your model provider, in one call.',
    '其中一部分不是简单列表。阅读会通过一次调用把文本发送给你的模型提供方。',
  ],
  'import.check': ['Preview', '预览'],
  'import.entries': ['Entries', '条目'],
} satisfies Catalogue
