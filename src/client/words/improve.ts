import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const IMPROVE = {
  'improve.ready': [
    'The rewrite is ready. Press Alt+Enter to apply it, or Escape to keep your draft.',
    '改写已完成。按 Alt+Enter 应用，按 Escape 保留你的草稿。',
  ],
  'improve.reused': ['Shown again, at no cost', '再次显示，不产生费用'],
  'improve.another': ['Rewrite again', '重新改写'],
  'feedback.redo': ['Redo', '重做'],
  'composer.dropsReferences': [
    'This version of the harness drops @references when a plugin changes the draft. Copy the parts that you want instead.',
    '此版本的 harness 会在插件修改草稿时丢掉 @引用。请改为复制你需要的部分。',
  ],
  'report.masked': [
    'Something that looked like a secret was masked in this prompt. Replace each [redacted:…] before you send it.',
    '此提示词中疑似密钥的内容已被遮盖。发送前请替换每个 [redacted:…]。',
  ],
} satisfies Catalogue
