import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const CHECKS = {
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
  'check.remove': ['Remove check', '删除检查'],
  'check.backtest': ['Try on past conversations', '在过往对话上回测'],
  'check.pastMatches': ['Matches in past conversations', '过往对话中的命中'],
  'reminder.heeded': ['Reminded, and heeded: {text}', '已提醒并被听从：{text}'],
  'reminder.overridden': ['Reminded, but went ahead: {text}', '已提醒但仍照做：{text}'],
  'reminder.gone': ['a directive that has since been removed', '一条现已删除的指令'],
} satisfies Catalogue
