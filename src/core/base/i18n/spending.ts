import type { Catalogue } from './translate.ts'

/** Refused calls, bulk work and the spending limits. */
export const SPENDING_WORDS = {
  'error.signed-out': [
    'The harness is not signed in to DeepSeek. Sign in there and try again.',
    'harness 未登录 DeepSeek。请在 harness 中登录后重试。',
  ],
  'error.harness-too-old': [
    'DeepSeek serves this model only to a newer harness. Upgrade the harness, or set model to "session".',
    'DeepSeek 只向较新版本的 harness 提供此模型。请升级 harness，或将 model 设为 "session"。',
  ],
  'error.ambiguous-run': [
    'Several runs begin that way: {detail}. Give more of the id.',
    '有多次运行以此开头：{detail}。请输入更完整的 ID。',
  ],
} satisfies Catalogue
