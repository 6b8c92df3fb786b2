import type { Catalogue } from './translate.ts'

/** Forgetting, exclusions, missing folders, and what became of a mark. */
export const PRIVACY_WORDS = {
  'forgetting.willDelete': [
    'These directives are deleted for good, with their history and quotes:',
    '以下指令将连同历史和原话一起被永久删除：',
  ],
  'forgetting.deleted': ['Directives deleted for good:', '已永久删除的指令：'],
  'forgetting.kept': [
    'These directives were distilled from other turns too, and stay:',
    '以下指令也提炼自其他轮次，予以保留：',
  ],
  'forgetting.others': [
    'These directives stay, because you typed them, said them elsewhere too, or their origin is not known:',
    '以下指令予以保留，因为它们由你手动输入、在别处也说过，或来源不明：',
  ],
  'forgetting.workspaces': [
    'These workspaces are inside it, or are its earlier paths, and are forgotten too:',
    '以下工作区位于其中，或是它以前的路径，一并忘记：',
  ],
  'forgetting.reasons': [
    '👎 reasons and style rules that go too, being from there or of unknown origin: {count}.',
    '来自其中或来源不明的 👎 理由和风格规则一并删除：{count} 条。',
  ],
  'forgetting.files': [
    'These files have their words. The lines that Tacit wrote there are taken out:',
    '以下文件含有这些指令的内容，其中由 Tacit 写入的行将被删除：',
  ],
  'forgetting.filesLeft': [
    'These files still have their words, and your agent may read them. Edit them yourself:',
    '以下文件仍含有这些指令的内容，智能体可能会读到。请自行编辑：',
  ],
  'forgetting.backups': [
    'Your backups are not changed, and may still hold it:',
    '你的备份不会被改动，其中可能仍有这些内容：',
  ],
  'forgetting.logs': [
    'The agents’ own logs and caches, git history, and exports other than rule files are not changed.',
    '智能体自己的日志和缓存、git 历史，以及规则文件以外的导出文件，不会被改动。',
  ],
  'forgetting.through': [
    'The turns up to turn {turn} are forgotten. Tacit does not analyze, count or send them. Later turns count as usual.',
    '第 {turn} 轮及之前的轮次已被忘记。Tacit 不会分析、统计或发送它们。之后的轮次照常记录。',
  ],
  'forgetting.badge': ['forgotten', '已忘记'],
  'forgetting.about': [
    'Tacit deletes its reports, journal rows, quotes, notes and queued work for good, with the directives that came only from there. Usage, backups and the harness’s own logs stay.',
    'Tacit 会永久删除相关的报告、日志记录、原话、备注和排队的工作，以及仅来自其中的指令。用量、备份和 harness 自己的日志会保留。',
  ],

  'clearReports.question': ['Clear all reports?', '清除所有报告？'],
  'clearReports.about': [
    'The reports are deleted for good. Directives, patterns and your marks with their reasons stay, but a directive can no longer show why it was learned.',
    '报告将被永久删除。指令、模式以及你的标记和理由会保留，但指令将无法再显示由来。',
  ],
  'clearReports.done': ['Deleted {count}.', '已删除 {count}。'],
  'clearUsage.question': ['Clear all usage?', '清除所有用量？'],
  'clearUsage.about': [
    'Every run and total is deleted for good. Warnings and hard limits then count from zero, today’s too.',
    '所有运行记录与合计将被永久删除。提醒和硬上限（包括今天的）将从零开始计算。',
  ],
  'clearUsage.done': ['Usage is cleared.', '用量已清除。'],

  'slash.rememberedHere': [
    'Remembered, only for this excluded workspace: {text}',
    '已记住，仅适用于这个被排除的工作区：{text}',
  ],

  'marking.running': [
    'Turn {turn} is still running. It is marked as corrected, and counts when it ends.',
    '第 {turn} 轮仍在进行。已标记为被纠正，结束后计入。',
  ],
  'marking.reason': ['Your reason', '你的理由'],
  'noReport.off': [
    'No report: automatic analysis was off (autoAnalyze).',
    '没有报告：当时自动分析已关闭（autoAnalyze）。',
  ],
  'noReport.capped': [
    'No report: that day’s automatic analyses were used up (autoDailyBudget).',
    '没有报告：当天的自动分析次数已用完（autoDailyBudget）。',
  ],
  'noReport.failed': ['No report: its analysis failed ({code}).', '没有报告：分析失败（{code}）。'],
  'noReport.none': [
    'No report: it was not analyzed, or its report was deleted.',
    '没有报告：此轮未经分析，或报告已被删除。',
  ],

  'folder.excluded': [
    'It is excluded, and stays so if it was renamed. If it was mistyped or moved to another disk, the real folder is not.',
    '它已被排除，改名后依然如此。但如果路径有误或它已移到其他磁盘，实际的文件夹并未被排除。',
  ],
  'folder.directives': [
    'Directives with nothing to apply to: {count}.',
    '作用于它的 {count} 条指令没有适用之处。',
  ],
  'folder.moved': [
    'Moved to {to}. Exclusions: {exclusions}, directives: {directives}.',
    '已移至 {to}。排除项 {exclusions} 个，指令 {directives} 条。',
  ],
  'folder.keptOld': [
    'The old path stays excluded too, because earlier conversations may be logged under it.',
    '旧路径仍保持排除，因为之前的对话可能记录在该路径下。',
  ],
  'error.no-folder': ['There is no folder {detail}.', '文件夹 {detail} 不存在。'],
  'error.nothing-to-move': [
    'No exclusion, directive or conversation names {detail}.',
    '没有任何排除项、指令或对话指向 {detail}。',
  ],
} satisfies Catalogue
