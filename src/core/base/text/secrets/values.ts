// What a value looks like, apart from where it stands.
/** No test here needs more of a value than this. */
const HEAD = 200

const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})`, flags)

const PLACEHOLDER = anyOf(
  'i',
  // Shell variables and substitutions.
  /\$\{[\w{ ]|\$\([a-z]|\$(?:[A-Z]+(?:_[A-Z\d]+)*|env:\w+|\d)$|%\w+%$|\?[a-z]+$/,
  // Templates, format strings and YAML tags.
  /[#$]?\{\{|#?\{[\w.]+\}(?:$|:)|%[sdv](?:$|:)|%\(\w+\)s$|<%|!(?:ref|sub|vault|secret)$/,
  // What people write in the place of a secret.
  /<[\w |/.:-]*>$|<[a-z_-]+$|\[[A-Z_ ]+\]$|[*x.…•_-]+$|(?:\w+-)?(?:x{4}|\*{4}|\.{3})|your[_ -]/,
)
const KEYWORD =
  /^(?:string|str|text|number|int|bool|boolean|bytes|any|unknown|null|nil|none|undefined|true|false|yes|no|on|off|await|new|this|self|function|async|required|optional|expired|invalid|incorrect|missing|empty|value|input|write|read|include|inherit|omit|same-origin|password|secret|token)$/i
/** Names with a digit in them that come up wherever passwords are discussed. */
const TECHNICAL =
  /^(?:[bs]crypt|hash|(?:argon|pbkdf|base|sha|md|sm|aes|rsa|ed|[hre]s|oauth|utf|tls|ssl|wpa|pkcs|rfc|iso|cve|ora|x|v|ipv|u?int|float|uuid ?v?|python|http|auth)[-_v#]?\d[\w.-]{0,12}|\d{1,4}-?(?:bits?|bytes?|chars?|characters?|digits?|days?|hours?|min|minutes?|[smhd])|[\d.]+%|2fa)$/i
const VERSION = /^[~^]?\d+\.\d+\.\d[\w.-]{0,12}$/
/** `a.b(`, `a[` or `A<T`. */
const CALL = /^[!&*@(]{0,2}[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:!?[([]|<\w)/
const MEMBER = /^[!&*@(]{0,2}[A-Za-z_$]+\d?(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)+!?(?:$|[,;)|&?])/
const LOCATION = anyOf(
  '',
  // URLs and Amazon resource names.
  /[a-z][a-z\d+]*:\\?\/|\/\/\w+\.|arn:/,
  // Absolute and relative paths.
  /\/[A-Za-z._][a-z_.-]{2,}\d{0,2}(?:\/|$)|[.~]{1,2}\/|[A-Z]:\\|[a-z_.-]{3,}\/[a-z_.-]{3,}/,
  // File names, host names and email addresses.
  /[\w./@%-]+\.(?:[a-z]{1,4}|woff2|mp[34]|p12)(?::\d+)*$/,
)
/** `react@18.3`, `issue#12` or `name=value`. */
const REFERENCE =
  /^[\w@/-]+[@#]\^?v?\d{1,3}(?:\.[\dx]|$)|^[a-z]+#\d+$|@[\da-f]{6,8}$|^[\w-]+@[\d.]{7}|^[\w.-]{2,}=\w/

export const isPlaceholder = (value: string): boolean =>
  value.startsWith('[redacted:') || (PLACEHOLDER.test(value.slice(0, HEAD)) && randomness(value) < 8)

/** A placeholder, a type or a constant: never a credential, wherever it stands. */
export const isTrivial = (value: string): boolean =>
  isPlaceholder(value) || KEYWORD.test(value) || (value.length < 4 && !/\w/.test(value))

export const isTechnical = (value: string): boolean => TECHNICAL.test(value) || VERSION.test(value)

/** A call, an index or a member of something. */
export function isCode(value: string): boolean {
  const head = value.slice(0, HEAD)
  const opensArguments = /^[a-z][\w.]+[([]$/.test(head)
  return opensArguments || ((CALL.test(head) || MEMBER.test(head)) && randomness(head) < 5)
}

/** A URL, a path, a file name or an email address. */
export const isLocation = (value: string): boolean => LOCATION.test(value.slice(0, HEAD))

export const isHex = (value: string): boolean => /^(?:0x)?(?:[\da-f]+|[\dA-F]+)$/.test(value.slice(0, HEAD))

export const hasUuid = (value: string): boolean =>
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.test(value.slice(0, HEAD))

const isPlain = (value: string): boolean =>
  isTrivial(value) || isTechnical(value) || isLocation(value) || isCode(value)

/** Random enough to be a credential, given that something nearby suggests one. */
export function looksGenerated(value: string): boolean {
  return (
    value.length >= 8 && (randomness(value) >= 4 || (value.length >= 16 && isHex(value))) && !isPlain(value)
  )
}

/** What a person might choose, such as `hunter2` or `123456`. Enough only right after the word "password". */
export function mayBePassword(value: string): boolean {
  if (value.length < 6 || isPlain(value) || /^\d+[-.]\d[\d.-]*$/.test(value)) return false
  return /\d|\w[!@#$%^&*]/.test(value) || randomness(value) >= 4
}

/** Such as `Zhang@2024`, `Summer2024` or a generated one: unlike any word, number, version or hash. */
export function isPasswordLike(value: string): boolean {
  if (value.length < 8 || !/[A-Za-z]/.test(value) || isPlain(value) || isHex(value) || hasUuid(value))
    return false
  if (REFERENCE.test(value) && randomness(value) < 8) return false
  if (/\d/.test(value) && /[!@#$%^&*]/.test(value)) return true
  return /^[A-Z]?[a-z][a-z013]{1,24}_?\d{3,}$/.test(value) || randomness(value) >= 7
}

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
