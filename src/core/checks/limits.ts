// A model writes checks, so a match has a time limit, and a check that could be slow is refused.
import { Failure } from '../base/failure.ts'
import type { Worded } from '../base/i18n/common.ts'

/** Called between the steps of a match. It throws `OutOfTime` once the match has taken too long. */
export type Tick = () => void

export class OutOfTime extends Error {}

/** Not by `performance`, whose first use would add a twentieth to the hook before a tool call. */
export function timeLimit(ms = 1000): Tick {
  const until = process.uptime() + ms / 1000
  return () => {
    if (process.uptime() > until) throw new OutOfTime(`A check took more than ${ms} ms.`)
  }
}

/** `detail` names the command, glob or pattern that is at fault. */
export const refuse = (reason: Worded<'error.check-'>, detail = ''): Failure =>
  new Failure('bad-check', detail, { reason: `check-${reason}` })
