import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const SETTINGS_PAGE = {
  'settings.about': [
    'Remembers what you teach, so that you need not say the same thing twice.',
    '记住你教过的内容，同样的话不必再说第二遍。',
  ],
  'card.overview.about': [
    'What Tacit is doing, and how your turns are going',
    'Tacit 的状态和各轮对话的走势',
  ],
  'card.guidance': ['Agent guidance', '智能体引导'],
  'card.guidance.about': ['The directives that new conversations get', '新对话会带上的指令'],
  'card.weekly': ['Weekly review', '每周回顾'],
  'card.weekly.about': ['This week against the last', '本周与上周的对比'],
  'card.learning': ['Learning', '学习'],
  'card.learning.about': ['When turns are analyzed, and the patterns found', '何时分析，以及发现的模式'],
  'card.improve': ['Improve & feedback', '优化与反馈'],
  'card.improve.about': ['Rewrites of your drafts, and what you thought of them', '草稿的改写和你的评价'],
  'card.usage.about': ['What Tacit’s own calls cost', 'Tacit 自身调用的花费'],
  'card.pricing': ['Pricing', '价格'],
  'card.pricing.about': ['The rates behind those figures', '计算花费所用的单价'],
  'card.history': ['Analysis history', '分析历史'],
  'card.history.about': ['Reports from all conversations', '所有对话的报告'],
  'card.privacy': ['Data & privacy', '数据与隐私'],
  'card.privacy.about': [
    'Spending limits, and what is kept, sent and deleted',
    '花费上限，以及数据的保存、发送与删除',
  ],

  'range.count': [
    'Not saved. Enter a whole number from {min} to {max}.',
    '未保存。请输入 {min} 到 {max} 的整数。',
  ],
  'range.amount': [
    'Not saved. Enter a number from {min} to {max}.',
    '未保存。请输入 {min} 到 {max} 的数字。',
  ],
  'model.session': ['The conversation’s own', '对话自己的模型'],
  'hint.listen': [
    'Sends your own words to the conversation’s model, with secrets masked and without pasted blocks.',
    '把你自己写的话发送给该对话所用的模型；密钥会被遮盖，粘贴的内容不会发送。',
  ],
  'hint.maxSteeringChars': [
    'Sent with every request. A directive that does not fit stays in the list, marked “left out”.',
    '随每次请求发送。放不下的指令仍留在列表中，并会标明未能放入。',
  ],
  'hint.paused': ['No turn is recorded and no automatic call is made.', '不记录轮次，也不自动调用模型。'],
  'hint.autoDailyBudget': ['The last third is kept for corrections.', '最后三分之一留给纠正。'],
  'hint.enrichPrompts': [
    'A separate, labelled message. It can delay a turn by 5 s.',
    '以带标注的单独消息发送，最多使一轮延迟 5 秒。',
  ],
  'hint.tagCalls': [
    'For cost plugins. Your provider sees the id, and from harness 0.1.7 may be sent the whole conversation log with it.',
    '供计费插件使用。服务商会看到该 ID；从 harness 0.1.7 起，还可能随之收到整份对话记录。',
  ],
  'hint.costHistoryDays': [
    'Older runs are deleted; their totals stay.',
    '更早的运行记录会被删除，合计仍保留。',
  ],

  'overview.learning': ['Learning', '正在学习'],
  'overview.lastTurn': ['last turn {time}', '最近一轮 {time}'],
  'overview.queued': ['{n} queued', '{n} 项排队中'],
  'overview.failing': ['{n} to be tried again', '{n} 项等待重试'],
  'overview.directives': ['Directives in use', '使用中的指令'],
  'overview.analyses': ['Turns analyzed', '已分析的轮次'],
  'overview.problems': ['Lately: {count} in Tacit’s own work', 'Tacit 最近遇到 {count}'],
  'trend.caveat': [
    'Each point is {n} turns. Your tasks change too, so a trend does not show a cause.',
    '每个点代表 {n} 轮。你的任务也在变化，因此趋势不能说明原因。',
  ],
  bootstrap: ['Learn from my last {n} turns', '从最近 {n} 轮中学习'],
  'bootstrap.nothing': ['No past turn is waiting for an analysis.', '没有待分析的历史轮次。'],
  'bootstrap.measured': [
    '{count} to analyze: about {usd}, going by your past analyses.',
    '待分析 {count}，按以往的分析估计约 {usd}。',
  ],
  'bootstrap.doc': [
    '{count} to analyze: about {usd}, going by a typical analysis.',
    '待分析 {count}，按典型的分析估计约 {usd}。',
  ],

  'weekly.span': ['This week is {from} to {to} ({zone}).', '本周指 {from}至 {to}（{zone}）。'],

  'learning.more': ['Distillation, trials and calls', '提炼、试用与调用'],
  patterns: ['Patterns', '模式'],
  'patterns.kind': ['Kind of problem', '问题类型'],
  'patterns.seen': ['Seen', '出现'],
  'patterns.applied': ['Applied', '应用'],
  'patterns.trust': ['Trust', '信任度'],
  'patterns.withdrawn': ['not used by Improve', '优化时不再使用'],
  'patterns.about': [
    'Trust rises when a rewrite that used the pattern is liked or its turn goes well, and falls otherwise.',
    '用到该模式的改写获得好评或随后一轮顺利时，信任度上升，否则下降。',
  ],
  'patterns.empty': [
    'None yet. They add up from the problems in reports.',
    '暂无。模式由报告中的问题累积而成。',
  ],
  styleRules: ['Style rules', '风格规则'],
  'styleRules.empty': [
    'None yet. They are distilled from every three reasons that you give against a rewrite.',
    '暂无。你每给出三条改写不好的原因，就会提炼一次。',
  ],
  verdicts: ['Recent verdicts', '最近的评价'],
  'verdicts.empty': ['None yet. You can rate a rewrite after applying it.', '暂无。应用改写后即可评价。'],
  'history.empty': [
    'No report yet. Analyze a turn in a conversation’s Tacit tab.',
    '还没有报告。可在对话的 Tacit 标签页中分析一轮。',
  ],
  'history.more': ['Show more', '显示更多'],

  'privacy.limits': ['Limits and retention', '上限与保留期'],
  'privacy.what': ['What is stored and sent', '保存和发送的内容'],
  'privacy.stored': ['Stored', '保存'],
  'privacy.stored.about': [
    'On this machine, under storages/tacit in the harness’s home: reports with excerpts of your prompts, messages that wait for listening, quotes, your notes, directives with their history, patterns, verdicts, and a journal and a ledger that hold no text.',
    '存放在本机 harness 主目录的 storages/tacit 下：含提示词摘录的报告、待倾听的消息、原话、你的备注、指令及其历史、模式、评价，以及不含文本的日志和账目。',
  ],
  'privacy.sent': ['Sent', '发送'],
  'privacy.sent.about': [
    'To the provider set in your harness: every message that you type, unless listening is off; clipped prompts, answers, tool calls and corrections, drafts to improve, folder names, and what Tacit has learned. Secrets of known shapes are masked first.',
    '发给 harness 中设置的服务商：你输入的每条消息（除非已关闭倾听），截短的提示词、回答、工具调用和纠正，待优化的草稿，文件夹名称，以及 Tacit 学到的内容。已知格式的密钥会先被遮盖。',
  ],
  'privacy.never': ['Never', '从不'],
  'privacy.never.about': [
    'Tacit sends no tool results and no telemetry, and does not read your API key.',
    'Tacit 不发送工具结果和遥测数据，也不读取你的 API 密钥。',
  ],
  'privacy.sizes': ['How much of a turn is read', '每轮读取多少内容'],
  'privacy.delete': ['Delete', '删除'],
  'excluded.about': [
    'Their turns are never journalled, analyzed or sent. The harness still caches short excerpts for the tab.',
    '其中的轮次不会被记录、分析或发送。harness 仍会为标签页缓存简短的摘录。',
  ],
  'excluded.path': ['Full path of a folder', '文件夹的完整路径'],
  'excluded.add': ['Exclude', '排除'],
  'excluded.remove': ['Stop excluding {path}', '不再排除 {path}'],
  'folder.newPath': ['Where is {path} now?', '{path} 现在在哪里？'],
  'folder.move': ['Move its entries', '移动其条目'],
  clearReports: ['Clear reports', '清除报告'],
  'clearReports.row': ['The reports of all conversations', '所有对话的报告'],
  'clearReports.question': ['Clear all reports?', '清除所有报告？'],
  'clearReports.about': [
    'They are deleted for good. Directives and patterns stay, but a directive can no longer show why it was learned.',
    '报告将被永久删除。指令和模式会保留，但指令将无法再显示由来。',
  ],
  'clearReports.done': ['Deleted {count}.', '已删除 {count}。'],
  clearUsage: ['Clear usage', '清除用量'],
  'clearUsage.row': ['Every run and total in the ledger', '账目中的所有运行记录与合计'],
  'clearUsage.question': ['Clear all usage?', '清除所有用量？'],
  'clearUsage.about': [
    'Every run and total is deleted for good. Warnings and hard limits then count from zero, today’s too.',
    '所有运行记录与合计将被永久删除。提醒和硬上限（包括今天的）将从零开始计算。',
  ],
  'clearUsage.done': ['Usage is cleared.', '用量已清除。'],
  'forget.row': ['One workspace’s turns', '一个工作区的轮次'],
  'forget.workspace': ['Forget', '忘记'],
  'forget.workspaceQuestion': ['Forget this workspace?', '忘记此工作区？'],
} satisfies Catalogue
