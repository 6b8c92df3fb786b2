import type { CallFailure } from '../../base/failure.ts'

type Meaning = Omit<CallFailure, 'harnessCode' | 'message'>

const refused = (code: Meaning['code']): Meaning => ({ code, refused: true })
const NO_SUCH_MODEL: Meaning = { ...refused('call-failed'), about: 'model' }
const SIGNED_OUT: Meaning = { ...refused('no-api-key'), reason: 'signed-out' }
const CONTENT_REFUSED: Meaning = { ...refused('call-failed'), reason: 'content-refused' }

const MEANINGS = new Map<string, Meaning>([
  ['ABORTED', { code: 'timeout', refused: false }],
  ['TIMEOUT', { code: 'timeout', refused: false }],
  ['EMPTY_RESPONSE', { code: 'empty-response', refused: false }],
  // The Messages adapter (0.1.7 on) ends a tool call with invalid JSON this way, and reports no usage.
  ['MALFORMED_RESPONSE', { code: 'empty-response', refused: false, about: 'answer' }],
  // Other providers' routes do the same with this code, from 0.2.3.
  ['INVALID_TOOL_ARGUMENTS', { code: 'empty-response', refused: false, about: 'answer' }],
  ['MISSING_CREDENTIAL', refused('no-api-key')],
  ['INVALID_CREDENTIAL', refused('no-api-key')],
  ['AUTH', refused('no-api-key')],
  ['QUOTA', refused('no-credit')],
  ['HTTP_402', refused('no-credit')],
  ['RATE_LIMIT', refused('rate-limited')],
  ['NO_ADAPTER', { ...refused('no-llm'), unsent: true }],
  ['CONTENT_REFUSED', CONTENT_REFUSED],
  ['SERVER', refused('call-failed')],
  ['CONTEXT_WINDOW_EXCEEDED', refused('call-failed')],
  ['UNSUPPORTED_REASONING_EFFORT', { ...refused('call-failed'), about: 'effort' }],
  ['INVALID_REQUEST', NO_SUCH_MODEL],
  ['HTTP_404', NO_SUCH_MODEL],
  ['UNKNOWN_MODEL', NO_SUCH_MODEL],
  ['MODEL_UNSUPPORTED', NO_SUCH_MODEL],
  // The sign-in route, `deepseek-account`.
  ['ACCOUNT_QUOTA', refused('no-credit')],
  ['ACCOUNT_SIGN_IN_REQUIRED', SIGNED_OUT],
  ['ACCOUNT_TOKEN_INVALID', SIGNED_OUT],
  ['CLIENT_UPGRADE_REQUIRED', { ...refused('no-llm'), reason: 'harness-too-old' }],
])

/** `UNSUPPORTED_CONTENT` is missing on purpose: it is also raised in the middle of an answer. */
const OTHER_REFUSALS = /^(?:HTTP_\d+|\w+_CREDENTIAL|UNSUPPORTED_(?!CONTENT$)\w+)$/

/** An unknown code may have been billed, so it counts against the limits. */
export function classifyFailure(harnessCode: string, message = ''): CallFailure {
  // Before 0.2.2 the harness has no code for it, and passes on the text of DeepSeek's HTTP 400.
  if (message.includes('Content Exists Risk')) return { ...CONTENT_REFUSED, harnessCode, message }
  const meaning = MEANINGS.get(harnessCode) ?? {
    code: 'call-failed',
    refused: OTHER_REFUSALS.test(harnessCode),
  }
  return { ...meaning, harnessCode, message }
}
