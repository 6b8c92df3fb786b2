/** For each of a to z, the letters that often follow it in English words and in code. */
const FOLLOWERS = [
  'bcdfgiklmnprstuvwxy',
  'aeijlorsuy',
  'acehiklorstuy',
  'abdegilorsuy',
  'abcdefgilmnopqrstvwxy',
  'aefilorstuy',
  'aeghilnorsu',
  'aeimortuy',
  'abcdefgklmnoprstvxz',
  'aeosu',
  'aeins',
  'adefilostuvy',
  'abdeilmopsuy',
  'acdefgiklnopstuvy',
  'abcdefgijklmnoprstuvwx',
  'adehiloprstuy',
  'lu',
  'acdefgiklmnoprstuvy',
  'acehiklmopqstuwy',
  'acehilmoprstuy',
  'abcdefgilmnprstx',
  'aeio',
  'aehinors',
  'aceipt',
  'eilmnopst',
  'aeio',
]

// Log-likelihood ratios: about 2 in 3 pairs of a generated value are unusual, and about 1 in 12 of a name.
const UNUSUAL = 2.1
const USUAL = -1
const SYMBOL = 0.7

/** Enough to judge any value, and it keeps the cost of a long one fixed. */
const SAMPLE = 96

const isUpper = (char: string): boolean => char >= 'A' && char <= 'Z'
const isLower = (char: string): boolean => char >= 'a' && char <= 'z'
const isDigit = (char: string): boolean => char >= '0' && char <= '9'
const isLetter = (char: string): boolean => isLower(char) || isUpper(char)

const follows = (first: string, second: string): boolean =>
  FOLLOWERS[first.toLowerCase().charCodeAt(0) - 97]?.includes(second.toLowerCase()) ?? false

function pairWeight(first: string, second: string): number {
  if ('!@#$%^&*+~?'.includes(second)) return SYMBOL
  if (!isLetter(first) && !isDigit(first)) return 0
  if (isDigit(second)) return isDigit(first) ? 0 : UNUSUAL
  if (!isLetter(second)) return 0
  if (isDigit(first) || (isLower(first) && isUpper(second))) return UNUSUAL
  return follows(first, second) ? USUAL : UNUSUAL
}

/** `pairWeight` of each pair of ASCII characters, filled in as they are met. */
const weights = new Float64Array(128 * 128).fill(Number.NaN)

function weightAt(value: string, index: number): number {
  const [first, second] = [value.charCodeAt(index - 1), value.charCodeAt(index)]
  if (!(first < 128 && second < 128)) return 0
  const known = weights[first * 128 + second] ?? 0
  if (!Number.isNaN(known)) return known
  return (weights[first * 128 + second] = pairWeight(value.charAt(index - 1), value.charAt(index)))
}

/** Whether a capitalised word starts at `index`, as in camelCase. */
const startsWord = (value: string, index: number): boolean =>
  isUpper(value.charAt(index)) &&
  isLower(value.charAt(index + 1)) &&
  weightAt(value, index + 1) === USUAL &&
  weightAt(value, index + 2) === USUAL

/**
 * The evidence that a value was generated rather than written, from its pairs of neighbouring characters.
 * Words and names score about 0 or less; a generated value gains about 1 for each character.
 */
export function randomness(value: string): number {
  let score = 0
  for (let index = 1; index < Math.min(value.length, SAMPLE); index++) {
    // A run of one character, as in a placeholder's `xxxx`, is no sign of a generator.
    if (value[index] === value[index - 1] && value[index] === value[index - 2]) continue
    const weight = weightAt(value, index)
    if (weight !== UNUSUAL || !startsWord(value, index)) score += weight
  }
  return score
}
