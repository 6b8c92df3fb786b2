export type Language = 'en' | 'zh'
export type Values = Record<string, string | number>
export type Translate<Key extends string> = (key: Key, values?: Values) => string

/** The compiler holds both languages to the same keys. */
export type Dictionaries<Key extends string> = Record<Language, Record<Key, string>>

/** Fills each `{name}` in one pass, so that a value can hold braces of its own. */
export const fill = (text: string, values: Values): string =>
  text.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole))

export function translator<Key extends string>(
  dictionaries: Dictionaries<Key>,
  language: Language,
): Translate<Key> {
  return (key, values = {}) => fill(dictionaries[language][key], values)
}

/** By the locale variables, in the order that POSIX gives them. */
export function environmentLanguage(env: Record<string, string | undefined>): Language {
  return /^zh/i.test(env['LC_ALL'] || env['LC_MESSAGES'] || env['LANG'] || '') ? 'zh' : 'en'
}
