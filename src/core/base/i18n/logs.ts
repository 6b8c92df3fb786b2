import type { Catalogue } from './translate.ts'

export const LOG_WORDS = {
  'agent.dsh': ['this harness', '本 harness'],
  'agent.claude-code': ['Claude Code', 'Claude Code'],
  'agent.codex': ['Codex', 'Codex'],
  'bulk.listening': ['Past messages', '历史消息'],
  'bulk.heard': ['Listened to {analyzed} of {total}', '已倾听 {analyzed}/{total} 条'],
  'past.none': [
    'No new message to listen to (files read: {files}).',
    '没有需要倾听的新消息（已读取 {files} 个文件）。',
  ],
  'past.found': [
    'Messages that you typed: {messages}, from {from} to {to} (files read: {files}).',
    '你输入过的消息：{messages} 条，从 {from} 到 {to}（已读取 {files} 个文件）。',
  ],
  'past.cost': ['Listening costs about {usd} (calls: {calls}).', '倾听约花费 {usd}（{calls} 次调用）。'],
  'past.provider': [
    '{count} will go to the provider {provider}, with secrets masked and without pasted text.',
    '其中 {count} 条将发送给提供方 {provider}，密钥已遮盖，粘贴的内容不发送。',
  ],
  'past.defaultProvider': ['that is the harness’s default', '（harness 的默认提供方）'],
  'past.limit': [
    '{setting} will stop it before the end. Raise that, or go on later.',
    '{setting} 会让它中途停止。可调高该值，或稍后继续。',
  ],
  'past.leftOut': ['Left out: {what}.', '未计入：{what}。'],
  'past.leftOut.heard': ['{count} heard before', '{count} 条已倾听过'],
  'past.leftOut.copies': ['{count} copies or repeats', '{count} 条副本或重复'],
  'past.leftOut.scripted': ['{count} sent by programs', '{count} 条由程序发送'],
  'past.leftOut.excluded': ['{count} from excluded workspaces', '{count} 条来自已排除的工作区'],
  'past.leftOut.forgotten': ['{count} forgotten or typed while paused', '{count} 条已遗忘或在暂停期间输入'],
  'past.rows': ['Unreadable rows skipped: {count}.', '跳过了 {count} 行无法读取的记录。'],
  'past.file.unknown-format': [
    'Skipped {path}: it is no log of dsh, Claude Code, Codex or SpecStory.',
    '已跳过 {path}：它不是 dsh、Claude Code、Codex 或 SpecStory 的日志。',
  ],
  'past.file.unreadable': ['Skipped {path}: it cannot be read.', '已跳过 {path}：无法读取。'],
  'past.file.not-utf8': [
    'Skipped {path}: it was saved as UTF-16. Save it as UTF-8.',
    '已跳过 {path}：它以 UTF-16 保存。请另存为 UTF-8。',
  ],
  'past.file.too-large': ['Skipped {path}: it is over 32 MB.', '已跳过 {path}：超过 32 MB。'],
  'past.moreFiles': ['Other files skipped: {count}.', '另有 {count} 个文件被跳过。'],
  'past.done': [
    'Tacit read {messages} of your messages for {usd}. So far it has found {found} that you taught, {repeated} of them more than once. Findings wait in the inbox, and steer nothing until you keep them.',
    'Tacit 花费 {usd} 读了你的 {messages} 条消息。目前共发现 {found}是你教过的，其中 {repeated} 件说过不止一次。这些发现在收件箱中等待，保留后才会生效。',
  ],
  'past.doneNone': [
    'Tacit read {messages} of your messages for {usd}, and has no new rule to suggest.',
    'Tacit 花费 {usd} 读了你的 {messages} 条消息，没有可建议的新规则。',
  ],
  'past.thing': ['1 thing', '1 件事'],
  'past.things': ['{n} things', '{n} 件事'],
  'past.keepAll': ['Keep all that were found ({count})', '保留全部发现（{count} 条）'],
  'past.kept': ['Kept: {count}.', '已保留 {count} 条。'],
  'past.notKept': ['Findings left in the inbox: {count}.', '收件箱中还剩 {count} 条发现。'],
  'error.no-history': [
    'There is no history at {detail}. Name an agent (dsh, claude-code or codex), or the path of its logs.',
    '{detail} 没有历史记录。请指定智能体（dsh、claude-code 或 codex），或给出其日志的路径。',
  ],
  'error.provider-not-agreed': [
    'Some messages would go to {detail}, which you have not agreed to. Count them again.',
    '部分消息将发送给 {detail}，而你尚未同意。请重新统计。',
  ],
} satisfies Catalogue
