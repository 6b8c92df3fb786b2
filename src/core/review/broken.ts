// What was broken and what was caught: in a span of days, and in one turn.
import type { HookAgent } from '../agents/names.ts'
import { addDays, dayOf, startOfDay } from '../base/calendar.ts'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { isArmed } from '../directives/check-state.ts'
import { findDirective } from '../directives/lifecycle.ts'
import { storedSteering } from '../directives/steering.ts'
import { matchesBetween, matchesIn } from '../records/checks.ts'
import { wordingAt } from '../records/history.ts'
import { hookSession } from '../records/hook-sessions.ts'
import { mistakesBetween } from '../records/journal/held-turns.ts'
import { mistakesIn, placeOfTurn } from '../records/journal/turns.ts'
import { breachesBetween, judgedBreachesIn, judgementsIn } from '../records/judgements.ts'
import { readProfile } from '../records/profile/profile.ts'
import { partFor } from '../records/profile/schema.ts'
import type { Directive, FieldFor } from '../records/profile/schema.ts'
import { isSteering, withExceptionsIn } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { keyOfTurn } from '../records/sources.ts'
import type { TurnId } from '../records/sources.ts'
import { HOLDING, holdingsAt } from '../records/steering.ts'
import { labelWorkspaces, workspaceOf } from '../store/workspaces.ts'

/** A rule, with where and when it holds. */
type Rule = Pick<Directive, 'id' | 'text' | FieldFor<'tag'>>

export interface BrokenRule extends Rule {
  /** The turns in which its check saw it broken, or the user corrected its mistake. */
  broken: number
  /** Other turns, in which only the model judged it broken. */
  judged: number
  /** The reminders that the agent heeded. */
  caught: number
  /** The labels of the workspaces in which either happened. */
  where: string[]
  /** The latest turn in which it was broken, or else caught. */
  last: TurnId
  /** The one thing to do about it. `look` is at the `last` turn. */
  action: 'add-check' | 'arm' | 'reword' | 'look'
}

function actionFor(tacit: Tacit, directive: Directive, broken: number): BrokenRule['action'] {
  if (broken === 0) return 'look'
  if (!directive.check) return 'add-check'
  return isArmed(directive, settingsOf(tacit).armChecks) ? 'reword' : 'arm'
}

const turnsOf = (events: readonly TurnId[]): number => new Set(events.map(keyOfTurn)).size

/** Of the directives that steer, in the seven days that end on `lastDay`. The most often broken come first. */
export function brokenInWeek(tacit: Tacit, lastDay = dayOf(tacit.now())): BrokenRule[] {
  const [from, to] = [startOfDay(addDays(lastDay, -6)), startOfDay(addDays(lastDay, 1))]
  const events = [
    ...matchesBetween(tacit, from, to),
    ...mistakesBetween(tacit, from, to).map((mistake) => ({ ...mistake, broken: 1, heeded: 0 })),
    ...breachesBetween(tacit, from, to).map((each) => ({ ...each, id: each.directiveId, heeded: 0 })),
  ].toSorted((a, b) => b.at - a.at)
  const folders = new Map(
    [...new Set(events.map(({ sessionId }) => sessionId))].map((sessionId) => {
      const cwd = placeOfTurn(tacit, sessionId)?.cwd ?? storedSteering(tacit, sessionId)?.cwd
      return [sessionId, cwd ? workspaceOf(cwd) : '']
    }),
  )
  const labels = labelWorkspaces([...folders.values()].filter(Boolean))
  const profile = readProfile(tacit)
  const withExceptions = withExceptionsIn(profile.directives)
  return [...Map.groupBy(events, ({ id }) => id)]
    .flatMap(([id, own]) => {
      const directive = findDirective(profile, id)
      const breaches = own.filter(({ broken }) => broken)
      const last = breaches[0] ?? own[0]
      if (!directive || !isSteering(directive) || !last) return []
      const [all, broken] = [turnsOf(breaches), turnsOf(breaches.filter((each) => !('quote' in each)))]
      return {
        id,
        text: directive.text,
        ...partFor('tag', withExceptions(directive)),
        broken,
        judged: all - broken,
        caught: own.reduce((sum, { heeded }) => sum + heeded, 0),
        where: [...new Set(own.flatMap(({ sessionId }) => labels.get(folders.get(sessionId) ?? '') ?? []))],
        last: { sessionId: last.sessionId, turn: last.turn },
        action: actionFor(tacit, directive, all),
      }
    })
    .toSorted((a, b) => b.broken - a.broken || b.judged - a.judged || b.caught - a.caught)
}

/** A rule that was broken with no reminder, because its check only watches or the model judged the turn afterwards. */
export interface Breach {
  turn: number
  id: string
  /** As it was worded then. */
  text: string
  judged: boolean
}

export function breachesIn(tacit: Tacit, sessionId: string): Breach[] {
  const watched = matchesIn(tacit, sessionId).filter(({ reminders }) => reminders === 0)
  const judged = judgedBreachesIn(tacit, sessionId).map((each) => ({ ...each, id: each.directiveId }))
  return [...watched, ...judged].map(({ turn, id, at }, index) => ({
    turn,
    id,
    text: wordingAt(tacit, id, at) ?? findDirective(readProfile(tacit), id)?.text ?? '',
    judged: index >= watched.length,
  }))
}

export interface TurnAccount extends TurnId {
  /** Undefined for the harness. */
  agent: HookAgent | undefined
  cwd: string
  endedAt: number
  /** Each directive that was in force, as it was worded then. Those with something to report come first. */
  rules: (Rule & {
    broken: boolean
    /** The model judged it broken. */
    judged: boolean
    corrected: boolean
    reminders: number
    heeded: number
  })[]
  /** What a test withholds is only counted, to keep the user blind to it. */
  withheld: number
}

/** Without `turn`, the conversation's latest finished one. */
export function accountOf(tacit: Tacit, sessionId: string, turn: number | undefined): TurnAccount {
  const row = placeOfTurn(tacit, sessionId, turn)
  if (!row) throw new Failure('not-retained', turn === undefined ? sessionId : String(turn))
  const holdings = holdingsAt(tacit, sessionId, row.endedAt)
  const matches = matchesIn(tacit, sessionId).filter((match) => match.turn === row.turn)
  const mistakes = row.corrected ? mistakesIn(tacit, sessionId, row.turn) : []
  const judged = judgementsIn(tacit, sessionId, row.turn).flatMap((each) =>
    each.broken ? each.directiveId : [],
  )
  const given = holdings.filter(({ held }) => held !== HOLDING.withheld)
  const rules = [...new Set([...matches, ...given].map(({ id }) => id))].map((id) => {
    const { broken = 0, reminders = 0, heeded = 0 } = matches.find((match) => match.id === id) ?? {}
    const directive = findDirective(readProfile(tacit), id)
    return {
      id,
      text: wordingAt(tacit, id, row.endedAt) ?? directive?.text ?? id,
      ...(directive && partFor('tag', directive)),
      broken: broken === 1,
      judged: judged.includes(id),
      corrected: mistakes.includes(id),
      reminders,
      heeded,
    }
  })
  const weight = (rule: TurnAccount['rules'][number]): number =>
    rule.broken || rule.corrected ? 2 : Number(rule.judged || rule.reminders > 0)
  return {
    sessionId,
    agent: hookSession(tacit, sessionId)?.agent,
    turn: row.turn,
    cwd: row.cwd,
    endedAt: row.endedAt,
    rules: rules.toSorted((a, b) => weight(b) - weight(a)),
    withheld: holdings.length - given.length,
  }
}
