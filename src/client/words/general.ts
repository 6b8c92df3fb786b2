import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const GENERAL = {
  locale: ['en', 'zh-CN'],
  quoted: ['“{text}”', '“{text}”'],
  loading: ['Loading…', '正在加载…'],
  cancel: ['Cancel', '取消'],
  close: ['Close', '关闭'],
  add: ['Add', '添加'],
  edit: ['Edit', '编辑'],
  save: ['Save', '保存'],
  remove: ['Remove', '移除'],
  copy: ['Copy', '复制'],
  copied: ['Copied', '已复制'],
  copyFailed: ['Select the text to copy it', '请选中文本后复制'],
  turn: ['Turn {n}', '第 {n} 轮'],
  cost: ['Cost {usd}', '花费 {usd}'],
  'cost.unknown': ['Cost unknown', '花费未知'],
  tokenSplit: ['{input} in · {output} out', '输入 {input} · 输出 {output}'],
} satisfies Catalogue
