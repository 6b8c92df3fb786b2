import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const UPKEEP = {
  'status.nowhere': ['in no profile of {home}', '{home} 中没有 profile 安装了插件'],
  'status.count': ['{count} {name}', '{name} {count}'],
  'status.queueEmpty': ['empty', '空'],
  'status.analyses': [
    '{today} of {budget} automatic ones today ({zone})',
    '今天自动分析 {today}/{budget} 次（{zone}）',
  ],
  'next.install': [
    'add the plugin to the harness, then restart it:\n{command}',
    '把插件添加到 harness，然后重启：\n{command}',
  ],
  'next.doctor': ['tacit doctor names the cause and the remedy.', '运行 tacit doctor 查看原因和解决办法。'],
  'next.restart': ['restart the harness.', '重启 harness。'],
  'next.resume': ['tacit resume starts learning again.', '运行 tacit resume 恢复学习。'],
  'next.limit': [
    'wait, or raise {setting} with tacit config set.',
    '等待，或用 tacit config set 提高 {setting}。',
  ],
  'next.scan': [
    'tacit scan finds the corrections in your past conversations, for free.',
    '运行 tacit scan，免费找出过去对话中的纠正。',
  ],
  'next.learn': [
    'Tacit works off the queue while your agent runs; tacit learn does it now.',
    '智能体运行时 Tacit 会处理队列；tacit learn 可立即处理。',
  ],
  'next.bootstrap': [
    'tacit bootstrap-preview shows what learning from past turns would cost.',
    '运行 tacit bootstrap-preview，查看从过去轮次学习的费用。',
  ],
  'next.review': [
    'a directive waits for you: tacit directives start-trial <id>.',
    '有指令等待你批准：tacit directives start-trial <id>。',
  ],
  'next.weekly': ['tacit weekly reviews your week.', '运行 tacit weekly 回顾本周。'],

  'doctor.node-ok': ['Node {version}', 'Node {version}'],
  'doctor.harness-ok': ['Harness {version}', 'Harness {version}'],
  'doctor.harness-untested': [
    "Harness {version}. Tacit's tests run on {tested}.",
    'Harness {version}。Tacit 的测试在 {tested} 上运行。',
  ],
  'doctor.harness-old': [
    'Harness {version} is older than {tested}. Upgrade it.',
    'Harness {version} 低于 {tested}。请升级。',
  ],
  'doctor.harness-missing': ['No model can be called from this command.', '此命令无法调用模型。'],
  'doctor.harness-database': [
    'The harness keeps conversations in SQLite, which Tacit reads only from inside the harness. scan, conversations and turns see only the older log files. Learning, and Bootstrap in Settings, see everything.',
    'harness 把对话保存在 SQLite 中，Tacit 只能在 harness 内部读取。scan、conversations 和 turns 只能看到较早的日志文件；自动学习和设置页中的初始学习不受影响。',
  ],
  'doctor.plugin-silent': [
    'There have been conversations since the plugin was installed, but it has seen none. Restart the harness, and check that the profile you use is listed above.',
    '插件安装后已有对话，但插件一个也没有看到。请重启 harness，并确认你使用的 profile 已列在上面。',
  ],
  'doctor.plugin-ok': [
    'Profile {profile} has the plugin, version {version}.',
    'Profile {profile} 已安装插件，版本 {version}。',
  ],
  'doctor.plugin-missing': [
    'No profile in {home} has the plugin. Add it:\n{command}',
    '{home} 中没有 profile 安装了插件。请添加：\n{command}',
  ],
  'doctor.plugin-other-version': [
    'Profile {profile} has version {version}, and this command is {own}. To make them the same:\n{command}',
    'Profile {profile} 的版本是 {version}，而此命令是 {own}。使其一致：\n{command}',
  ],
  'doctor.store-ok': ['Tacit can write to {folder}.', 'Tacit 可以写入 {folder}。'],
  'doctor.database-ok': ['The database has no damage.', '数据库没有损坏。'],
  'doctor.files-ok': ['The profile and the ledger have no damage.', '画像和账本没有损坏。'],
  'doctor.settings-ok': ['Every setting is used as written.', '所有设置都按原样生效。'],
  'doctor.row-broken': [
    '{place} cannot be read as a YAML list of patches, so nothing is sent or scanned. Check its syntax, the id tacit, and that settings are indented under config.',
    '{place} 无法作为 YAML 补丁列表读取，因此不会发送或扫描任何内容。请检查语法、id 是否为 tacit，以及设置是否缩进在 config 之下。',
  ],
  'doctor.row-expression': [
    '{file} sets {keys} with !!js, which only the harness can work out. This command sends and scans nothing while an exclusion or a limit is unknown. Give the value with tacit config set.',
    '{file} 用 !!js 设置了 {keys}，只有 harness 能求值。排除项或上限未知时，此命令不会发送或扫描任何内容。请用 tacit config set 给出该值。',
  ],
  'doctor.setting-unknown': [
    '{key} ({source}) is no setting, and is dropped. Check its spelling against tacit config.',
    '{key}（{source}）不是有效的设置，已忽略。请对照 tacit config 检查拼写。',
  ],
  'doctor.setting-invalid': [
    '{key} ({source}) is not valid, and is dropped. It takes {expected}.',
    '{key}（{source}）无效，已忽略。可取值：{expected}。',
  ],
  'doctor.setting-clamped': [
    '{key} ({source}) was clamped to its range, {expected}. The value in use is {value}.',
    '{key}（{source}）已被限制在 {expected} 范围内。当前使用的值是 {value}。',
  ],
  'doctor.prices-ok': ['Prices are of {asOf}, {days} days old.', '价格日期为 {asOf}，距今 {days} 天。'],
  'doctor.prices-own': ['Your own prices are in use.', '正在使用你自己的价格。'],
  'doctor.prices-old': [
    'Prices are of {asOf}, {days} days old. If they have changed, upgrade Tacit or use tacit config set prices.',
    '价格日期为 {asOf}，距今 {days} 天。如价格有变，请升级 Tacit 或使用 tacit config set prices。',
  ],
  'doctor.problems': ['Errors recorded in the last 7 days', '最近 7 天记录的错误'],
  'doctor.allWell': ['Nothing needs your attention.', '没有需要处理的问题。'],
  'doctor.summary': ['Failed: {failed}. Warnings: {warnings}.', '失败 {failed} 项，警告 {warnings} 项。'],
  'install.whole': ['dsh-tacit {version} is whole in {folder}.', '{folder} 中的 dsh-tacit {version} 完整。'],
  'install.no-profile': [
    '{subject} has no package.json that can be read, so it is not a profile folder.',
    '{subject} 中没有可读的 package.json，不是 profile 目录。',
  ],
  'install.not-installed': ['There is no package in {subject}.', '{subject} 中没有软件包。'],
  'install.not-registered': [
    "{subject} is not in the profile's dsh.profile.bundles.",
    '{subject} 不在 profile 的 dsh.profile.bundles 中。',
  ],
  'install.not-declared': ['The package does not declare {subject}.', '软件包没有声明 {subject}。'],
  'install.missing-file': ['{subject} is missing or empty.', '{subject} 缺失或为空。'],
  'install.nested-harness': [
    'A private copy of {subject} is nested in the package.',
    '软件包中嵌套了 {subject} 的私有副本。',
  ],

  'source.setting': ['the command that you named', '你指定的命令'],
  'source.path': ['on PATH', '位于 PATH'],
  'source.profiles': ['linked from the profiles', '由 profile 链接'],
  'source.desktop': ['in the desktop app', '位于桌面应用'],
  'source.npx': ['in the npx cache', '位于 npx 缓存'],
  'setUp.found': ['Harness {version}, {source}: {file}', 'Harness {version}，{source}：{file}'],
  'setUp.notice': [
    "To learn, Tacit sends what you type, your rules, and excerpts of the agent's answers and tool calls, with secrets masked, to the provider that the harness already uses. The calls use your key, within Tacit's spending limits.",
    '为了学习，Tacit 会把你输入的内容、你的规则，以及智能体的回答和工具调用的摘录（已遮蔽密钥）发给 harness 本来就在使用的提供方。调用会使用你的密钥，并受 Tacit 支出上限的约束。',
  ],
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
  'restore.replaced': ['To undo this, restore this copy:', '如需撤销，请恢复这份副本：'],

  'exclude.none': ['No workspace is excluded.', '没有排除任何工作区。'],
  'exclude.added': [
    'Excluded {path}. To delete what Tacit already holds of it:\ntacit forget --workspace {quoted}',
    '已排除 {path}。如需删除 Tacit 已保存的相关内容：\ntacit forget --workspace {quoted}',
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
    'To delete a directive for good: tacit forget --directive ID',
    '如需永久删除某条指令：tacit forget --directive ID',
  ],

  'option.agent': ["this agent's hooks: claude-code or codex", '此智能体的 hook：claude-code 或 codex'],
  'hooks.notice': [
    "{title}: Tacit adds its hooks to {file}. Your rules, from any agent, then go into {title}'s conversations. To hear new ones, Tacit sends what you type there, with secrets masked, and your rules to the provider that {title} already uses. It does that by running {program}, so the calls use your {title} plan or key, within Tacit's spending limits.",
    '{title}：Tacit 会把它的 hook 加入 {file}。此后你在任何智能体中教的规则都会进入 {title} 的对话。为了听取新规则，Tacit 会把你在那里输入的内容（已遮蔽密钥）和你的规则发给 {title} 本来就在使用的提供方。这通过运行 {program} 完成，因此调用会使用你的 {title} 套餐或密钥，并受 Tacit 支出上限的约束。',
  ],
  'hooks.install': ['Add Tacit to {title}?', '把 Tacit 添加到 {title}？'],
  'hooks.uninstall': ['Remove Tacit from {title}?', '从 {title} 移除 Tacit？'],
  'hooks.offer': [
    '{title} is here. To add Tacit to it: tacit install --agent {agent}',
    '这里有 {title}。如需添加 Tacit：tacit install --agent {agent}',
  ],
  'hooks.restart': ['This holds from its next start.', '从它下次启动起生效。'],
  'hooks.trust': [
    "It skips hooks until you trust them: start it, type /hooks, and trust Tacit's.",
    '在你信任之前它会跳过 hook：请启动它，输入 /hooks，并信任 Tacit 的 hook。',
  ],
  'doctor.hooks-ok': [
    '{title}: the hooks of Tacit {version} run.',
    '{title}：Tacit {version} 的 hook 运行正常。',
  ],
  'doctor.hooks-never-ran': [
    '{title}: the hooks are installed, but have never run. Start it anew, and check that hooks are not switched off in {file}.',
    '{title}：hook 已安装，但从未运行。请重新启动它，并确认 {file} 中没有关闭 hook。',
  ],
  'doctor.hooks-untrusted': [
    "{title}: the hooks are installed, but have never run. Start it, type /hooks, and trust Tacit's.",
    '{title}：hook 已安装，但从未运行。请启动它，输入 /hooks，并信任 Tacit 的 hook。',
  ],
  'doctor.hooks-broken': [
    '{title}: the hooks cannot run, because their program or their Node is gone. Run: tacit install --agent {agent}',
    '{title}：hook 无法运行，因为其程序或 Node 已不存在。请运行：tacit install --agent {agent}',
  ],
  'doctor.hooks-no-command': [
    '{title}: {program} is not on PATH, so Tacit cannot listen to what you say there.',
    '{title}：PATH 中没有 {program}，因此 Tacit 无法听取你在那里说的话。',
  ],
  'doctor.hooks-other-version': [
    '{title}: the hooks run Tacit {version}, and this is {own}. Run: tacit install --agent {agent}',
    '{title}：hook 运行的是 Tacit {version}，而当前是 {own}。请运行：tacit install --agent {agent}',
  ],
} satisfies Catalogue
