import type { CallFailure } from '../../base/call-failure.ts'

type Meaning = Omit<CallFailure, 'harnessCode' | 'message'>

const refusal = (code: Meaning['code']): Meaning => ({ code, refused: true })
const NO_SUCH_MODEL: Meaning = { ...refusal('call-failed'), about: 'model' }
const SIGNED_OUT: Meaning = { ...refusal('no-api-key'), reason: 'signed-out' }

const MEANINGS = new Map<string, Meaning>([
  ['ABORTED', { code: 'timeout', refused: false }],
  ['TIMEOUT', { code: 'timeout', refused: false }],
  ['EMPTY_RESPONSE', { code: 'empty-response', refused: false }],
  // The Messages adapter (0.1.7 on) ends a tool call with invalid JSON this way, and reports no usage.
  ['MALFORMED_RESPONSE', { code: 'empty-response', refused: false, about: 'answer' }],
  ['MISSING_CREDENTIAL', refusal('no-api-key')],
  ['INVALID_CREDENTIAL', refusal('no-api-key')],
  ['AUTH', refusal('no-api-key')],
  ['QUOTA', refusal('no-credit')],
  ['HTTP_402', refusal('no-credit')],
  ['RATE_LIMIT', refusal('rate-limited')],
  ['NO_ADAPTER', refusal('no-llm')],
  ['SERVER', refusal('call-failed')],
  ['CONTEXT_WINDOW_EXCEEDED', refusal('call-failed')],
  ['UNSUPPORTED_REASONING_EFFORT', { ...refusal('call-failed'), about: 'effort' }],
  ['INVALID_REQUEST', NO_SUCH_MODEL],
  ['HTTP_404', NO_SUCH_MODEL],
  ['UNKNOWN_MODEL', NO_SUCH_MODEL],
  // The sign-in route, `deepseek-account`.
  ['ACCOUNT_QUOTA', refusal('no-credit')],
  ['ACCOUNT_SIGN_IN_REQUIRED', SIGNED_OUT],
  ['ACCOUNT_TOKEN_INVALID', SIGNED_OUT],
  ['CLIENT_UPGRADE_REQUIRED', { ...refusal('no-llm'), reason: 'harness-too-old' }],
])

/** `UNSUPPORTED_CONTENT` is missing on purpose: it is also raised in the middle of an answer. */
const OTHER_REFUSALS = /^(?:HTTP_\d+|\w+_CREDENTIAL|UNSUPPORTED_(?!CONTENT$)\w+)$/

/** An unknown code may have been billed, so it counts against the limits. */
export function classifyFailure(harnessCode: string, message = ''): CallFailure {
  const meaning = MEANINGS.get(harnessCode) ?? {
    code: 'call-failed',
    refused: OTHER_REFUSALS.test(harnessCode),
  }
  return { ...meaning, harnessCode, message }
}
