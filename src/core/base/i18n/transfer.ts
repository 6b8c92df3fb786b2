import type { Catalogue } from './translate.ts'

export const TRANSFER_WORDS = {
  'run.directive-import': ['reading a document', '阅读文档'],
  'import.added': ['added', '新增'],
  'import.toAdd': ['will be added', '将新增'],
  'import.unticked': ['left out by you', '已被你排除'],
  'import.duplicate': ['duplicate', '重复'],
  'import.directive-policy': ['refused: skips a permission', '已拒绝：跳过权限'],
  'import.scope-full': ['scope is full', '范围已满'],
  'import.too-long': ['over 1,000 characters', '超过 1000 个字符'],
  'import.not-an-item': ['no list item', '不是列表条目'],
  'import.lead-in': ['leads the items below', '引出下面的条目'],
  'import.unclear': ['unclear, so only if you pick it', '含义不确定，需你选中才会添加'],
  'import.context': ['Read it with: {text}', '请结合上下文：{text}'],
  'import.has-code': ['code', '代码'],
  'note.queued': ['waits in the inbox for your approval', '在收件箱中等待你批准'],
  'note.masked': ['a secret was masked', '已遮盖密钥'],
  'import.unverified': [
    'The model gave {count} more whose words are not in the document. They are left out.',
    '模型另给出 {count} 条，但文档中没有对应原文，已排除。',
  ],
  'import.planned': ['This adds {count} and skips {skipped}.', '将添加 {count}，跳过 {skipped} 条。'],
  'import.done': ['Added {count} and skipped {skipped}.', '已添加 {count}，跳过 {skipped} 条。'],
  'export.stale': [
    'The block in {path} is out of date. Export or share again. --sync keeps it current.',
    '{path} 中的区块已过时。请重新导出，加 --sync 可保持同步。',
  ],
  'error.no-such-line': [
    'There is no entry at line {detail}. Nothing was imported.',
    '第 {detail} 行没有条目，未导入任何内容。',
  ],
  'directive.shared': ['shared', '已共享'],
  'action.share': ['Share', '共享'],
  'action.share.question': ['Share this directive?', '共享这条指令？'],
  'action.share.about': [
    'It goes into the workspace’s AGENTS.md or CLAUDE.md, with its check. Your team gets it when you commit.',
    '它会连同检查一起写入工作区的 AGENTS.md 或 CLAUDE.md。你提交后，团队即可获得。',
  ],
  'action.unshare': ['Unshare', '取消共享'],
  'action.unshare.question': ['Take this directive out of the rule file?', '将这条指令从规则文件中移除？'],
  'action.unshare.about': ['It goes on steering your own conversations.', '它仍会用于你自己的对话。'],
  'done.share': ['Shared', '已共享'],
  'done.unshare': ['No longer shared', '已取消共享'],
  'share.file': ['File: {path}', '文件：{path}'],
  'inbox.reason.unshared': [
    'You kept this from the repository, and its line has gone from there. Accept to remove it, or dismiss to keep it as your own.',
    '这条规则是你从仓库中保留的，现在仓库里已没有这一行。接受即移除它，忽略则作为你自己的指令保留。',
  ],
  'inbox.reason.shared': [
    'Someone shared this in the repository. Keep makes it your directive, with any check shown here.',
    '有人在仓库中共享了这条规则。保留后它会成为你的指令，并带上此处列出的检查。',
  ],
  'note.check-refused': [
    'Its check is left out: it is invalid, or runs a command that the rule does not name.',
    '它的检查已被排除：检查无效，或会运行规则中未写明的命令。',
  ],
  'error.share-global': [
    '{detail} is global, and so personal. To share it in this repository, add --with-global.',
    '{detail} 是全局指令，属于你个人。要在此仓库中共享，请加上 --with-global。',
  ],
  'error.share-limited': [
    '{detail} holds only for a time or on a branch, but a line in a rule file holds always.',
    '{detail} 只在一段时间内或某个分支上有效，而规则文件中的内容始终有效。',
  ],
  'error.share-inactive': [
    '{detail} cannot be shared: it is not active, is switched off or is under test.',
    '{detail} 无法共享：它尚未生效、已关闭或正在测试。',
  ],
  'error.not-shared': [
    'No rule file has a line that Tacit wrote for {detail}. It leaves other people’s lines to you.',
    '没有规则文件含有 Tacit 为 {detail} 写入的行。别人写的行需由你自行修改。',
  ],
  'error.merge-conflict': [
    'The block in {detail} has a merge conflict. Resolve it first.',
    '{detail} 的区块中有合并冲突，请先解决。',
  ],
  'error.bad-checks': [
    '{detail} must be plain JSON with a list of checks, and no comments. Correct it first.',
    '{detail} 必须是含有检查列表、不带注释的 JSON，请先修正。',
  ],
  'error.long-document': [
    'The document has {detail} characters, and the model reads 32,000 at a time. Give it in parts.',
    '文档有 {detail} 个字符，模型一次最多读 32,000 个。请分段提供。',
  ],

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
    'Skipped {path}: its format is unknown. It is no log of dsh, Claude Code, Codex or SpecStory, or needs a newer Tacit.',
    '已跳过 {path}：格式未知。它不是 dsh、Claude Code、Codex 或 SpecStory 的日志，或需要更新版本的 Tacit。',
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
  'count.thing': ['{n} thing|things', '{n} 件事'],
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
