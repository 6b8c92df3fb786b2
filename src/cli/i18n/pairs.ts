/** Each key has both languages side by side, so the compiler lets neither fall behind. */
export type Pairs = Record<string, [en: string, zh: string]>
