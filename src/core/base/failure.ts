export type ModelCode =
  | 'no-llm'
  | 'empty-response'
  | 'timeout'
  | 'no-api-key'
  | 'no-credit'
  | 'rate-limited'
  | 'call-failed'
  | 'budget-exceeded'

export type Code =
  | ModelCode
  | 'disk-full'
  | 'store-read-only'
  | 'store-busy'
  | 'damaged-database'
  | 'damaged-settings'
  | 'damaged-profile'
  | 'last-good-used'
  | 'newer-format'
  | 'bad-request'
  | 'bad-json'
  | 'bad-file'
  | 'bad-backup'
  | 'bad-check'
  | 'bad-install'
  | 'install-failed'
  | 'no-harness'
  | 'harness-drift'
  | 'too-large'
  | 'forbidden'
  | 'internal'
  | 'busy'
  | 'no-session'
  | 'not-retained'
  | 'continuation'
  | 'already-analyzed'
  | 'excluded-workspace'
  | 'forgotten'
  | 'paused'
  | 'unknown-rewrite'
  | 'unknown-run'
  | 'unknown-report'
  | 'unknown-directive'
  | 'ambiguous-id'
  | 'directive-policy'
  | 'looks-secret'
  | 'scope-full'
  | 'duplicate-directive'
  | 'changed-meanwhile'
  | 'unknown-change'
  | 'nothing-to-undo'
  | 'unknown-item'
  | 'not-testable'
  | 'in-agents-md'

/** An expected failure. An operation turns it into `{ok: false, code, detail}`, with `fields` added. */
export class Failure extends Error {
  readonly code: Code
  readonly fields: object

  constructor(code: Code, detail = '', fields: object = {}) {
    super(detail)
    this.code = code
    this.fields = fields
  }

  /** The same failure with more fields, such as what was done before it. */
  with(fields: object): Failure {
    return new Failure(this.code, this.message, { ...this.fields, ...fields })
  }
}

/** For something that a later release wrote. `known` is the latest version that this one reads. */
export const newerFormat = (name: string, version: number, known: number): Failure =>
  new Failure('newer-format', `${name} has format version ${version}; this Tacit reads ${known}`)

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error
  return new Failure('internal', error instanceof Error ? error.message : String(error))
}

/** For work whose error the caller at most reports, such as parsing text that may not be JSON. */
export function orUndefined<T>(work: () => T, report?: (error: unknown) => void): T | undefined {
  try {
    return work()
  } catch (error) {
    report?.(error)
    return undefined
  }
}

/** Why a model call failed, in Tacit's own terms. The model port translates the harness's codes into this. */
export interface CallFailure {
  code: ModelCode
  /** Narrows `code`, where its usual remedy would be the wrong one. */
  reason?: 'signed-out' | 'harness-too-old' | 'content-refused'
  /** The harness's own code. It is recorded and shown, and never interpreted. */
  harnessCode: string
  message: string
  /** The provider turned the call down or never got it, so there is no bill. */
  refused: boolean
  /** There was nothing to take the call, so none was made. */
  unsent?: true
  /** What the failure objects to, where a changed request could succeed. */
  about?: 'effort' | 'model' | 'answer'
  /** The harness was not there to take the call, as while it exits. That says nothing about the model. */
  interrupted?: true
}

/** A failure as plain data: what a screen needs in order to explain it later. */
export interface Cause {
  code: Code
  detail: string
  reason?: string
  setting?: string
}

export function causeOf({ code, message, fields }: Failure): Cause {
  const { reason, setting }: Partial<Cause> = fields
  return { code, detail: message, ...(reason && { reason }), ...(setting && { setting }) }
}
