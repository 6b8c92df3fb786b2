import type { Code, Failure } from './failure.ts'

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
