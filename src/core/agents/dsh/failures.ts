import type { ModelCode } from '../../base/failure.ts'

const CODES = new Map<string, ModelCode>([
  ['ABORTED', 'timeout'],
  ['TIMEOUT', 'timeout'],
  ['MISSING_CREDENTIAL', 'no-api-key'],
  ['INVALID_CREDENTIAL', 'no-api-key'],
  ['AUTH', 'no-api-key'],
  ['QUOTA', 'no-credit'],
  ['HTTP_402', 'no-credit'],
  ['RATE_LIMIT', 'rate-limited'],
  ['EMPTY_RESPONSE', 'empty-response'],
  ['NO_ADAPTER', 'no-llm'],
])

export function codeFor(harnessCode: string): ModelCode {
  return CODES.get(harnessCode) ?? 'call-failed'
}

/** Whether the model may have worked before the call failed. After any other failure there is no bill. */
export function mayBeBilled(harnessCode: string): boolean {
  return !/^(?:HTTP_\d+|AUTH|QUOTA|RATE_LIMIT|SERVER|NO_ADAPTER|\w+_CREDENTIAL|INVALID_REQUEST|UNKNOWN_MODEL|UNSUPPORTED_\w+|CONTEXT_WINDOW_EXCEEDED)$/.test(
    harnessCode,
  )
}

/** Whether the failure is how a route says that it does not have the model. */
export function refusesModel(harnessCode: string): boolean {
  return ['INVALID_REQUEST', 'HTTP_404', 'UNKNOWN_MODEL'].includes(harnessCode)
}
