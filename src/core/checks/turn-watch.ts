import type { CheckTally } from '../records/checks.ts'
import type { Conditions } from '../records/profile/check.ts'
import { readWorkFile } from '../store/user-files.ts'
import { normalisePath } from '../store/workspaces.ts'
import type { Action, Outcome } from '../timeline/action.ts'
import { FINISH_LABEL, REMINDER_LABEL } from '../timeline/labels.ts'
import { compileOnce, placeAt, reachOf } from './apply.ts'
import type { Reach } from './apply.ts'
import { Dues } from './dues.ts'
import { MAX_REMINDERS_IN_TURN, timeLimit } from './limits.ts'
import { examine } from './matching/match.ts'
import type { Applied, Files, FinishStep } from './matching/match.ts'
import type { Place } from './shell/effects.ts'

export interface WantedCheck {
  id: string
  /** The directive as the conversation was given it. */
  text: string
  scope: string
  conditions: Conditions
  armed: boolean
}

type HeldCheck = WantedCheck & Applied

interface Call {
  matched: HeldCheck[]
  steps: FinishStep[]
  /** Set if an armed check matched. Two calls with one key are the very same call. */
  key: string | undefined
}

const FILES: Files = { read: readWorkFile, real: normalisePath }

function keyOf(action: Action): string {
  return JSON.stringify(action.kind === 'shell' ? [action.command.trim(), action.workdir] : action)
}

/** One turn of one conversation, as its checks see it. It touches no store. */
export class TurnWatch {
  readonly turn: number
  /** For a subagent, the turn that started it. */
  readonly parent: TurnWatch | undefined
  #checks: HeldCheck[] = []
  readonly #reaches = new Map<string, Reach>()
  readonly #place: Place
  readonly #calls = new Map<number, Call>()
  /** The calls that were turned back, by key, each with the checks that count an override if it then runs. */
  readonly #reminded = new Map<string, string[]>()
  readonly #dues = new Dues()
  /** The `finish` checks that the agent was told of. Undefined until then. */
  #told: string[] | undefined
  readonly #tallies = new Map<string, CheckTally>()
  readonly #unsaved = new Set<string>()

  constructor(turn: number, cwd: string, parent: TurnWatch | undefined) {
    this.turn = turn
    this.parent = parent
    this.#place = placeAt(cwd)
  }

  /** A check that cannot be compiled, as after an edit of the file by hand, is reported and left out. */
  setChecks(wanted: readonly WantedCheck[], report: (error: unknown) => void): void {
    this.#checks = wanted.flatMap((check) => {
      try {
        const reach = this.#reaches.get(check.scope) ?? reachOf(check.scope, this.#place.cwd)
        this.#reaches.set(check.scope, reach)
        return [{ ...check, ...reach, compiled: compileOnce(check.conditions) }]
      } catch (error) {
        report(error)
        return []
      }
    })
  }

  /** Returns the reminder, if the call is to be turned back. `mayRemind` is false if the harness will ask the user about it. */
  before(callId: number, action: Action, mayRemind: boolean): string | undefined {
    const { matches, steps } = examine(this.#checks, action, this.#place, FILES, timeLimit())
    const matched = this.#checks.filter(({ id }) => matches.some((match) => match.id === id))
    const armed = matched.filter((check) => check.armed)
    const key = armed.length > 0 ? keyOf(action) : undefined
    if (matched.length + steps.length > 0) this.#calls.set(callId, { matched, steps, key })
    if (!key || !mayRemind || this.#reminded.has(key) || this.#reminded.size >= MAX_REMINDERS_IN_TURN)
      return undefined
    this.#reminded.set(key, [])
    return [
      REMINDER_LABEL,
      ...armed.map(({ text }) => `- ${text}`),
      'Do it in the way that the user asked. If they want exactly this call now, make the very same call again and it will go through.',
    ].join('\n')
  }

  /** Whether `after` must be told the call's outcome. */
  awaits(callId: number): boolean {
    return this.#calls.has(callId)
  }

  after(callId: number, outcome: Outcome): void {
    const call = this.#calls.get(callId)
    if (!call) return
    this.#calls.delete(callId)
    const waiting = (call.key && this.#reminded.get(call.key)) || []
    for (const { id, armed } of call.matched) {
      const tally = this.#tally(id)
      if (outcome === 'turned-back' && armed) {
        tally.reminders++
        waiting.push(id)
      } else if (outcome === 'ran') {
        tally.broken = true
        if (waiting.includes(id)) tally.overrides += waiting.splice(waiting.indexOf(id), 1).length
      }
    }
    if (outcome === 'ran') this.#applySteps(call.steps)
  }

  /** The turn is about to end. Returns the one reminder of the `finish` checks that are due. */
  stopping(): string | undefined {
    const due = this.#checks.filter(({ id }) => this.#dues.has(id))
    const toTell = this.#told ? [] : due.filter(({ armed }) => armed)
    if (toTell.length > 0) {
      this.#told = toTell.map(({ id }) => id)
      for (const id of this.#told) this.#tally(id).reminders++
      return [
        FINISH_LABEL,
        ...toTell.map(
          ({ text, conditions }) => `- ${text}\n  Not run since your last change: ${conditions.run}`,
        ),
        'Run it now, or say why it is not needed. You will not be reminded again in this turn.',
      ].join('\n')
    }
    // The conversation that started a subagent may still run the command.
    for (const { id } of this.parent ? [] : due) {
      const tally = this.#tally(id)
      tally.broken = true
      if (this.#told?.includes(id)) tally.overrides ||= 1
    }
    return undefined
  }

  /** The tallies that have changed since the last call. A reminder to run something is not heeded until that has run. */
  takeTallies(): [id: string, tally: CheckTally][] {
    if (this.parent) return this.parent.takeTallies()
    const changed = [...this.#tallies].filter(([id]) => this.#unsaved.has(id))
    this.#unsaved.clear()
    const isOwed = (id: string): boolean => Boolean(this.#told?.includes(id)) && this.#dues.has(id)
    return changed.map(([id, tally]) => [id, { ...tally, broken: tally.broken || isOwed(id) }])
  }

  #applySteps(steps: readonly FinishStep[]): void {
    this.#dues.apply(steps)
    for (const { id } of steps) if (this.#told?.includes(id)) this.#tally(id)
    if (this.parent) this.parent.#applySteps(steps)
  }

  /** Returns a check's tally and marks it as unsaved. A subagent uses its parent's. */
  #tally(id: string): CheckTally {
    if (this.parent) return this.parent.#tally(id)
    const tally = this.#tallies.get(id) ?? { reminders: 0, overrides: 0, broken: false }
    this.#tallies.set(id, tally)
    this.#unsaved.add(id)
    return tally
  }
}
