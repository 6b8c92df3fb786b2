// Whether what follows a credential's name is one.

const PLACEHOLDER =
  /^(?:\[redacted:|\$[{(]|\$[A-Z_]+$|\$[a-z_]+$|\{\{|\{\w+\}$|%\w+%$|<[^>]*>?$|[*x.…]+$|your[_ -])/
const KEYWORD =
  /^(?:string|str|number|int|bool|boolean|bytes|any|unknown|null|nil|none|undefined|true|false|await|new|this|self|function|async|required|optional|expired|invalid|missing|value|input|write|read|include|omit|same-origin)$/i

export const isPlaceholder = (secret: string): boolean => PLACEHOLDER.test(secret.slice(0, 200))

/** Whether an unquoted value is code or prose that only names a credential. */
export function onlyNames(secret: string, lead: string, after: string): boolean {
  if (secret.length > 200) return false
  if (/^(?:OLD)?PWD=$/.test(lead) && secret.startsWith('/')) return true
  if (
    isPlaceholder(secret) ||
    KEYWORD.test(secret) ||
    (/^token/i.test(lead) ? /^\d{1,7}$/ : /^\d{1,3}$/).test(secret)
  )
    return true
  if (/^[A-Za-z_$][\w$.?]*(?:[([]|<\w)/.test(secret)) return true
  if (/^[A-Za-z_$][A-Za-z_$]*(?:\??\.[A-Za-z_$][\w$]*)+!?$/.test(secret)) return true
  if (/^[{[(/~]/.test(secret) && !/\d/.test(secret)) return true
  if (!/^[A-Za-z_]+[.?]?$/.test(secret)) return false
  if (/^[A-Z_-]+=$/.test(lead)) return false
  if (/(?:token|password|secret|key|pwd|hash)$/i.test(secret) || /^[,;)]/.test(after)) return true
  if (/\S=$/.test(lead) || secret.length >= 24) return false
  return !(/^pass.*[:：]\s*$/i.test(lead) && /^(?:$|[\r\n\\"'])/.test(after))
}

/** Whether a quoted value is too plain to be a credential. */
export function isTrivial(secret: string): boolean {
  return isPlaceholder(secret) || KEYWORD.test(secret) || (secret.length < 4 && !/\w/.test(secret))
}

/** Where the name alone is weak evidence, the value must mix letters and digits as a generated one does. */
export function looksGenerated(secret: string): boolean {
  const head = secret.slice(0, 200)
  const turns = head.match(/[A-Za-z]\d|\d[A-Za-z]/g)?.length ?? 0
  return (
    head.length >= 8 &&
    turns >= 2 &&
    !isPlaceholder(head) &&
    !/^[./~{[(]|:\/\/|\.[a-z]{2,5}$|^[\da-f]{8}-[\da-f]{4}-/.test(head)
  )
}

/** The word "basic" is followed by a credential only if that is a name and a password in base64. */
export function isBasicPair(secret: string): boolean {
  return /^[ -~]*:[ -~]*$/.test(Buffer.from(secret.slice(0, 200), 'base64').toString('latin1'))
}
