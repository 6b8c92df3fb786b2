import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const GUIDANCE = {
  'guidance.add': ['Add a directive', '添加指令'],
  'guidance.empty': [
    'No directive yet. Tell the agent how you want it to work and Tacit remembers it, or add one here.',
    '还没有指令。告诉智能体你希望它怎么做，Tacit 就会记住；你也可以在这里添加。',
  ],
  'guidance.off': ['Steering is off: no directive reaches the agent.', '引导已关闭：指令不会传给智能体。'],
  'guidance.global': ['All workspaces', '所有工作区'],
  'guidance.workspace': ['Only in {name}', '仅限 {name}'],
  'guidance.retired': ['Retired: {count}', '已淘汰：{count}'],

  'directive.example': [
    'One sentence for the agent, such as: Use pnpm, never npm.',
    '写给智能体的一句话，例如：使用 pnpm，不要用 npm。',
  ],
  'directive.becomesYours': ['A new wording makes it your own.', '改动措辞后它将成为手写指令。'],
  'directive.switch': ['Use: {text}', '启用：{text}'],
  'directive.startTrial': ['Start trial', '开始试用'],
  'directive.removeQuestion': ['Remove this directive?', '移除这条指令？'],
  'directive.removeAbout': [
    'It stops steering open conversations too. You can undo this from the history.',
    '它也将不再引导进行中的对话。你可以在历史中撤销。',
  ],
  'notWorking.user': ['Try a more specific wording.', '请尝试更具体的措辞。'],
  'notWorking.distilled': ['The next distillation is asked to reword it.', '下次提炼时会尝试改写它。'],

  'holdBack.start': ['Start test', '开始测试'],
  'holdBack.stop': ['Stop test', '停止测试'],
  'holdBack.startQuestion': ['Test whether this directive helps?', '测试这条指令是否有帮助？'],
  'holdBack.startAbout': [
    'Tacit compares how often its mistake is corrected with it and without it. If it harms, it is retired. An earlier result is replaced.',
    'Tacit 会比较带与不带它时该错误被纠正的频率。若有害，它会被淘汰。先前的测试结果会被替换。',
  ],
  'holdBack.stopQuestion': ['Stop the hold-back test?', '停止对照测试？'],
  'holdBack.stopAbout': [
    'Every new conversation gets it again. The test ends without a verdict, and a new one would start from nothing.',
    '所有新对话将恢复带上它。测试不会得出结论，再次测试需从头开始。',
  ],

  injected: ['Exact text injected', '注入的原文'],
  'injected.for': ['For a new conversation in', '新对话所在位置'],
  'injected.elsewhere': ['any other folder', '其他任意文件夹'],
  'injected.none': ['Nothing is injected.', '不注入任何内容。'],
  'injected.leftOut': ['Did not fit', '未能放入'],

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
  'import.planned': ['This adds {count} and skips {skipped}.', '将添加 {count}，跳过 {skipped} 条。'],
  'import.done': ['Added {count} and skipped {skipped}.', '已添加 {count}，跳过 {skipped} 条。'],
} satisfies Catalogue
