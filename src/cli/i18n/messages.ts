import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const MESSAGES = {
  'misuse.command': ['There is no command "{name}".', '没有“{name}”这个命令。'],
  'misuse.option': ['There is no option {name} here.', '此处没有 {name} 选项。'],
  'misuse.missing': ['{name} is missing.', '缺少 {name}。'],
  'misuse.noValue': ['{name} needs a value.', '{name} 需要一个值。'],
  'misuse.excess': ['There are too many arguments.', '参数过多。'],
  'misuse.conflict': ['{first} cannot be used with {second}.', '{first} 不能与 {second} 同时使用。'],
  'misuse.suggest': ['Did you mean {suggestion}?', '你是指 {suggestion} 吗？'],
  'misuse.see': ['See {command} --help.', '请查看 {command} --help。'],
  'misuse.profile': [
    'There is no profile "{profile}" in {home}. Check its name.',
    '{home} 中没有名为“{profile}”的 profile。请检查名称。',
  ],
  'misuse.span': ['--since is after --until. Swap them.', '--since 晚于 --until。请对调。'],
  'misuse.scope': ['Give one workspace folder, or --global.', '请给出一个工作区目录，或使用 --global。'],
  'misuse.turn': [
    '"{given}" is not a turn number. tacit turns lists them.',
    '“{given}”不是轮次编号。可用 tacit turns 查看。',
  ],
  'misuse.forget': [
    'Give one of --session ID, --workspace DIR and --directive ID.',
    '请给出 --session ID、--workspace DIR 或 --directive ID 之一。',
  ],
  'takes.whole': ['a whole number from {min} to {max}', '{min} 到 {max} 的整数'],
  'takes.day': ['a day, such as {example}', '日期，如 {example}'],
  'takes.time': [
    'a time, such as 2026-10-12T09:30 or 2026-10-12T01:30Z',
    '时间，如 2026-10-12T09:30 或 2026-10-12T01:30Z',
  ],
  'takes.text': ['a value that is not empty', '非空的值'],
  'refused.internal': [
    'Something went wrong inside Tacit ({detail}). If tacit doctor finds no cause, please report it.',
    'Tacit 内部出错（{detail}）。如果 tacit doctor 查不出原因，请报告此问题。',
  ],
  'refused.no-session': [
    'That conversation was not found. tacit conversations lists them.',
    '找不到该对话。可用 tacit conversations 查看。',
  ],
  'refused.ambiguous-session': [
    'Several conversations begin that way: {detail}. Give more of the id.',
    '多个对话以此开头：{detail}。请给出更长的 ID。',
  ],
  'refused.already-analyzed': [
    'That turn has a report already. Add --force to replace it.',
    '该轮次已有报告。加上 --force 可替换。',
  ],
  'refused.paused': ['Tacit is paused. Run tacit resume first.', 'Tacit 已暂停。请先运行 tacit resume。'],
  'refused.unknown-directive': [
    'No directive has the id "{detail}". tacit directives lists them.',
    '没有 ID 为“{detail}”的指令。可用 tacit directives 查看。',
  ],
  'input.typing': ['Reading what you type. End with Ctrl-D.', '正在读取你的输入，按 Ctrl-D 结束。'],
  'input.tooLarge': [
    'The input is over {limit} MB. Send less at a time.',
    '输入超过 {limit} MB。请分批发送。',
  ],
  'input.noFile': ['There is no file {file}. Check the path.', '文件 {file} 不存在。请检查路径。'],
  'confirm.needed': [
    '{question} There is no terminal to ask on: add --yes to go on.',
    '{question} 没有可供询问的终端，请加上 --yes 继续。',
  ],
  'confirm.declined': ['Nothing was done.', '未执行任何操作。'],
  'confirm.usage': [
    'Delete the whole ledger? Spending limits then count from zero.',
    '删除整个账本？支出上限将从零重新计算。',
  ],
  'confirm.reports': ['Delete every report? Directives stay.', '删除所有报告？指令会保留。'],
  'confirm.directive': ['Remove "{text}"?', '移除“{text}”？'],
  'confirm.overwrite': [
    "{path} is not an export of Tacit's. Overwrite it?",
    '{path} 不是 Tacit 的导出文件。要覆盖吗？',
  ],
  'confirm.forget': [
    'Delete the reports, journal rows, quotes and queued work of {subject}, and the directives that were said only there?',
    '删除 {subject} 的报告、轮次记录、原话、排队任务，以及仅在其中说过的指令？',
  ],
  'confirm.spend': ['Go on?', '继续吗？'],
  'tui.noTerminal': [
    'The dashboard needs a terminal. In a pipe or a script, use tacit status.',
    '仪表盘需要终端。在管道或脚本中请使用 tacit status。',
  ],

  'usage.title': ['Usage, {from} to {to} ({zone})', '用量：{from} 至 {to}（{zone}）'],
  'usage.none': ['Tacit has made no model call yet.', 'Tacit 还没有调用过模型。'],
  'usage.noneInRange': ['No call matches. Try --range all.', '没有符合条件的调用。可试试 --range all。'],
  'usage.ofLimit': ['{spent} of the {limit} limit', '{spent}，上限 {limit}'],
  'usage.atLimit': ['The limit is reached, so no call is made.', '已达上限，不再发起调用。'],
  'usage.warn': ['Near your warning level of {limit}.', '接近你设置的提醒额度 {limit}。'],
  'usage.exceeded': ['Past your warning level of {limit}.', '已超过你设置的提醒额度 {limit}。'],
  'usage.input': ['{tokens} ({rate} cached)', '{tokens}（缓存 {rate}）'],
  'usage.output': ['{tokens} ({reasoning} reasoning)', '{tokens}（推理 {reasoning}）'],
  'usage.cleared': ['The ledger is empty, and counts from now.', '账本已清空，从现在起重新计算。'],
  'runs.none': ['No run matches. Try --range all.', '没有符合条件的运行。可试试 --range all。'],
  'runs.page': [
    'Page {page} of {pages}; runs: {total}; times in {zone}.',
    '第 {page}/{pages} 页，共 {total} 次运行，时区 {zone}。',
  ],
  'runs.more': ['Next: --page {next}.', '下一页：--page {next}。'],
  'pricing.dated': ['{name} of {asOf}, {days} days old', '{name}，{asOf}，距今 {days} 天'],
  'estimate.measured': [
    'Estimated cost: {usd}, from your last {samples} analyses.',
    '预计费用：{usd}，依据你最近的 {samples} 次分析。',
  ],
  'estimate.doc': [
    "Estimated cost: {usd}, for typical turns at today's prices.",
    '预计费用：{usd}，按典型轮次和今天的价格估算。',
  ],
  'spend.starting': ['Starting the harness', '正在启动 harness'],
  'spend.working': ['Calling the model', '正在调用模型'],
  'spend.stopping': ['Stopping', '正在停止'],
  'spend.stopped': ['Stopped. What was finished is kept.', '已停止。已完成的部分会保留。'],
  'spend.cost': [
    'Cost: {usd} (calls: {calls}, tokens: {tokens}).',
    '费用：{usd}（调用 {calls} 次，Token {tokens}）。',
  ],
  'spend.harness-failed': [
    'The harness ended without an answer ({detail}). Check that dsh --profile headless starts.',
    'harness 未给出结果就退出了（{detail}）。请确认 dsh --profile headless 能够启动。',
  ],
  'config.unknown': [
    'There is no setting "{key}". tacit config lists them.',
    '没有“{key}”这个设置。可用 tacit config 查看。',
  ],
  'config.issues': [
    'Some settings are not used as written. tacit doctor says which.',
    '部分设置未按原样生效。运行 tacit doctor 查看详情。',
  ],
  'config.dropped': ['{key} is gone from config.patch.json.', '已从 config.patch.json 中删除 {key}。'],
  'config.resumed': ['Tacit is no longer paused.', 'Tacit 已恢复。'],
} satisfies Catalogue
