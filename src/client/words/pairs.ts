/** Each key has both languages on one line, so neither can lack it. */
export type Pairs = Record<string, [english: string, chinese: string]>
