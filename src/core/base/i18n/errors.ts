import type { Catalogue } from './translate.ts'

export const ERROR_WORDS = {
  'error.no-llm': [
    'The harness has no model for this route. Check its model settings.',
    '此线路没有可用的模型。请检查 harness 的模型设置。',
  ],
  'error.empty-response': ['The model gave no usable answer. Try again.', '模型没有给出可用的回答。请重试。'],
  'error.timeout': [
    'The call was stopped, or the model did not answer in time. Try again, or raise callTimeoutSeconds.',
    '调用已停止，或模型未及时回答。请重试，或调高 callTimeoutSeconds。',
  ],
  'error.no-api-key': [
    'The provider did not accept the API key. Set a valid one in your agent, or sign in there.',
    '服务商未接受 API 密钥。请在你的智能体中设置有效的密钥，或在那里登录。',
  ],
  'error.no-credit': [
    'The provider account is out of credit. Top it up and try again.',
    '服务商账户余额不足。请充值后重试。',
  ],
  'error.rate-limited': [
    'The provider is limiting requests. Wait a minute and try again.',
    '服务商正在限流。请稍等一分钟再试。',
  ],
  'error.call-failed': [
    'The model call failed. Try again later. ({detail})',
    '模型调用失败，请稍后重试。（{detail}）',
  ],
  'error.budget-exceeded': [
    'This call could pass your spending limit, so it was not made. Raise {setting} to go on.',
    '这次调用可能超出花费上限，因此没有发出。调高 {setting} 即可继续。',
  ],
  'error.disk-full': [
    'The disk that holds {detail} is full. Free some space; Tacit goes on by itself.',
    '{detail} 所在的磁盘已满。腾出空间后 Tacit 会自动恢复。',
  ],
  'error.store-read-only': [
    'Tacit cannot write to {detail}. Make it a folder that you can write to.',
    'Tacit 无法写入 {detail}。请确保它是可写的文件夹。',
  ],
  'error.store-busy': [
    'Another process has locked {detail} for 30 s. Resume or end it, then try again.',
    '另一个进程已锁定 {detail} 达 30 秒。请恢复或结束该进程后重试。',
  ],
  'error.damaged-database': [
    'tacit.db in {detail} is damaged. Move it away, then run tacit scan. Directives, reports and usage are safe.',
    '{detail} 中的 tacit.db 已损坏。请将它移走，再运行 tacit scan。指令、报告和用量不受影响。',
  ],
  'error.damaged-settings': [
    'The settings cannot be read ({detail}), so Tacit makes no call. Correct them to go on.',
    '无法读取设置（{detail}），Tacit 暂不发起调用。修正后即可继续。',
  ],
  'error.older-tacit': [
    'A harness was still running an older Tacit, which records nothing until that harness is restarted.',
    '有一个 harness 仍在运行旧版 Tacit；重启该 harness 之前，它不会记录任何内容。',
  ],
  'error.newer-format': [
    'A newer Tacit wrote this: {detail}. Upgrade Tacit.',
    '这是较新版本的 Tacit 写入的：{detail}。请升级 Tacit。',
  ],
  'error.bad-request': [
    'This value is not accepted: {detail}. Check it and try again.',
    '不接受这个值：{detail}。请检查后重试。',
  ],
  'error.bad-request.text': ['A directive needs 1 to 1,000 characters.', '指令需要 1 到 1000 个字符。'],
  'error.bad-request.draft': ['A draft needs 1 to 100,000 characters.', '草稿需要 1 到 100,000 个字符。'],
  'error.long-draft': [
    'This draft is too long to rewrite, so nothing was sent or spent. Improve takes {detail} characters; text inside ``` fences does not count.',
    '草稿太长，无法改写，因此没有发送任何内容，也没有花费。优化最多处理 {detail} 个字符；``` 代码块中的文本不计入。',
  ],
  'error.bad-setting': ['{detail} takes {expected}.', '{detail} 的取值应为 {expected}。'],
  'error.not-queued': ['Only a queued directive can start a trial.', '只有排队中的指令才能开始试用。'],
  'error.bad-json': [
    'The request is not a JSON object, or is over 256 KiB. Send less text.',
    '请求不是 JSON 对象，或超过了 256 KiB。请减少文本。',
  ],
  'error.bad-install': [
    'The plugin is incomplete in {detail}. Run tacit install to repair it.',
    '{detail} 中的插件不完整。请运行 tacit install 修复。',
  ],
  'error.is-folder': ['{detail} is a folder. Name a file.', '{detail} 是文件夹。请指定一个文件。'],
  'error.not-plain-file': [
    '{detail} is not a plain file. Name another.',
    '{detail} 不是普通文件。请另选一个。',
  ],
  'error.not-accessible': [
    '{detail} cannot be read or written. Check its permissions, and the space on its disk.',
    '无法读写 {detail}。请检查它的权限和磁盘空间。',
  ],
  'error.not-utf8': [
    '{detail} is not UTF-8 text. Save it as UTF-8.',
    '{detail} 不是 UTF-8 文本。请另存为 UTF-8。',
  ],
  'error.over-1mb': [
    '{detail} is over 1 MB. Give a smaller file.',
    '{detail} 超过了 1 MB。请提供更小的文件。',
  ],
  'error.many-entries': [
    'There are {detail} entries, and the limit is 2,000. Give a shorter list.',
    '共有 {detail} 条，上限为 2,000。请缩短列表。',
  ],
  'error.broken-json': [
    'It begins as JSON, but is not valid. Export it again. ({detail})',
    '内容以 JSON 开头，但格式无效。请重新导出。（{detail}）',
  ],
  'error.no-export': [
    'It is JSON or CSV, but no export. Make one with tacit directives export.',
    '内容是 JSON 或 CSV，但不是导出文件。请用 tacit directives export 生成。',
  ],
  'error.broken-markers': [
    '{detail} must have one tacit:begin line and, after it, one tacit:end line.',
    '{detail} 中必须有一行 tacit:begin，其后有一行 tacit:end。',
  ],
  'error.open-fence': [
    '{detail} has a code fence that is never closed. Close it.',
    '{detail} 中有未闭合的代码块。请将它闭合。',
  ],
  'error.unknown-workspace': [
    'There is no folder {detail}, and Tacit holds nothing of it. Give the full path.',
    '没有文件夹 {detail}，Tacit 也没有它的数据。请给出完整路径。',
  ],
  'error.forbidden': [
    'The harness refused the request ({detail}). Open the address that dsh web printed.',
    'harness 拒绝了请求（{detail}）。请打开 dsh web 输出的地址。',
  ],
  'error.internal': [
    'Something went wrong inside Tacit. Run tacit doctor for the details.',
    'Tacit 内部出错。运行 tacit doctor 查看详情。',
  ],
  'error.busy': [
    'That work is already running. Wait for it to finish.',
    '这项工作已在进行中。请等待它完成。',
  ],
  'error.no-session': ['That conversation was not found. Check its id.', '找不到该对话。请检查对话 ID。'],
  'error.not-retained': [
    'The conversation has no such finished turn of its own. Pick another.',
    '该对话中没有这个已结束的轮次。请另选一个。',
  ],
  'error.continuation': [
    'That turn only says to carry on. Pick the turn with the request.',
    '该轮只是让智能体继续。请选择提出请求的那一轮。',
  ],
  'error.already-analyzed': [
    'That turn has a report already. Analyze it again to replace the report.',
    '该轮已有报告。重新分析会替换它。',
  ],
  'error.forgotten': [
    'You had this forgotten, or typed it while Tacit was paused, so Tacit does not use it. Later turns count as usual.',
    '这些内容已按你的要求遗忘，或是在暂停期间输入的，Tacit 不会再使用。之后的轮次照常记录。',
  ],
  'error.excluded-workspace': [
    'This workspace is excluded, so nothing of it is sent. Take it out of excludedWorkspaces to go on.',
    '此工作区已被排除，不会发送其中的任何内容。将它从 excludedWorkspaces 中移除即可继续。',
  ],
  'error.paused': ['Tacit is paused. Resume it first.', 'Tacit 已暂停。请先恢复。'],
  'error.unknown-rewrite': [
    'That rewrite is no longer known. Improve the draft again.',
    '该改写已失效。请重新优化草稿。',
  ],
  'error.unknown-run': [
    'There is no such run. Check its id; it may also have expired.',
    '没有这次运行。请检查 ID；它也可能已过期。',
  ],
  'error.unknown-report': [
    'There is no report for {detail}. Analyze the turn first.',
    '{detail} 没有报告。请先分析该轮。',
  ],
  'error.unknown-directive': [
    'There is no such directive. Look at the list again.',
    '没有这条指令。请重新查看列表。',
  ],
  'error.ambiguous-id': [
    'Several ids begin that way: {detail}. Give more of the id.',
    '有多个 ID 以此开头：{detail}。请输入更完整的 ID。',
  ],
  'error.looks-secret': [
    'Not saved yet: this looks like it holds a secret (“{detail}”), and a directive goes to the model in every conversation.',
    '尚未保存：其中似乎含有密钥（“{detail}”），而指令会在每次对话中发送给模型。',
  ],
  'secret.again': ['To keep it as you typed it, submit it again.', '若要按原样保留，请再提交一次。'],
  'secret.question': ['Keep it as you typed it?', '按原样保留吗？'],
  'secret.slash': [
    'To keep it as you typed it, use /tacit remember! with the same words.',
    '若要按原样保留，请用 /tacit remember! 加上同样的内容。',
  ],
  'error.directive-policy': [
    'A directive cannot skip an approval, a permission or the sandbox. Set those in the harness.',
    '指令不能跳过审批、权限或沙箱。这些请在 harness 中设置。',
  ],
  'error.scope-full': [
    'This scope is full: it holds 100 directives of yours. Remove one to make room.',
    '此范围已满：最多可有 100 条你教的指令。请先移除一条。',
  ],
  'error.not-testable': ['This directive cannot be tested now.', '这条指令目前无法测试。'],
  'error.not-testable.not-active': [
    'Only an active directive that is switched on can be tested.',
    '只有已生效且已开启的指令才能测试。',
  ],
  'error.not-testable.not-in-steering': [
    'This directive is not in the steering. Switch steerAgent on, or make room for it.',
    '这条指令不在引导文本中。请开启 steerAgent，或为它腾出空间。',
  ],
  'error.not-testable.no-analyses': [
    'A test needs corrections to be analyzed. Switch autoAnalyze on, with a daily cap above 0.',
    '测试需要分析纠正。请开启 autoAnalyze，并将每日上限设为大于 0。',
  ],
  'error.in-agents-md': [
    'This directive also stands in {detail}, so it cannot be withheld. Take it out of that file first.',
    '这条指令也写在 {detail} 中，因此无法保留不给。请先将它从该文件中删除。',
  ],
  'error.damaged-file': [
    'A file was damaged. What could be read is in use, and its bytes are kept in {detail}.',
    '有文件已损坏。可读的部分仍在使用，原始内容保存在 {detail}。',
  ],
  'error.job-dropped': [
    'Queued work was dropped after three tries ({detail}). You can analyze the turn yourself.',
    '排队的工作在三次尝试后被放弃（{detail}）。你可以手动分析该轮。',
  ],
} satisfies Catalogue
