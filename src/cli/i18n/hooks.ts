import type { Catalogue } from '../../core/base/i18n/translate.ts'

/** Installing into Claude Code and Codex, and the state of their hooks. */
export const HOOKS = {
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
