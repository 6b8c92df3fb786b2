import { COMMON } from '../../core/base/i18n/common.ts'
import type { CommonKey } from '../../core/base/i18n/common.ts'
import { dictionaryOf, translator } from '../../core/base/i18n/translate.ts'
import type { Catalogue, Translate } from '../../core/base/i18n/translate.ts'
import { CONVERSATION } from './conversation.ts'
import { DIRECTIVES } from './directives.ts'
import { OFFLINE } from './offline.ts'
import { withLabels } from './setting-labels.ts'
import { SETTINGS } from './settings.ts'

const GENERAL = {
  locale: ['en', 'zh-CN'],
  quoted: ['“{text}”', '“{text}”'],
  loading: ['Loading…', '正在加载…'],
  cancel: ['Cancel', '取消'],
  close: ['Close', '关闭'],
  add: ['Add', '添加'],
  edit: ['Edit', '编辑'],
  save: ['Save', '保存'],
  copy: ['Copy', '复制'],
  copied: ['Copied', '已复制'],
  copyFailed: ['Select the text to copy it', '请选中文本后复制'],
  turn: ['Turn {n}', '第 {n} 轮'],
  tokenSplit: ['{input} in · {output} out', '输入 {input} · 输出 {output}'],
  undo: ['Undo', '撤销'],
  redo: ['Redo', '重做'],
  'outcome.saved': ['Saved.', '已保存。'],
  'outcome.imported': ['Imported {count}', '已导入 {count}'],
  'check.discard': ['Discard changes', '放弃更改'],
  'edit.keepCheck': ['It still fits. Go on stopping: {what}', '它仍然适用，继续拦截：{what}'],
} satisfies Catalogue

/** The words that only the browser shows. */
export const OWN = { ...OFFLINE, ...GENERAL, ...CONVERSATION, ...DIRECTIVES, ...SETTINGS }

type Key = CommonKey | keyof typeof OWN
export type T = Translate<Key>

const ALL: Catalogue = Object.fromEntries([...COMMON, OWN].flatMap((each) => Object.entries(each)))

function labelled(language: 'en' | 'zh'): Record<string, string> {
  const t = translator([ALL], language)
  return Object.fromEntries(
    Object.entries(dictionaryOf(ALL, language)).map(([key, text]) => [key, withLabels(t, text)]),
  )
}

/** In the form that the harness's locale service takes. The build writes it to `dist/words.json`; import only its type. */
export const WORDS = { en: labelled('en'), zh: labelled('zh') }
