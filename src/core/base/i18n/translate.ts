export type Language = 'en' | 'zh'
export type Values = Record<string, string | number>
export type Translate<Key extends string> = (key: Key, values?: Values) => string

/** Each key has both languages side by side, so neither can be left out. */
export type Catalogue = Record<string, [english: string, chinese: string]>

export type KeysOf<Catalogues> = Catalogues extends unknown ? keyof Catalogues & string : never

/** What follows `Prefix` in each key that begins with it. */
export type KeysUnder<Prefix extends string, Key> = Key extends `${Prefix}${infer Rest}` ? Rest : never

const COLUMN = { en: 0, zh: 1 } as const

/** Fills each `{name}` in one pass, so that a value can hold braces of its own. */
const fill = (text: string, values: Values): string =>
  text.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole))

export function translator<Each extends Catalogue>(
  catalogues: readonly Each[],
  language: Language,
): Translate<KeysOf<Each>> {
  return (key, values = {}) =>
    fill(catalogues.find((catalogue) => key in catalogue)?.[key]?.[COLUMN[language]] ?? key, values)
}

export function dictionaryOf(catalogue: Catalogue, language: Language): Record<string, string> {
  return Object.fromEntries(Object.entries(catalogue).map(([key, pair]) => [key, pair[COLUMN[language]]]))
}

/** By the locale variables, in the order that POSIX gives them. */
export function environmentLanguage(env: Record<string, string | undefined>): Language {
  return /^zh/i.test(env['LC_ALL'] || env['LC_MESSAGES'] || env['LANG'] || '') ? 'zh' : 'en'
}
