import type { Catalogue } from './translate.ts'

export const DRIFT_WORDS = {
  'condition.badge.drift': ['partly broken', '部分失效'],
  'condition.drift': [
    'Not working with harness {version} in the {profile} profile: {features}. Upgrade Tacit, or report it with the output of tacit doctor --report.',
    '在 {profile} profile 的 harness {version} 上无法工作：{features}。请升级 Tacit，或附上 tacit doctor --report 的输出反馈问题。',
  ],
  'error.harness-drift': [
    'Some features do not work with harness {detail}.',
    '部分功能无法在 harness {detail} 上工作。',
  ],
  'drift.unknown': ['(version unknown)', '（版本未知）'],
  'drift.separator': ['; ', '；'],
  'drift.turns': ['hearing corrections (no turn reaches Tacit)', '识别纠正（Tacit 收不到任何轮次）'],
  'drift.answers': ["analysis (the agent's answers are not seen)", '分析（看不到智能体的回答）'],
  'drift.steering': ['steering (the harness never asks for it)', '引导（harness 从未请求引导内容）'],
  'drift.section': ['steering (it never shows in the system prompt)', '引导（从未出现在系统提示词中）'],
  'drift.notes': [
    'listening, and notes to an open conversation (no message reaches the step hook)',
    '倾听，以及向进行中的对话附注（步骤钩子收不到消息）',
  ],
  'drift.checks': [
    'checks (a tool or end-of-turn hook is never called)',
    '检查（工具或轮次结束钩子从未被调用）',
  ],
  'drift.writes': [
    'checks of files (the agent wrote with a tool that Tacit does not know)',
    '文件检查（智能体用了 Tacit 不认识的写入工具）',
  ],
  'drift.events': [
    'thumbs-down, and this self-check (no session events arrive)',
    '点踩及本项自检（收不到会话事件）',
  ],
  'drift.model': ['model calls (no llm service)', '模型调用（没有 llm 服务）'],
  'drift.command': ['the /tacit command (no commands service)', '/tacit 命令（没有 commands 服务）'],
  'drift.pages': ['the tab and the Settings page (no routes)', '标签页和设置页（没有路由）'],
  'drift.thumbs': ['thumbs-down (no feedback service)', '点踩（没有 feedback 服务）'],
} satisfies Catalogue
