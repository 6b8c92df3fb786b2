import type { Catalogue } from './translate.ts'

export const CONDITION_WORDS = {
  'condition.learning': ['Learning whenever the harness runs.', 'harness 运行时即会学习。'],
  'condition.learningIn': [
    'Learning whenever the harness runs, in: {profiles}.',
    'harness 运行时即会学习，范围：{profiles}。',
  ],
  'condition.unpriced': [
    'No price is known for {model}, so it counts against the limits at $5 in and $25 out for a million tokens. Set its own in prices.',
    '{model} 没有已知价格，因此按每百万 token 输入 $5、输出 $25 计入上限。可在 prices 中设置它的实际价格。',
  ],
  'condition.bad-store': [
    'Not learning: the store cannot be used. {cause}',
    '未在学习：存储无法使用。{cause}',
  ],
  'condition.damaged-settings': [
    'Not learning: the settings cannot be read ({detail}). Correct them to go on.',
    '未在学习：无法读取设置（{detail}）。修正后即可继续。',
  ],
  'condition.paused': ['Paused: nothing is learned, and steering goes on.', '已暂停：不再学习，引导照常。'],
  'condition.auto-off.autoAnalyze': [
    'Automatic learning is off. Switch autoAnalyze on to start it.',
    '自动学习已关闭。开启 autoAnalyze 即可恢复。',
  ],
  'condition.auto-off.autoDailyBudget': [
    'Automatic learning is off. Raise autoDailyBudget above 0 to start it.',
    '自动学习已关闭。将 autoDailyBudget 调到大于 0 即可恢复。',
  ],
  'condition.absent': [
    'Not learning: the plugin is not installed in the {profile} profile.',
    '未在学习：{profile} profile 中尚未安装插件。',
  ],
  'condition.broken': [
    'Not learning: the plugin is not whole in the {profile} profile.',
    '未在学习：{profile} profile 中的插件不完整。',
  ],
  'condition.outdated': [
    'The {profile} profile still has Tacit {version}, which records nothing now that this version has opened the store. Upgrade it, then restart its harness.',
    '{profile} profile 中仍是 Tacit {version}；此版本打开存储后，它不再记录任何内容。请升级它，然后重启对应的 harness。',
  ],
  'condition.needs-restart': [
    'A harness has gone on running an older Tacit, which records nothing. Restart every harness that was started before the upgrade.',
    '有 harness 仍在运行旧版 Tacit，它不会记录任何内容。请重启所有在升级前启动的 harness。',
  ],
  'condition.migrated': [
    'The store was upgraded, and an older Tacit records nothing in it. After tacit install, restart every harness that is running.',
    '存储已升级，旧版 Tacit 无法再向其中记录。运行 tacit install 后，请重启所有正在运行的 harness。',
  ],
  'condition.disabled': [
    'Not learning: the YAML row of the {profile} profile has disabled: true. Take that out of cordis.patch.yml.',
    '未在学习：{profile} profile 的 YAML 行中有 disabled: true。请从 cordis.patch.yml 中删除。',
  ],
  'condition.at-limit.costLimitDailyUsd': [
    'Not learning: {spent} of the daily limit of {limit} is used, and the next call could cost {needed}. Raise costLimitDailyUsd, or wait until tomorrow.',
    '未在学习：每日上限 {limit} 已用 {spent}，而下一次调用最多可能花费 {needed}。请调高 costLimitDailyUsd，或等到明天。',
  ],
  'condition.at-limit.costLimitMonthlyUsd': [
    'Not learning: {spent} of the monthly limit of {limit} is used, and the next call could cost {needed}. Raise costLimitMonthlyUsd, or wait until next month.',
    '未在学习：每月上限 {limit} 已用 {spent}，而下一次调用最多可能花费 {needed}。请调高 costLimitMonthlyUsd，或等到下个月。',
  ],
  'condition.refused': [
    'Not learning: the last model call was refused. {cause}',
    '未在学习：上一次模型调用被拒绝。{cause}',
  ],
  'condition.failing': [
    'Not learning: model calls keep failing. {cause}',
    '未在学习：模型调用持续失败。{cause}',
  ],
  'condition.capped.listening': [
    'Tacit still listens for what you teach it.',
    'Tacit 仍会留意你教给它的内容。',
  ],
  'condition.capped': [
    'No more turns are analyzed today: the daily cap of {budget} is used up. Raise autoDailyBudget, or wait until tomorrow.',
    '今天不再自动分析：每日 {budget} 次的上限已用完。请调高 autoDailyBudget，或等到明天。',
  ],
  'queue.jobs': ['{n} queued', '{n} 项排队中'],
  'queue.failing': ['{n} to be tried again', '{n} 项等待重试'],
  'condition.badge.learning': ['learning', '学习中'],
  'condition.badge.bad-store': ['store fault', '存储故障'],
  'condition.badge.damaged-settings': ['bad settings', '设置有误'],
  'condition.badge.paused': ['paused', '已暂停'],
  'condition.badge.auto-off': ['manual only', '仅手动'],
  'condition.badge.absent': ['not installed', '未安装'],
  'condition.badge.outdated': ['needs upgrade', '需要升级'],
  'condition.badge.needs-restart': ['needs restart', '需要重启'],
  'condition.badge.broken': ['not whole', '安装不完整'],
  'condition.badge.disabled': ['disabled', '已禁用'],
  'condition.badge.at-limit': ['at its limit', '已达上限'],
  'condition.badge.refused': ['calls refused', '调用被拒'],
  'condition.badge.failing': ['calls failing', '调用失败'],
  'condition.badge.capped': ['cap used up', '次数已用完'],

  'condition.badge.drift': ['partly broken', '部分失效'],
  'condition.drift': [
    'Not working with harness {version} in the {profile} profile: {features}. Upgrade Tacit, or report it with the output of tacit doctor --report.',
    '在 {profile} profile 的 harness {version} 上无法工作：{features}。请升级 Tacit，或附上 tacit doctor --report 的输出反馈问题。',
  ],
  'error.harness-drift': [
    'Some features do not work with harness {detail}.',
    '部分功能无法在 harness {detail} 上工作。',
  ],
  'drift.unknown': ['(version unknown)', '（版本未知）'],
  'drift.separator': ['; ', '；'],
  'drift.turns': ['hearing corrections (no turn reaches Tacit)', '识别纠正（Tacit 收不到任何轮次）'],
  'drift.answers': ["analysis (the agent's answers are not seen)", '分析（看不到智能体的回答）'],
  'drift.steering': ['steering (the harness never asks for it)', '引导（harness 从未请求引导内容）'],
  'drift.section': ['steering (it never shows in the system prompt)', '引导（从未出现在系统提示词中）'],
  'drift.notes': [
    'listening, and notes to an open conversation (no message reaches the step hook)',
    '倾听，以及向进行中的对话附注（步骤钩子收不到消息）',
  ],
  'drift.checks': [
    'checks (a tool or end-of-turn hook is never called)',
    '检查（工具或轮次结束钩子从未被调用）',
  ],
  'drift.writes': [
    'checks of files (the agent wrote with a tool that Tacit does not know)',
    '文件检查（智能体用了 Tacit 不认识的写入工具）',
  ],
  'drift.events': [
    'thumbs-down, and this self-check (no session events arrive)',
    '点踩及本项自检（收不到会话事件）',
  ],
  'drift.model': ['model calls (no llm service)', '模型调用（没有 llm 服务）'],
  'drift.command': ['the /tacit command (no commands service)', '/tacit 命令（没有 commands 服务）'],
  'drift.pages': ['the tab and the Settings page (no routes)', '标签页和设置页（没有路由）'],
  'drift.thumbs': ['thumbs-down (no feedback service)', '点踩（没有 feedback 服务）'],

  'hooks.inInbox': ['Tacit: {line} (tacit inbox)', 'Tacit：{line}（tacit inbox）'],
  'hooks.leftOut': [
    'Tacit: rules with no room in this conversation: {count}. All are listed by: tacit steering --session {session}',
    'Tacit：有 {count} 条规则在此对话中放不下。查看全部：tacit steering --session {session}',
  ],
  'condition.learningWith': ['Learning in: {places}.', '正在学习，范围：{places}。'],
  'condition.hooks-idle': ['Not learning yet in {agents}.', '尚未在 {agents} 中学习。'],
  'condition.badge.hooks-idle': ['Not learning', '未在学习'],
  'error.hook-failed': [
    'A hook failed, and the agent went on without it: {detail}',
    '一个 hook 出错，智能体已在没有它的情况下继续：{detail}',
  ],
  'error.agent-settings': [
    "{detail} is not valid JSON, or its hooks are not in the agent's format. Nothing was changed.",
    '{detail} 不是有效的 JSON，或其中的 hooks 不符合该智能体的格式。未做任何更改。',
  ],
} satisfies Catalogue
