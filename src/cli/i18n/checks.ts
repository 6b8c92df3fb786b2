import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const CHECKS = {
  'option.command': ['a command that must not run; repeatable', '不得运行的命令，可重复'],
  'option.path': ['files that must not change; repeatable', '不得改动的文件，可重复'],
  'option.text': ['text that must not be added, as a regular expression', '不得添加的文本（正则表达式）'],
  'option.in': ['the files in which --text counts; repeatable', '--text 适用的文件，可重复'],
  'option.after': ['files whose change calls for --run; repeatable', '改动后需要 --run 的文件，可重复'],
  'option.run': ['the command to run before the turn ends', '本轮结束前必须运行的命令'],
  'option.arm': ['turn a matching call back, with a reminder', '拦下命中的调用并提醒'],
  'option.watch': ['only count matches', '命中时只计数'],
  'option.auto': ['let the setting armChecks decide', '由 armChecks 设置决定'],
  'option.clear': ['remove the check', '删除检查'],
  'option.try': ['say whether a command would match; it is not run', '判断一条命令是否命中，不会运行它'],
  'option.backtest': ['list its matches in past conversations', '列出它在过往对话中的命中'],
  'check.saved': ['Saved the check.', '检查已保存。'],
  'check.cleared': ['Removed the check.', '检查已删除。'],
  'check.undo': ['To take it back: tacit undo {id}', '如需撤销：tacit undo {id}'],
  'check.howTo': [
    "It has no check. To add one: tacit directives check {id} --command 'npm install' (or --path, --text, --after with --run).",
    "它还没有检查。添加方法：tacit directives check {id} --command 'npm install'（或 --path、--text、--after 加 --run）。",
  ],
  'check.once': ['one value; it cannot be repeated', '一个值，不能重复给出'],
  'key.check': ['check', '检查'],
  'key.tryCheck': ['try a command', '试命令'],
  'tui.check': [
    "Check, such as --command 'npm install' --arm (or --path, --text, --after with --run; empty removes it)",
    "检查，例如 --command 'npm install' --arm（或 --path、--text、--after 加 --run；留空则删除）",
  ],
  'tui.checkQuotes': ['Put each value in quotes, and close them.', '请给每个值加上成对的引号。'],
  'tui.tryCheck': ['A command to try (it is not run)', '要试的命令（不会运行）'],
  'backtest.reading': ['Replaying logs', '正在回放日志'],
} satisfies Catalogue
