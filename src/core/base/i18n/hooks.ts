import type { Catalogue } from './translate.ts'

/** Claude Code and Codex, which Tacit serves through hooks. */
export const HOOK_WORDS = {
  'hooks.inInbox': ['Tacit: {line} (tacit inbox)', 'Tacit：{line}（tacit inbox）'],
  'hooks.leftOut': [
    'Tacit: rules with no room in this conversation: {count}. All are listed by: tacit steering --session {session}',
    'Tacit：有 {count} 条规则在此对话中放不下。查看全部：tacit steering --session {session}',
  ],
  'condition.learningWith': ['Learning in: {places}.', '正在学习，范围：{places}。'],
  'condition.hooks-idle': ['Not learning yet in {agents}.', '尚未在 {agents} 中学习。'],
  'condition.badge.hooks-idle': ['Not learning', '未在学习'],
  'error.hook-failed': [
    'A hook failed, and the agent went on without it: {detail}',
    '一个 hook 出错，智能体已在没有它的情况下继续：{detail}',
  ],
  'error.agent-settings': [
    "{detail} is not valid JSON, or its hooks are not in the agent's format. Nothing was changed.",
    '{detail} 不是有效的 JSON，或其中的 hooks 不符合该智能体的格式。未做任何更改。',
  ],
} satisfies Catalogue
