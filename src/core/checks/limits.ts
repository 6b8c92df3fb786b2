import { Failure } from '../base/failure.ts'

/** The most that one check may hold. A model writes checks, so each limit also bounds the time of a match. */
export const CHECK_LIMITS = {
  /** Characters in one command, glob or pattern. */
  chars: 200,
  /** Instructions in a compiled pattern. A counted repeat such as `a{500}` takes one for each round. */
  patternSize: 300,
  /** Of each of these in a glob: `*` in one name, `**`, and `{…}`. */
  wildcards: 3,
}

/** A call that has no verdict after this long is let through. */
const MATCH_TIMEOUT_MS = 1000

export const MAX_REMINDERS_IN_TURN = 5

/** Called between the steps of a match. It throws `OutOfTime` once the match has taken too long. */
export type Tick = () => void

export class OutOfTime extends Error {}

/** Not by `performance`, whose first use would add a twentieth to the hook before a tool call. */
export function timeLimit(ms = MATCH_TIMEOUT_MS): Tick {
  const until = process.uptime() + ms / 1000
  return () => {
    if (process.uptime() > until) throw new OutOfTime(`A check took more than ${ms} ms.`)
  }
}

/** Why a check is refused. Each reason has a message, under `error.check-<reason>`. */
type CheckFault =
  | 'empty'
  | 'too-long'
  | 'too-many'
  | 'command'
  | 'command-wildcard'
  | 'run'
  | 'glob'
  | 'glob-outside'
  | 'glob-wildcards'
  | 'only-exceptions'
  | 'pattern'
  | 'pattern-size'
  | 'pattern-empty'
  | 'in-alone'
  | 'with-alone'
  | 'existing-alone'
  | 'branch-alone'
  | 'judge-alone'
  | 'half-finish'
  | 'secret'
  | 'none'

/** `detail` names the command, glob or pattern that is at fault. */
export const refuse = (reason: CheckFault, detail = ''): Failure =>
  new Failure('bad-check', detail, { reason: `check-${reason}` })
