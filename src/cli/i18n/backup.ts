import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const BACKUP = {
  'backup.done': [
    'Backed up (files: {files}). It holds excerpts of your conversations, which tacit forget does not erase from it:',
    '已备份（{files} 个文件）。其中含有你的对话摘录，tacit forget 不会从备份中删除它们：',
  ],
  'restore.confirm': [
    'Replace the directives, reports, journal and settings with those in {path}?',
    '用 {path} 中的内容替换指令、报告、日志和设置吗？',
  ],
  'restore.done': [
    'Restored (directives: {directives}, reports: {reports}). What you forgot stays forgotten, and what was spent stays counted.',
    '已恢复（{directives} 条指令，{reports} 份报告）。已遗忘的内容不会恢复，已花费的金额仍然计入。',
  ],
  'restore.kept': [
    'These settings are safer than the backup’s, so they were kept:',
    '以下设置比备份中的更保守，因此予以保留：',
  ],
  'restore.paused': [
    'The settings that were replaced could not be read, so Tacit is paused. Check the exclusions and limits with tacit config, then run tacit resume.',
    '被替换的设置无法读取，因此 Tacit 已暂停。请用 tacit config 检查排除项和限额，然后运行 tacit resume。',
  ],
  'restore.replaced': [
    'To undo this, restore the copy below. Delete it when you no longer need it, since tacit forget does not erase from it:',
    '如需撤销，请恢复下面这份副本。不再需要时请删除它，tacit forget 不会从中删除内容：',
  ],
} satisfies Catalogue
