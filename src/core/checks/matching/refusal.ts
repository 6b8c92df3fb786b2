import { Failure } from '../../base/failure.ts'

/** Why a check is refused. Each reason has a message, under `error.check-<reason>`. */
export type Refusal =
  | 'empty'
  | 'too-long'
  | 'too-many'
  | 'command'
  | 'run'
  | 'glob'
  | 'glob-outside'
  | 'glob-wildcards'
  | 'only-exceptions'
  | 'pattern'
  | 'pattern-size'
  | 'pattern-empty'
  | 'in-alone'
  | 'half-finish'
  | 'secret'
  | 'none'

/** `detail` names the command, glob or pattern that is at fault. */
export const refuse = (reason: Refusal, detail = ''): Failure =>
  new Failure('bad-check', detail, { reason: `check-${reason}` })
