import type { Catalogue } from './translate.ts'

export const INSTALL_ERRORS = {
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
} satisfies Catalogue
