import { isBasicPair, isPlaceholder, isTrivial, looksGenerated, onlyNames } from './secret-values.ts'

/**
 * One kind of credential. The secret is the last group of `pattern`, which ends the match, or the
 * whole match if it has no group. Every pattern is linear: a repeat is bounded, cannot fail, or can
 * start only once in a run.
 */
export interface SecretShape {
  kind: string
  /** A cheap test that most text fails, so that `pattern` seldom runs. */
  hint: RegExp
  pattern: RegExp
  isHarmless?: (secret: string, lead: string, after: string) => boolean
}

/** The start of a word, also after an escaped line break, a colour code or a URL escape. */
const START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|[[;]\d{1,3}m|%[\dA-F]{2}))`
const PEM = String.raw`[A-Z ]{0,40}PRIVATE KEY(?: BLOCK)?-----`

const PREFIXED = [
  String.raw`[sr]k_(?:live|test)_\w{10,}`,
  String.raw`whsec_\w{16,}`,
  String.raw`(?:AKIA|ASIA)[A-Z0-9]{16,}`,
  String.raw`LTAI[A-Za-z0-9]{12,}`,
  String.raw`AKID[A-Za-z0-9]{16,}`,
  String.raw`AIza[\w-]{30,}`,
  String.raw`(?:ya29\.|GOCSPX-)[\w-]{20,}`,
  String.raw`(?:gh[pousr]|github_pat)_\w{20,}`,
  String.raw`gl(?:pat|dt|rt|ptt|cbt)-[\w-]{16,}`,
  String.raw`(?:xox[abeoprs]|xapp)-[\w-]{10,}`,
  String.raw`hooks\.slack\.com/services/[\w/]{20,}`,
  String.raw`(?:npm|hf|gsk|r8|dop_v1|shpat|shpss|sbp|lin_api|ntn)_[A-Za-z0-9]{28,}`,
  String.raw`(?:pypi|xai|pplx)-[\w-]{32,}`,
  String.raw`dckr_pat_[\w-]{20,}`,
  String.raw`hvs\.[\w-]{24,}`,
  String.raw`SG\.[\w-]{16,64}\.[\w-]{16,}`,
  String.raw`AGE-SECRET-KEY-1[A-Z0-9]{20,}`,
].join('|')

const NAME = String.raw`(?:secret|token|passw(?:or)?d|passphrase|pwd|[_-]pass|credentials?|(?:api|access|private|secret|auth|account|app|signing|encryption|master)[_ -]?key)(?:[_-]?(?:base|value))?`
const QUOTE = String.raw`\\{0,7}["'\x60]`
/** From the end of a name to its value: the name may be quoted, bold or typed. */
const GIVEN = String.raw`(?:${QUOTE}|\*\*)?\]?(?:: ?(?:string|str) (?==))?[ \t]{0,16}(?::=|=>|[:：]|=(?!=))(?:\*\*)?[ \t]{0,16}`
const ASSIGN = NAME + GIVEN
/** One hint for all the shapes that go by a name, so that a text is searched for it once. */
const NAME_HINT = /secret|token|pass|pwd|credential|key|session|cookie|密码|-u/i
const VALUE = String.raw`[^\s"'\x60\\,;<&)\u0080-\uffff]`

/** Places that hold a credential often, but not always. */
const LIKELY_PLACES = [
  String.raw`(?:key|pass|secret|token|credential|session_?id)\w{0,24}${GIVEN}`,
  String.raw`(?:key|pass|secret|token)\w{0,24}(?:${QUOTE}, {0,4}(?=${QUOTE})|>|(?:${QUOTE})?(?:\s|\\n){1,24}value: | ?[是为] ?)`,
  String.raw`(?:secret|password|_key|密码) `,
  String.raw`cookie: [\w.-]{1,40}=`,
].join('|')

/** Commands that take a password as an argument. */
const COMMANDS = String.raw`(?:(?:mysql|mariadb)\w{0,8} [^\n]{0,120}?(?<= )-p|(?:sshpass|docker login [^\n]{0,120}?) ?-p |identified by (?=${QUOTE})|--[a-z]{1,16}-(?:secret|password|token) )`

const SHAPES: readonly SecretShape[] = [
  {
    kind: 'private-key',
    hint: /PRIVATE KEY/,
    pattern: new RegExp(String.raw`-----BEGIN ${PEM}[^]*?(?:-----END ${PEM}|$)`, 'g'),
  },
  {
    kind: 'private-key',
    hint: /PRIVATE KEY/,
    pattern: new RegExp(String.raw`(?<![A-Za-z0-9+/=\r\n\\])[A-Za-z0-9+/=\r\n\\]{40,}-----END ${PEM}`, 'g'),
  },
  {
    kind: 'jwt',
    hint: /eyJ/,
    pattern: /(?:(?<![\w-])|(?<=\\[nrt]))eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/g,
  },
  {
    kind: 'api-key',
    hint: /sk-/,
    pattern: new RegExp(String.raw`${START}sk-[\w-]{16,}`, 'g'),
    isHarmless: (secret) => secret.length < 80 && /^sk(?:-[a-z]{1,12})+$/.test(secret),
  },
  {
    kind: 'token',
    hint: /[_-]|A[KSI][Iz]|LTAI|ya29|hooks\.|hvs\.|SG\./,
    pattern: new RegExp(`${START}(?:${PREFIXED})`, 'g'),
  },
  {
    kind: 'authorization',
    hint: /bearer|basic|authorization/i,
    pattern:
      /(?:authorization[\\"']{0,8}[:=][ \\"']{0,8}(?:(?:bearer|basic|token|api-?key|bot) {1,4})?|(?:bearer|basic) {1,4})([\w.~+/-]{8,}=*)/gi,
    isHarmless: (secret, lead) =>
      /^basic/i.test(lead)
        ? !isBasicPair(secret)
        : secret.length < 24 &&
          (/^auth.* \w+ +$/i.test(lead) ? /^[A-Z_]+$/ : /^[A-Z]?[a-z./-]+$|^[A-Z_]+$/).test(secret),
  },
  {
    kind: 'url-password',
    hint: /:\\?\/\\?\//,
    pattern: /:\\?\/\\?\/[^\s:/"']{0,128}:([^\s/"']{1,256})(?=@)/g,
    isHarmless: isPlaceholder,
  },
  {
    kind: 'url-password',
    hint: /@/,
    pattern: /(?::\/\/(?:[\w.-]{1,64}:(?!\d{1,5}\/))?|:(?=[^\s:]{1,128}@tcp\())([^\s"'@:]{8,128})(?=@)/g,
    isHarmless: (secret, lead) => (lead === '://' && secret.includes('/')) || !looksGenerated(secret),
  },
  {
    // In an environment file the value runs to the end of the word, whatever it holds.
    kind: 'secret',
    hint: /(?:PASS|PASSWORD|SECRET)=/,
    pattern: /(?:PASS|PASSWORD|SECRET)=([^\s"'`\\$\u0080-\uffff][^\s"'`\\\u0080-\uffff]{3,})/g,
    isHarmless: (secret) => isTrivial(secret) || /^(?:os|process|env|config|settings)\.|\($/.test(secret),
  },
  {
    kind: 'secret',
    hint: NAME_HINT,
    pattern: new RegExp(
      String.raw`${ASSIGN}\\{0,7}(["'\x60])((?:(?!\\{0,7}\1)[^\r\n]){1,512}[^\s"'\x60\\]*)`,
      'gi',
    ),
    isHarmless: isTrivial,
  },
  {
    kind: 'secret',
    hint: NAME_HINT,
    pattern: new RegExp(
      String.raw`${ASSIGN}([^\s"'\x60\\,;)=\u0080-\uffff][^\s"'\x60\\,;)\u0080-\uffff]{2,})`,
      'gi',
    ),
    isHarmless: onlyNames,
  },
  {
    kind: 'secret',
    hint: NAME_HINT,
    pattern:
      /(?:--(?:password|token|secret|api-key) |(?:password|passphrase|token|api key) is |(?:\s-u|--user) ["']?[\w.@-]{1,64}:)["']?([^\s"'\\,;\u0080-\uffff]{4,})/gi,
    isHarmless: (secret, lead) =>
      isPlaceholder(secret) ||
      secret.startsWith('-') ||
      (lead.endsWith(':') ? /^\d{1,5}$/.test(secret) : / is /i.test(lead) && !/\d/.test(secret)),
  },
  {
    kind: 'secret',
    hint: /密[码碼钥鑰]|口令|秘钥|令牌/,
    pattern:
      /(?:密[码碼钥鑰]|口令|秘钥|令牌)(?:\*\*|\\?["'])?\s{0,4}(?:[是为為]\s{0,4}[:：]?|[:：=])(?:\*\*)?\s{0,4}\\?["'“「]?([!#-&(-[\]-~]{4,})/g,
    isHarmless: (secret) =>
      isPlaceholder(secret) || /^(?:[bs]crypt|argon2\w*|base64|sha-?\d+|hash|null)$/i.test(secret),
  },
  {
    kind: 'secret',
    hint: /<\//,
    pattern: /(?:password|passphrase|secret|token|api_?key)>([^\s<>]{4,512})(?=<\/)/gi,
    isHarmless: isTrivial,
  },
  {
    kind: 'secret',
    hint: /-p|identified by|--[a-z]{1,16}-/i,
    pattern: new RegExp(String.raw`${COMMANDS}(?:${QUOTE})?(${VALUE}{4,})`, 'gi'),
    isHarmless: (secret, lead) => isPlaceholder(secret) || secret.startsWith('-') || lead.endsWith('-P'),
  },
  {
    kind: 'secret',
    hint: NAME_HINT,
    pattern: new RegExp(String.raw`(?:${LIKELY_PLACES})(?:${QUOTE})?(${VALUE}{8,})`, 'gi'),
    isHarmless: (secret) => !looksGenerated(secret),
  },
]

/** V8 keeps a stack entry for each character that `x{n,}` takes, and overflows on megabytes. `x{n}x*` keeps none. */
function uncounted({ source, flags }: RegExp): RegExp {
  return new RegExp(source.replace(/(\\w|\[(?:\\.|[^\]\\])*\])\{(\d+),\}/g, '$1{$2}$1*'), flags)
}

export const SECRET_SHAPES = SHAPES.map((shape): SecretShape => ({
  ...shape,
  pattern: uncounted(shape.pattern),
}))
