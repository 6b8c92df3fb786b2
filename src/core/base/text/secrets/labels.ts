// How strongly a name suggests that its value is a secret. A name that is not known here is no gap:
// its value is then judged by its randomness alone.

/**
 * - `password`: any value that is not code or a placeholder.
 * - `token`: any value with a digit, or a generated one. Lexers and language models have tokens too.
 * - `weak`: a generated value, even a hexadecimal one.
 * - `public`: names an id, a hash or a file, so its value may be random and still be no secret.
 */
export type Strength = 'password' | 'token' | 'weak' | 'unknown' | 'public'

/** Every name that is stronger than `unknown` holds one of these. */
export const CUES =
  'pass|pw|psk|pin|secret|token|key|auth|cred|sig|sess|sid|cookie|salt|code|licen|jwt|bearer|otp|hmac|seed|mnemonic|phrase'
export const CHINESE_PASSWORD = '密[码碼]|口令|授权码'
export const CHINESE_TOKEN = '[密秘私][钥鑰]|令牌|凭[证据]|激活码'

const PASSWORD = new RegExp(
  String.raw`(?:passw(?:or)?d|pass ?(?:phrase|code)|(?<!by|com|sur|tres|over|under|(?:first|second|last|next|one|render|tests?|run) )pass|pwd|(?:\b|root|db|bind|admin)pw|\bpsk|\bpin(?: code)?|secret|masterauth|mnemonic|seed phrase|(?:api|access|private|secret|auth|account|app|signing|encryption|master|shared) ?key|${CHINESE_PASSWORD})(?: ?\d{1,2}| base| value)?$`,
)
const TOKEN = new RegExp(`(?:token|credentials?|creds|${CHINESE_TOKEN})(?: value)?$`)
const WEAK =
  /passw|secret|\b(?:pass|pwd|tokens?|credentials?|auth|authorization|oauth|sig|signature|session|sid|cookie|salt|code|licen[cs]e|jwt|bearer|t?otp|hmac|seed)\b|keys?\b|sess(?:ion)? ?id/
const SECRET_ID = /(?:sess(?:ion)?|secret|access key) ?id$/
const PUBLIC =
  /(?:\b(?:[gu]?u?ids?|cid|arn|hash|sha ?\d*|md5|commit|rev|revision|ref|head|(?<!key )base|parent|tree|digest|checksum|integrity|etag|fingerprint|thumbprint|nonce|cursor|version|build|tag|branch|image|pod|container|trace|traceparent|span|file|filename|path|dir|name|class|slug|model|address|tx|boundary|regex|pattern|format|alphabet|chars|charset|mappings|expected|actual|h1|[a-z]{1,4}clid|list)|\bexisting secret|\b(?:public|pub|publishable|site|host|cache|primary|foreign|partition|sort|row|object|idempotency|routing|dedupe?) ?key|(?:提交|哈希|版本|编号|订单号|单号))$/

/** `dbPass`, `DB_PASS` and `db.pass` all become `db pass`. */
const wordsOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[\s_.-]+/g, ' ')
    .trim()
    .toLowerCase()

/** `previous` is the word before the name, as in "API key" or "cache key". */
export function strengthOf(name: string, previous = ''): Strength {
  const words = wordsOf(`${previous} ${name}`)
  if (SECRET_ID.test(words)) return 'weak'
  if (PUBLIC.test(words)) return 'public'
  if (PASSWORD.test(words)) return 'password'
  if (TOKEN.test(words)) return 'token'
  return WEAK.test(wordsOf(name)) ? 'weak' : 'unknown'
}
