import type { Catalogue } from './translate.ts'

/** Installing, backing up and restoring, and a damaged profile. */
export const UPKEEP_WORDS = {
  'error.no-harness': [
    'The DeepSeek Harness was not found on PATH, in its profiles, in the desktop app or in the npx cache. Run npx @deepseek-ai/dsh web once, or name its command with tacit install --dsh <path>.',
    '在 PATH、profile、桌面应用和 npx 缓存中都没有找到 DeepSeek Harness。请先运行一次 npx @deepseek-ai/dsh web，或用 tacit install --dsh <path> 指定其命令。',
  ],
  'error.bad-dsh': [
    '{detail} does not run as the harness. Give the path of dsh or dsh.cmd with tacit install --dsh <path>, or in TACIT_DSH if that is set.',
    '{detail} 无法作为 harness 运行。请用 tacit install --dsh <path> 给出 dsh 或 dsh.cmd 的路径；若设置了 TACIT_DSH，请修改它。',
  ],
  'error.install-failed': ['The profile could not be changed: {detail}', '无法修改 profile：{detail}'],
  'error.plugin-command': ['dsh plugin failed: {detail}', 'dsh plugin 执行失败：{detail}'],
  'error.no-pnpm': [
    'The harness manages plugins with pnpm, which is not on PATH. Run npm install --global pnpm, then try again.',
    'harness 用 pnpm 管理插件，但 PATH 中没有 pnpm。请运行 npm install --global pnpm 后重试。',
  ],
  'error.not-built': [
    'The package in {detail} lacks some of its files. In a clone, run npm run build; otherwise install Tacit again.',
    '{detail} 中的软件包缺少文件。若是克隆的仓库，请运行 npm run build；否则请重新安装 Tacit。',
  ],
  'error.desktop-unlaunched': [
    'The desktop app has not made its profile yet. Open the app once, quit it fully, then try again.',
    '桌面应用尚未创建其 profile。请先打开一次应用，完全退出后重试。',
  ],
  'error.desktop-command': [
    "Only the desktop app's own dsh can change this profile, and it was not found. Pass --dsh with the path of runtime/cli/bin/dsh (dsh.cmd on Windows) in the app's resources folder.",
    '只有桌面应用自带的 dsh 能修改此 profile，但没有找到它。请用 --dsh 给出应用 resources 目录下 runtime/cli/bin/dsh（Windows 上为 dsh.cmd）的路径。',
  ],
  'error.failed-check': [
    'The plugin was added but failed its check ({detail}), so it was removed again.',
    '插件已添加但未通过检查（{detail}），因此已被移除。',
  ],
  'error.still-registered': [
    'The package is gone, but {detail} still lists dsh-tacit under dsh.profile.bundles. Delete that entry.',
    '软件包已移除，但 {detail} 的 dsh.profile.bundles 中仍有 dsh-tacit。请删除该项。',
  ],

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
    '{file} is damaged, so its last good copy (.last-good, beside it) is in use. Correct the file to keep your edits: Tacit’s next write replaces it.',
    '{file} 已损坏，现使用它最近一份完好的副本（旁边的 .last-good）。如要保留你的改动，请修正该文件：Tacit 下次写入时会替换它。',
  ],
  'condition.damaged-profile.readable-part': [
    '{file} is damaged. What can be read is in use, and a copy is kept beside it. Correct the file to keep the rest: Tacit’s next write replaces it.',
    '{file} 已损坏。可读的部分仍在使用，旁边保留了副本。如要保留其余内容，请修正该文件：Tacit 下次写入时会替换它。',
  ],
  'condition.damaged-profile.empty': [
    '{file} cannot be read, so no directive is in use. Correct the file, or run tacit restore.',
    '无法读取 {file}，因此没有指令生效。请修正该文件，或运行 tacit restore。',
  ],
} satisfies Catalogue
