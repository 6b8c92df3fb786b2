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
  'import.not-an-item': ['prose or a table', '正文或表格'],
  'import.lead-in': ['leads the items below', '引出下面的条目'],
  'import.step': ['one step of a procedure', '流程中的一步'],
  'import.fragment': ['a name, not a rule', '只是名称，不是规则'],
  'import.heading': ['a title or heading', '标题'],
  'import.unclear': ['unclear if the lead-in above applies', '不确定上方的引导语是否适用'],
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
    'The block in {path} is out of date. Export it again, with --sync to keep it current.',
    '{path} 中的区块已过时。请重新导出，加 --sync 可保持同步。',
  ],
  'error.long-document': [
    'The document has {detail} characters, and the model reads 32,000 at a time. Give it in parts.',
    '文档有 {detail} 个字符，模型一次最多读 32,000 个。请分段提供。',
  ],
} satisfies Catalogue
