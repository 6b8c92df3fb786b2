import type { Catalogue } from './translate.ts'

export const CHECK_WORDS = {
  'error.bad-check': ['This check cannot be used: {detail}', '无法使用此检查：{detail}'],
  'error.check-empty': [
    'The check looks for nothing. Give it a command, a path, a text or something to run.',
    '此检查没有任何条件。请给出命令、路径、文本或要运行的命令。',
  ],
  'error.check-too-long': [
    'A command, glob or pattern may have 200 characters, and this one has more: {detail}',
    '命令、通配路径或正则最多 200 个字符，这一项超出了：{detail}',
  ],
  'error.check-too-many': [
    'A check takes up to 20 commands or globs of a kind, not {detail}.',
    '一项检查中同类的命令或通配路径最多 20 个，现有 {detail} 个。',
  ],
  'error.check-command': [
    'This is not one program with its arguments: {detail}. Give each command by itself, with no pipe, redirection or variable.',
    '这不是“一个程序加参数”：{detail}。请逐条给出命令，不要带管道、重定向或变量。',
  ],
  'error.check-run': [
    'This is not a plain command: {detail}. Only && may join commands.',
    '这不是简单命令：{detail}。多条命令只能用 && 连接。',
  ],
  'error.check-glob': [
    'This glob cannot be read: {detail}. Check its [ ] and { }.',
    '无法解析此通配路径：{detail}。请检查其中的 [ ] 和 { }。',
  ],
  'error.check-glob-wildcards': [
    'This glob has too many wildcards: {detail}. It may have three each of **, { } and * in one name.',
    '此通配路径的通配符过多：{detail}。**、{ } 以及单个名称中的 * 各最多三个。',
  ],
  'error.check-only-exceptions': [
    'A glob with ! is an exception, and needs another glob beside it: {detail}',
    '以 ! 开头的通配路径表示例外，还需要另一个通配路径：{detail}',
  ],
  'error.check-pattern': [
    'This pattern cannot be read: {detail}. It is a regular expression (RE2), with no lookaround or back-reference.',
    '无法解析此正则：{detail}。它使用 RE2 语法，不支持环视和反向引用。',
  ],
  'error.check-pattern-size': [
    'This pattern is too large: {detail}. Use smaller counts in its { }.',
    '此正则过大：{detail}。请减小 { } 中的重复次数。',
  ],
  'error.check-pattern-empty': [
    'This pattern matches an empty text, and so every change: {detail}',
    '此正则能匹配空文本，因而会匹配所有改动：{detail}',
  ],
  'error.check-in-alone': [
    'The files to look in were given without a text to look for.',
    '给出了要查找的文件，但没有给出要查找的文本。',
  ],
  'error.check-half-finish': [
    'Give both: the files whose change counts, and the command to run after it.',
    '两项都要给出：哪些文件的改动算数，以及之后要运行的命令。',
  ],
  'error.check-secret': [
    'A check is stored and exported as it is, so it may not hold a secret: {detail}',
    '检查会原样保存和导出，因此不能包含密钥：{detail}',
  ],
  'error.check-none': [
    'Directive {detail} has no check. Give it one first.',
    '指令 {detail} 还没有检查。请先添加。',
  ],
} satisfies Catalogue
