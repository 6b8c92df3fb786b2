import { asFailure } from '../core/base/failure.ts'
import { explainFailure } from '../core/operations/views/sentences.ts'
import type { Explained, FailedAnswer } from '../core/operations/views/sentences.ts'
import { MESSAGES } from './i18n/messages.ts'
import type { Key, T } from './i18n/words.ts'

export const EXIT = { failed: 1, misuse: 2, interrupted: 130 }

/** Ends a command. `answer` is what `--json` prints, and the message names the cause and the remedy. */
export class CommandError extends Error {
  readonly answer: FailedAnswer
  readonly status: number

  constructor(answer: FailedAnswer, message: string, status = EXIT.failed) {
    super(message)
    this.answer = answer
    this.status = status
  }
}

/** Explains a failure. Where a command would help, the sentence names it; otherwise it is the one that the browser shows. */
export function explain(t: T, failure: Explained): string {
  const { code, detail } = failure
  if (code === 'no-session' && detail === 'last') return t('refused.noLast')
  const key = `refused.${code}`
  return key in MESSAGES ? t(key as Key, { detail }) : explainFailure(t, failure)
}

export function errorOf(t: T, answer: FailedAnswer, message = explain(t, answer)): CommandError {
  return new CommandError(
    answer,
    message,
    answer.code === 'bad-request' && !answer.reason ? EXIT.misuse : EXIT.failed,
  )
}

export function asCommandError(t: T, error: unknown): CommandError {
  if (error instanceof CommandError) return error
  const { code, message, fields } = asFailure(error)
  return errorOf(t, { ok: false, ...fields, code, detail: message })
}

export const misuse = (message: string, detail = message): CommandError =>
  new CommandError({ ok: false, code: 'bad-request', detail }, message, EXIT.misuse)

export const failedWith = (code: string, message: string, detail = ''): CommandError =>
  new CommandError({ ok: false, code, detail }, message)

export const needsYes = (message: string): CommandError =>
  new CommandError({ ok: false, code: 'needs-confirmation', detail: '--yes' }, message, EXIT.misuse)
