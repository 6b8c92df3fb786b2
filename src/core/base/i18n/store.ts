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
