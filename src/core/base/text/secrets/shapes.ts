// Secrets that are recognised by their own form, wherever they stand.
import { patternFinder } from './finder.ts'
import type { Finder } from './finder.ts'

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

export const SHAPES: readonly Finder[] = [
  patternFinder({
    kind: 'private-key',
    hint: /PRIVATE KEY/,
    pattern: new RegExp(String.raw`-----BEGIN ${PEM}[^]*?(?:-----END ${PEM}|$)`, 'g'),
  }),
  patternFinder({
    kind: 'private-key',
    hint: /PRIVATE KEY/,
    pattern: new RegExp(String.raw`(?<![A-Za-z0-9+/=\r\n\\])[A-Za-z0-9+/=\r\n\\]{40,}-----END ${PEM}`, 'g'),
  }),
  patternFinder({
    kind: 'jwt',
    hint: /eyJ/,
    pattern: /(?:(?<![\w-])|(?<=\\[nrt]))eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/g,
  }),
  patternFinder({
    kind: 'api-key',
    hint: /sk-/,
    pattern: new RegExp(String.raw`${START}sk-[\w-]{16,}`, 'g'),
    isSecret: (value) => value.length >= 80 || !/^sk(?:-[a-z]{1,12})+$/.test(value),
  }),
  patternFinder({
    kind: 'token',
    hint: /[_-]|A[KSI][Iz]|LTAI|ya29|hooks\.|hvs\.|SG\./,
    pattern: new RegExp(`${START}(?:${PREFIXED})`, 'g'),
  }),
  // A password's hash, which can be cracked.
  patternFinder({
    hint: /\$/,
    pattern: /\$(?:[156y]|2[aby]|apr1|argon2i?d?)\$[\w./$=,+]{22,}/g,
  }),
]
