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
  'import.note.no-folder': [
    'its workspace is not on this machine, so it steers nothing',
    '它的工作区不在这台机器上，因此不起作用',
  ],
  'import.note.queued': ['waits in the inbox for your approval', '在收件箱中等待你批准'],
  'import.note.masked': ['a secret was masked', '已遮盖密钥'],
  'import.unverified': [
    'The model gave {count} more whose words are not in the document. They are left out.',
    '模型另给出 {count} 条，但文档中没有对应原文，已排除。',
  ],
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
  'inbox.reason.shared': [
    'Someone shared this in the repository. Keep makes it your directive, with any check shown here.',
    '有人在仓库中共享了这条规则。保留后它会成为你的指令，并带上此处列出的检查。',
  ],
  'inbox.checkRefused': [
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
} satisfies Catalogue
