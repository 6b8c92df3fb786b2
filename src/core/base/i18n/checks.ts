import type { Catalogue } from './translate.ts'

export const CHECK_WORDS = {
  check: ['Check', '检查'],
  'check.state': ['Its state', '检查状态'],
  'check.counted': ['Its counts', '检查计数'],
  'check.state.watching': ['check: watching', '检查：观察中'],
  'check.state.armed': ['check: armed', '检查：拦截中'],
  'check.state.suspended': ['check: suspended', '检查：已挂起'],
  'check.stops': ['stops: {what}', '拦截：{what}'],
  'check.counts': ['{broken}; {reminders}, {heeded} heeded.', '{broken}；{reminders}，{heeded} 次被听从。'],
  'check.watches': ['watches for: {what}', '观察：{what}'],
  'check.paths': ['changing {files}', '改动 {files}'],
  'check.existing': ['changing existing files that match {files}', '改动匹配 {files} 的已有文件'],
  'check.read': ['reading {files}', '读取 {files}'],
  'check.with': ['{what}, if it has {pattern}', '{what}（含有 {pattern} 时）'],
  'check.unless': ['{what}, unless it has {pattern}', '{what}（含有 {pattern} 时除外）'],
  'check.onBranch': ['{what}, on the branch {branch}', '在 {branch} 分支上：{what}'],
  'check.kind.read': ['Read', '读取'],
  'check.field.read': [
    'Files that must not be read, one glob on each line',
    '不得读取的文件，每行一个通配路径',
  ],
  'check.field.with': [
    'Only if its arguments match (a regular expression; optional)',
    '仅当参数匹配（正则表达式，可选）',
  ],
  'check.field.unless': ['Not if they match (optional)', '参数匹配时除外（可选）'],
  'check.field.existing': ['Only files that are already there', '仅限已有的文件'],
  'check.field.branch': ['Only on this git branch (optional)', '仅在此 git 分支上（可选）'],
  'check.field.judge': [
    'Have the model judge each finished turn instead (one call a turn)',
    '改由模型评判每个完成的轮次（每轮一次调用）',
  ],
  'check.judge': ["a turn that breaks it, by the model's judgement", '据模型判断违反它的轮次'],
  'check.or': [' or ', ' 或 '],
  'check.text': ['adding /{text}/ to {files}', '向 {files} 添加 /{text}/'],
  'check.finish': ['finishing without {run} after changing {files}', '改动 {files} 后未运行 {run} 就结束'],
  'check.anyFile': ['any file', '任意文件'],
  'check.except': ['{files} (except {exceptions})', '{files}（{exceptions} 除外）'],
  'check.proposed': ['The model proposed it.', '它由模型提出。'],
  'check.reason.waiting': [
    'Watching: matches are only counted. It arms itself if you have to say the rule again.',
    '观察中：命中时只计数。如果你不得不再说一遍这条规则，它会自动开始拦截。',
  ],
  'check.reason.repeated': [
    'Armed, because you had to say the rule again.',
    '拦截中，因为你不得不再说一遍这条规则。',
  ],
  'check.reason.taught': ['Armed, because you taught this rule.', '拦截中，因为这条规则是你教的。'],
  'check.reason.always': ['Armed, because armChecks is "always".', '拦截中，因为 armChecks 为 always。'],
  'check.reason.never': ['Watching, because armChecks is "never".', '观察中，因为 armChecks 为 never。'],
  'check.reason.armed': ['Armed, as you chose.', '拦截中，这是你的选择。'],
  'check.reason.watching': [
    'Watching, as you chose: matches are only counted.',
    '观察中，这是你的选择：命中时只计数。',
  ],
  'check.reason.overridden': [
    'Back to watching, because the agent went ahead after three reminders in a row.',
    '已恢复为观察，因为智能体连续三次在提醒后仍然照做。',
  ],
  'check.reason.reworded': [
    'Suspended, because the directive was reworded. If the check still fits, arm it or set it to watch.',
    '已挂起，因为指令的措辞变了。如果检查仍然适用，请将它设为拦截或观察。',
  ],
  'check.noTurns': ['No turn has been counted yet', '还没有可统计的轮次'],
  'check.onlySince': [
    'Broken in {broken} of {turns} that held the directive',
    '带有此指令的 {turns}中有 {broken} 轮违反',
  ],
  'check.onlyBefore': [
    'Broken in {broken} of {turns} before; no turn since',
    '此前 {turns}中有 {broken} 轮违反，此后还没有轮次',
  ],
  'check.beforeAndSince': [
    'Broken in {broken} of {turns} before, and in {brokenSince} of {turnsSince} since',
    '此前 {turns}中有 {broken} 轮违反，此后 {turnsSince} 轮中有 {brokenSince} 轮',
  ],
  'check.corrected': ['You corrected it in {turns}.', '你在 {turns}中纠正过它。'],
  'check.sentence': ['{broken}.', '{broken}。'],
  'check.heeded': ['{reminders}, {heeded} heeded', '{reminders}，{heeded} 次被听从'],
  'count.reminder': ['{n} reminder|reminders', '{n} 次提醒'],
  'check.try.none': ['No match: this goes through.', '未命中：会直接放行。'],
  'check.try.command': ['Match: it runs {what}', '命中：它会运行 {what}'],
  'check.try.path': ['Match: it changes {what}', '命中：它会改动 {what}'],
  'check.try.read': ['Match: it reads {what}', '命中：它会读取 {what}'],
  'check.try.text': ['Match: it adds the text, in {what}', '命中：它会添加该文本，位于 {what}'],
  'check.try.finish': [
    'Match: after this, {what} must run before the turn ends.',
    '命中：此后必须在本轮结束前运行 {what}。',
  ],
  'check.testStopped': [
    'Its hold-back test counted the old check, so it was stopped.',
    '其对照测试统计的是原来的检查，因此已停止。',
  ],
  'check.saved': ['Check saved', '检查已保存'],
  'check.cleared': ['Check removed', '检查已删除'],
  'check.remove': ['Remove check', '删除检查'],
  'test.byCheck': [
    "The mistakes are its check's matches, so no correction is needed.",
    '错误按检查的命中计数，因此无需你纠正。',
  ],
  'run.check-proposal': ['check proposals', '检查提议'],
  'setting.armChecks': ['Let checks turn calls back', '让检查拦下调用'],
  'choice.armChecks.taught': ['For rules that I taught or repeated', '我教过或重复过的规则'],
  'choice.armChecks.repeat': ['Once I repeat the rule', '我重复规则之后'],
  'choice.armChecks.always': ['Always', '总是'],
  'choice.armChecks.never': ['Only if I arm one', '仅当我手动开启'],
  'history.why.check-set': ['Check changed', '修改了检查'],
  'history.why.check-cleared': ['Check removed', '删除了检查'],
  'history.why.check-proposed': ['Check proposed', '提出了检查'],
  'history.why.check-armed': [
    'You had to say it again, so its check now stops the mistake',
    '你不得不再说一遍，因此它的检查开始拦截',
  ],
  'history.why.check-disarmed': [
    'Its check was overridden three times, and only watches now',
    '它的检查连续三次被无视，现在只观察',
  ],
  'history.noCheck': ['no check', '无检查'],
  'inbox.reason.check-overridden': [
    'The agent went ahead after three reminders in a row, so this check only watches now. It may match too much. Accept to arm it again.',
    '智能体连续三次在提醒后仍然照做，因此这项检查现在只观察。它的范围可能太宽。接受即可重新拦截。',
  ],
  'inbox.reason.check-reworded': [
    'This directive was reworded, so its check is suspended. Accept if the check still fits, or change it.',
    '这条指令的措辞变了，它的检查已挂起。仍然适用就接受，否则请修改它。',
  ],
  'note.check': ['comes with a check', '带有一项检查'],
  'check.armed': [
    'You had to say it again, so Tacit now stops:',
    '你不得不再说一遍，因此 Tacit 现在会拦截：',
  ],
  'check.armedUndone': ['Undone. Tacit only watches for:', '已撤销。Tacit 只观察：'],
  'weekly.caught': ['Repeats caught by checks', '被检查拦下的重犯'],

  'backtest.empty': ['The logs have no finished turn in its scope.', '日志中没有属于其范围的已完成轮次。'],
  'backtest.broken': [
    'Broken in {broken} of {turns}, in {conversations}.',
    '{conversations}的 {turns}中，有 {broken} 轮违反。',
  ],
  'backtest.parts': [
    '{before} before the directive, and {since} while it was in force.',
    '其中 {before} 轮在指令之前，{since} 轮在它生效期间。',
  ],
  'backtest.others': [
    '{others} where it was not in force, or not watched.',
    '另有 {others} 轮发生在它未生效或未被观察时。',
  ],
  'backtest.corrected': [
    'You then corrected {corrected} of those turns.',
    '其中 {corrected} 轮随后被你纠正。',
  ],
  'backtest.omitted': ['Older matches not listed: {omitted}.', '另有 {omitted} 条较早的命中未列出。'],
  'backtest.unreadable': ['Logs that could not be read: {unreadable}.', '有 {unreadable} 份日志无法读取。'],
  'backtest.match': ['Match', '命中'],
  'backtest.then': ['Then', '随后'],
  'backtest.notRun': ['did not run {run}', '未运行 {run}'],
  'backtest.turnedBack': ['turned back', '已拦下'],
  'backtest.then.corrected': ['corrected', '被纠正'],
  'backtest.then.accepted': ['not corrected', '未被纠正'],
  'backtest.then.unanswered': ['no answer', '未回复'],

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
  'error.check-command-wildcard': [
    'A command takes no wildcard: {detail}. Give its fixed words, and match the rest with --with and a pattern. For a plain *, put it in quotes.',
    '命令中不能使用通配符：{detail}。请只写固定的词，其余部分用 --with 加正则来匹配。若指 * 字符本身，请加上引号。',
  ],
  'error.check-with-alone': [
    '--with and --unless narrow a command, and no command was given.',
    '--with 和 --unless 用于限定命令，但没有给出命令。',
  ],
  'error.check-existing-alone': [
    '--existing narrows the files that must not change, and none were given.',
    '--existing 用于限定不得改动的文件，但没有给出这些文件。',
  ],
  'error.check-judge-alone': [
    'A check is either judged by the model or matched, so --judge takes no other condition.',
    '一项检查要么由模型评判，要么按条件匹配，因此 --judge 不能与其他条件同用。',
  ],
  'error.check-run': [
    'This is not a plain command: {detail}. Only && may join commands.',
    '这不是简单命令：{detail}。多条命令只能用 && 连接。',
  ],
  'error.check-glob': [
    'This glob cannot be read: {detail}. Check its [ ] and { }.',
    '无法解析此通配路径：{detail}。请检查其中的 [ ] 和 { }。',
  ],
  'error.check-glob-outside': [
    'A glob cannot go up with "..": {detail}. For files outside the workspace, give an absolute path.',
    '通配路径不能用“..”指向上级目录：{detail}。工作区之外的文件请用绝对路径。',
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
