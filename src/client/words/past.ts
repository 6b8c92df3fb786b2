import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const PAST = {
  'past.title': ['Learn from what you have already said', '从你说过的话中学习'],
  'past.about': [
    'Tacit can read the messages that you typed in the past, and list what you keep saying. It counts them first, and sends nothing until you agree.',
    'Tacit 可以读取你过去输入的消息，列出你反复在说的内容。它会先统计，在你同意之前不会发送任何内容。',
  ],
  'past.source': ['Whose history', '哪个智能体的历史'],
  'past.count': ['Count my messages', '统计我的消息'],
  'past.listen': ['Listen to them', '开始倾听'],
} satisfies Catalogue
