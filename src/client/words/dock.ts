import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const DOCK = {
  'dock.message': ['Message from Tacit', 'Tacit 的消息'],
  'dock.refused': ['Nothing was saved.', '没有保存任何内容。'],
} satisfies Catalogue
