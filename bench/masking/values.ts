const LOWER = 'abcdefghijklmnopqrstuvwxyz'
const UPPER = LOWER.toUpperCase()
const DIGITS = '0123456789'
const ALPHANUMERIC = LOWER + UPPER + DIGITS
const WORDS =
  'maple tiger ocean falcon pepper violet harbor comet chen liu xiaoming huawei qwerty dragon'.split(' ')

/** Returns a function that makes a value of the named kind. */
export function valueMaker(random: () => number): (kind: string) => string {
  const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1))
  const one = (items: string | string[]): string => items[between(0, items.length - 1)] ?? ''
  const run = (alphabet: string, length: number): string =>
    Array.from({ length }, () => one(alphabet)).join('')
  const hex = (length: number): string => run('0123456789abcdef', length)
  const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1)

  const kinds: Record<string, () => string> = {
    key: () => run(random() < 0.5 ? ALPHANUMERIC : `${ALPHANUMERIC}-_`, between(20, 48)),
    base64: () => Buffer.from(hex(2 * between(18, 48)), 'hex').toString('base64'),
    lower: () => run(LOWER + DIGITS, between(24, 40)),
    lower8: () => run(LOWER + DIGITS, 8),
    upper: () => run(`${UPPER}234567`, between(20, 32)),
    letters: () => run(LOWER, 16),
    id11: () => run(ALPHANUMERIC, 11),
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
    groups: () => Array.from({ length: 4 }, () => run(UPPER + DIGITS, 5)).join('-'),
    digits: () => run(DIGITS, between(6, 8)),
    // As a password manager makes one.
    symbols: () => run(`${ALPHANUMERIC}!@#$%^&*()-_=+;,.?`, between(12, 24)),
    // As a person makes one.
    chosen: () =>
      one([
        `${capital(one(WORDS))}${one('@#!_')}${between(1990, 2026)}`,
        `${one(WORDS)}${between(100, 99_999)}`,
        `${capital(one(WORDS))}${capital(one(WORDS))}${between(1, 99)}${one('!?$')}`,
        `${capital(one(WORDS)).replace(/a/g, '@').replace(/o/g, '0').replace(/e/g, '3')}${between(100, 999)}`,
      ]),
    word: () => one(WORDS) + one(WORDS),
  }
  return (kind) => {
    const value = /^hex\d+$/.test(kind) ? hex(Number(kind.slice(3))) : kinds[kind]?.()
    if (value === undefined) throw new Error(`No such kind of value: ${kind}`)
    return value
  }
}
