// A model writes checks, so a match has a time limit, and a check that could be slow is refused.
import { Failure } from '../base/failure.ts'
import type { CHECK_WORDS } from '../base/i18n/checks.ts'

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

type ReasonOf<Key> = Key extends `error.check-${infer Reason}` ? Reason : never

/** `detail` names the command, glob or pattern that is at fault. */
export const refuse = (reason: ReasonOf<keyof typeof CHECK_WORDS>, detail = ''): Failure =>
  new Failure('bad-check', detail, { reason: `check-${reason}` })

/** Calls `make` once for each key, and starts afresh once it has `atMost` results. */
export function remembered<Key, Value>(make: (key: Key) => Value, atMost = Infinity): (key: Key) => Value {
  const known = new Map<Key, Value>()
  return (key) => {
    if (known.size > atMost) known.clear()
    const value = known.get(key) ?? make(key)
    known.set(key, value)
    return value
  }
}
