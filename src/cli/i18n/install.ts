import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const INSTALL = {
  'source.setting': ['the command that you named', '你指定的命令'],
  'source.path': ['on PATH', '位于 PATH'],
  'source.profiles': ['linked from the profiles', '由 profile 链接'],
  'source.desktop': ['in the desktop app', '位于桌面应用'],
  'source.npx': ['in the npx cache', '位于 npx 缓存'],
  'setUp.found': ['Harness {version}, {source}: {file}', 'Harness {version}，{source}：{file}'],
  'setUp.web': ['dsh web, in a browser', 'dsh web，在浏览器中使用'],
  'setUp.headless': ['dsh --profile headless, in a terminal', 'dsh --profile headless，在终端中使用'],
  'setUp.desktop': ['the desktop app (quit it first)', '桌面应用（请先退出）'],
  'setUp.custom': ['a profile of your own', '你自己的 profile'],
  'setUp.install': ['Add Tacit to which profiles? [{usual}]', '把 Tacit 添加到哪些 profile？[{usual}]'],
  'setUp.uninstall': ['Remove Tacit from which profiles? [{usual}]', '从哪些 profile 移除 Tacit？[{usual}]'],
  'setUp.needed': [
    'Name the profiles, as in: tacit {command} {usual}. Or pass --yes for those.',
    '请指定 profile，例如：tacit {command} {usual}。也可以加 --yes 直接使用这些。',
  ],
  'setUp.working': ['Changing the profile {profile}', '正在修改 profile {profile}'],
  'setUp.added': ['{profile}: Tacit {version} is installed.', '{profile}：已安装 Tacit {version}。'],
  'setUp.current': [
    '{profile}: Tacit {version} was installed already.',
    '{profile}：Tacit {version} 此前已安装。',
  ],
  'setUp.removed': ['{profile}: Tacit is removed.', '{profile}：已移除 Tacit。'],
  'setUp.absent': ['{profile}: Tacit was not installed.', '{profile}：本来就没有安装 Tacit。'],
  'setUp.nowhere': ['No profile has Tacit.', '没有 profile 安装了 Tacit。'],
  'setUp.restart.web': ['Restart dsh web, and reload its page.', '请重启 dsh web 并刷新页面。'],
  'setUp.restart.headless': ['This holds from the next run.', '从下次运行起生效。'],
  'setUp.restart.desktop': [
    'Quit the desktop app fully, and open it again.',
    '请完全退出桌面应用后重新打开。',
  ],
  'setUp.restart.custom': ['Restart the harness on this profile.', '请重启使用此 profile 的 harness。'],
  'setUp.kept': [
    'What Tacit has learned is kept in {folder}. Delete that folder to remove it too.',
    'Tacit 学到的内容保留在 {folder}。如需一并清除，请删除该目录。',
  ],
} satisfies Catalogue
