import type { Catalogue } from './translate.ts'

export const STORE_WORDS = {
  'error.last-good-used': [
    'A file was damaged, so its last good copy is in use. The damaged text is kept in {detail}.',
    '有文件已损坏，现使用它最近一份完好的副本。损坏的内容保存在 {detail}。',
  ],
  'error.damaged-profile': [
    '{detail} is damaged, so nothing was exported. Correct it, or restore a backup. tacit doctor says more.',
    '{detail} 已损坏，因此没有导出。请修正它，或从备份恢复。详情请运行 tacit doctor。',
  ],
  'error.bad-backup': ['The backup cannot be used: {detail}.', '无法使用该备份：{detail}。'],
  'error.no-store': [
    'There is nothing to back up yet: {detail} does not exist.',
    '还没有可备份的内容：{detail} 不存在。',
  ],
  'error.no-backup': [
    '{detail} is not a backup. Give a folder that tacit backup made, or a copy of the store.',
    '{detail} 不是备份。请指定 tacit backup 生成的文件夹，或存储的副本。',
  ],
  'error.backup-changed': [
    '{detail} is missing or has changed since the backup, so nothing was restored. If you changed it on purpose, delete backup.json from the backup.',
    '{detail} 已丢失或在备份后被改动，因此没有恢复任何内容。如果是有意改动，请删除备份中的 backup.json。',
  ],
  'error.backup-damaged': [
    '{detail} is damaged, so nothing was restored. Use another backup.',
    '{detail} 已损坏，因此没有恢复任何内容。请使用其他备份。',
  ],
  'error.backup-record': [
    'The record of what was forgotten is damaged, in the backup or in {detail}. A restore could bring those words back, so nothing was restored.',
    '备份中或 {detail} 中的遗忘记录已损坏。恢复可能会带回已遗忘的内容，因此没有恢复。',
  ],
  'error.backup-exists': [
    '{detail} already exists, and a backup never overwrites. Give a new folder.',
    '{detail} 已存在，备份不会覆盖任何内容。请指定新的文件夹。',
  ],
  'error.backup-in-store': [
    '{detail} is inside the store. Give a folder outside it.',
    '{detail} 位于存储之内。请指定存储之外的文件夹。',
  ],
  'error.backup-unwritable': [
    'The backup could not be written to {detail}. Give another folder.',
    '无法将备份写入 {detail}。请指定其他文件夹。',
  ],
  'condition.badge.damaged-profile': ['damaged profile', '档案损坏'],
  'condition.damaged-profile.last-good': [
    '{file} is damaged, so its last good copy is in use. Correct the file to keep your edits: Tacit’s next write replaces it.',
    '{file} 已损坏，现使用它最近一份完好的副本。如要保留你的改动，请修正该文件：Tacit 下次写入时会替换它。',
  ],
  'condition.damaged-profile.readable-part': [
    '{file} is damaged, and only what can be read is in use. Correct the file to keep the rest: Tacit’s next write replaces it.',
    '{file} 已损坏，现只使用可读的部分。如要保留其余内容，请修正该文件：Tacit 下次写入时会替换它。',
  ],
  'condition.damaged-profile.empty': [
    '{file} cannot be read, so no directive is in use. Correct the file, or run tacit restore.',
    '无法读取 {file}，因此没有指令生效。请修正该文件，或运行 tacit restore。',
  ],
} satisfies Catalogue
