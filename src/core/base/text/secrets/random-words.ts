// Words that are random enough to be masked with no label at all, unless something marks them as public.
import { before } from './finder.ts'
import type { Span } from './finder.ts'
import { strengthOf } from './labels.ts'
import { hasUuid, isHex, isLocation, isPlaceholder, randomness } from './values.ts'

const MIN_LENGTH = 16
const MIN_RANDOMNESS = 11

/** A run of base64 or base64url. Escapes and public PEM blocks are matched only to be skipped. */
const WORD =
  /-----BEGIN (?:CERTIFICATE|[A-Z ]{0,8}PUBLIC KEY)[A-Z ]{0,8}-----[\w+/=\s\\]*|\\[nrt]|%[\dA-F]{2}|([\w+/-]{16}[\w+/-]*={0,2})/g

/** Subresource hashes, ULIDs, IPFS ids, public SSH keys, and the ids that APIs give to their objects. */
const PUBLIC_FORM =
  /^(?:sha\d{1,3}-|[a-z]{1,8}-0[\da-f]{16}$|0[\dA-HJKMNP-TV-Z]{25}$|Qm\w{44}$|baf[yk]|AAAA[BCE]|(?:call|toolu|msg|req|resp|run|thread|asst|file|chatcmpl|cus|sub|pi|ch|evt|price|prod|acct|user|org|dpl|prj|pk)[_-])|abcdefgh|ABCDEFGH/
const PUBLIC_LEAD = /(?:base64,|\bh1:|SHA256:)$/
const LABEL =
  /(?:([A-Za-z]{1,16}) )?([\w.-]{1,40}|[\u4e00-\u9fff]{2,3})[\\"'`*]{0,4}(?: is| ?[:=：是为]|) ?[\\"'`]{0,4}$/

/** In a URL, a random segment is most often a document's id. These mark it as a credential. */
const SECRET_URL = /^rtmp|hook|push|\bbot|token|secret|key|reset|invite|verify|magic|subscribe|\/v\d\/$/i

/** True for `app-7d9f8b6c5-x2x4z` and the like, whose random parts are each too short for a credential. */
function isCompound(word: string): boolean {
  const parts = word.slice(0, 200).split(/[-_/]/)
  const isName = (part: string): boolean =>
    /^(?:[A-Z]?[a-z]{2,}|[A-Z]{4,})$/.test(part) && randomness(part) < 0
  const hasLongPart = parts.some((part) => part.length >= MIN_LENGTH && !isHex(part))
  return !hasLongPart && (parts.some((part) => isName(part) && part.length > 2) || parts.every(isHex))
}

function isRandom(word: string): boolean {
  const score = randomness(word)
  // A long name collects a few points by chance.
  const needed = Math.max(MIN_RANDOMNESS, Math.min(word.length, 96) / 4)
  return word.length >= MIN_LENGTH && score >= needed && !isHex(word) && !hasUuid(word)
}

function inUrl(word: string, start: number, lead: string): Span[] {
  const spans: Span[] = []
  for (const { 0: segment, index } of word.slice(0, 512).matchAll(/[^/]{16,}/g)) {
    const isCredential = isRandom(segment) || (segment.length >= 32 && (isHex(segment) || hasUuid(segment)))
    const url = lead + word.slice(0, index)
    if (isCredential && SECRET_URL.test(url) && !/\/(?:commits?|blob|tree|raw)\//.test(url))
      spans.push({ start: start + index, end: start + index + segment.length, kind: 'token' })
  }
  return spans
}

function isPublic(word: string, lead: string, after: string): boolean {
  const head = word.slice(0, 200)
  if (PUBLIC_FORM.test(head) || PUBLIC_LEAD.test(lead) || isPlaceholder(word) || isCompound(word)) return true
  if (isLocation(head) || (/[.~]$/.test(lead) && word.startsWith('/')) || /\w\\+$/.test(lead)) return true
  if (/^\.[a-z][a-z\d]{0,4}(?![\w-])|^\(/.test(after)) return true
  const [, previous, name] = LABEL.exec(lead.slice(-48)) ?? []
  return name !== undefined && strengthOf(name, previous) === 'public'
}

export function* findRandomWords(text: string): Generator<Span> {
  for (const { 1: word, index: start } of text.matchAll(WORD)) {
    if (!word || (!word.includes('/') && !isRandom(word))) continue
    const end = start + word.length
    const lead = before(text, start, 160)
    const attached = lead.split(/[\s"'<>(]/).at(-1) ?? ''
    const isUrlPath = /:\/\/[^?#]*$/.test(attached) || (attached.endsWith(':') && word.startsWith('//'))
    if (isUrlPath) yield* inUrl(word, start, attached)
    else if (isRandom(word) && !isPublic(word, lead, text.slice(end, end + 8)))
      yield { start, end, kind: 'secret' }
  }
}
