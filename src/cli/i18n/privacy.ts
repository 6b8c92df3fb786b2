import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const PRIVACY = {
  'exclude.none': ['No workspace is excluded.', '没有排除任何工作区。'],
  'exclude.added': [
    'Excluded {path}. To delete what Tacit already holds of it: tacit forget --workspace {quoted}',
    '已排除 {path}。如需删除 Tacit 已保存的相关内容：tacit forget --workspace {quoted}',
  ],
  'exclude.removed': ['{path} is no longer excluded.', '已不再排除 {path}。'],
  'exclude.unchanged': ['Nothing changed. The excluded workspaces are:', '没有变化。已排除的工作区：'],
  'field.missingFolder': ['Missing folder', '缺失的文件夹'],
  'folder.howToMove': [
    'To move its entries: tacit move-workspace {quoted} NEW_PATH',
    '如需移动其条目：tacit move-workspace {quoted} 新路径',
  ],
  'confirm.forgetDirective': [
    'Delete the directive {subject} for good, with its history and quotes?',
    '永久删除指令 {subject} 及其历史和原话？',
  ],
  'forget.howToDelete': [
    'To delete one for good: tacit forget --directive ID',
    '如需永久删除其中一条：tacit forget --directive ID',
  ],
} satisfies Catalogue
