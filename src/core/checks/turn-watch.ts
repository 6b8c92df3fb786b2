// The rules of reminding within one turn, as changes to its `Watch`. It touches no store and loads no matcher.
import type { CheckTally } from '../records/checks.ts'
import type { Check } from '../records/profile/check.ts'
import type { Dues, FinishStep, Watch } from '../records/watches.ts'
import { FINISH_LABEL, REMINDER_LABEL } from '../timeline/labels.ts'

const MAX_REMINDERS_IN_TURN = 5

export interface LiveCheck {
  id: string
  /** The directive as the conversation has it. */
  text: string
  scope: string
  conditions: Check
  armed: boolean
}

/** A turn's watch, then those of the turns that started it. The last one is the person's, and has the tallies. */
export type Watches = [Watch, ...Watch[]]

interface Call {
  id: string
  /** Two calls with one key are the very same call. */
  key: string
  matched: LiveCheck[]
  steps: FinishStep[]
}

/** Takes the steps of a call that really ran. */
export function applySteps(dues: Dues, steps: readonly FinishStep[]): Dues {
  for (const step of steps)
    dues[step.id] =
      'due' in step
        ? [...Array(step.due).keys()]
        : (dues[step.id] ?? []).filter((index) => index !== step.index)
  return dues
}

export const isDue = (dues: Dues, id: string): boolean => Boolean(dues[id]?.length)

function tallyOf(watches: Watches, id: string): CheckTally {
  const { tallies } = watches.at(-1) ?? watches[0]
  return (tallies[id] ??= { reminders: 0, overrides: 0, broken: false })
}

/** A reminder to run something is not heeded until that has run. */
export function talliesOf({ tallies, told, dues }: Watch): [id: string, tally: CheckTally][] {
  return Object.entries(tallies).map(([id, tally]) => [
    id,
    { ...tally, broken: tally.broken || (Boolean(told?.includes(id)) && isDue(dues, id)) },
  ])
}

/** Returns the reminder with which to turn the call back, or ''. */
export function beforeCall(watches: Watches, { id, key, matched, steps }: Call, mayRemind: boolean): string {
  const [{ calls, reminded }] = watches
  const armed = matched.filter((check) => check.armed)
  const isOver = key in reminded || Object.keys(reminded).length >= MAX_REMINDERS_IN_TURN
  if (armed.length === 0 || !mayRemind || isOver) {
    calls[id] = { matched: matched.map((check) => check.id), steps, key }
    return ''
  }
  reminded[key] = armed.map((check) => check.id)
  for (const check of armed) tallyOf(watches, check.id).reminders++
  return [
    REMINDER_LABEL,
    ...armed.map(({ text }) => `- ${text}`),
    'Do it in the way that the user asked. If they want exactly this call now, make the very same call again and it will go through.',
  ].join('\n')
}

export function afterCall(watches: Watches, callId: string, ran: boolean): void {
  const [{ calls, reminded }] = watches
  const call = calls[callId]
  delete calls[callId]
  if (!call || !ran) return
  const waiting = reminded[call.key] ?? []
  for (const id of call.matched) {
    const tally = tallyOf(watches, id)
    tally.broken = true
    if (waiting.includes(id)) tally.overrides += waiting.splice(waiting.indexOf(id), 1).length
  }
  for (const { dues } of watches) applySteps(dues, call.steps)
}

/** The turn is about to end. Returns the one reminder of the `finish` checks that are due, or ''. */
export function beforeStop(watches: Watches, checks: readonly LiveCheck[]): string {
  const [watch] = watches
  const due = checks.filter(({ id }) => isDue(watch.dues, id))
  const toTell = watch.told ? [] : due.filter(({ armed }) => armed)
  if (toTell.length > 0) {
    watch.told = toTell.map(({ id }) => id)
    for (const id of watch.told) tallyOf(watches, id).reminders++
    return [
      FINISH_LABEL,
      ...toTell.map(
        ({ text, conditions }) => `- ${text}\n  Not run since your last change: ${conditions.run}`,
      ),
      'Run it now, or say why it is not needed. Then end with your whole answer again, since the user may see only your last message. You will not be reminded again in this turn.',
    ].join('\n')
  }
  // The conversation that started a subagent may still run the command.
  for (const { id } of watch.parent ? [] : due) {
    const tally = tallyOf(watches, id)
    tally.broken = true
    if (watch.told?.includes(id)) tally.overrides ||= 1
  }
  return ''
}
