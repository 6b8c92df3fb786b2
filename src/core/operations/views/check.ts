import { formatUsd } from '../../base/i18n/format.ts'
import type { Settings } from '../../base/settings.ts'
import type { CheckCounts, CheckSummary } from '../../checks/counts.ts'
import type { Match } from '../../checks/matching/match.ts'
import { stateOf } from '../../directives/check-state.ts'
import type { CheckState } from '../../directives/check-state.ts'
import type { Check, Conditions } from '../../records/profile/check.ts'
import type { Directive } from '../../records/profile/schema.ts'
import type { Backtest, PastMatch } from '../../checks/backtest.ts'
import { counted, joined, sentences } from './parts.ts'
import type { Fact, T, Toned } from './parts.ts'

const STATE_TONES = { watching: 'info', armed: 'good', suspended: 'warn' } as const

/** A pattern that only lists words reads as those words: `(?i)prod|live` is "prod" or "live". */
function namePattern(t: T, pattern: string): string {
  const choices = pattern
    .replace(/^\(\?i\)/, '')
    .replaceAll('\\b', '')
    .split('|')
  const isPlain = choices.every((choice) => /^(?:[^\\^$.*+?()[\]{}]|\\\W)+$/.test(choice))
  return isPlain
    ? choices.map((choice) => `"${choice.replace(/\\(.)/g, '$1')}"`).join(t('check.or'))
    : `/${pattern}/`
}

function kindsOf(t: T, conditions: Conditions): string[] {
  const { commands, paths, existing, read, text, in: inside, after, run, branch } = conditions
  const list = (entries: readonly string[]): string => entries.join(t('comma'))
  const globs = (all: readonly string[]): string => {
    const exceptions = all.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1))
    const files = list(all.filter((glob) => !glob.startsWith('!'))) || t('check.anyFile')
    return exceptions.length > 0 ? t('check.except', { files, exceptions: list(exceptions) }) : files
  }
  const narrowed = (what: string, by: 'with' | 'unless'): string =>
    conditions[by] ? t(`check.${by}`, { what, pattern: namePattern(t, conditions[by]) }) : what
  return [
    conditions.judge && t('check.judge'),
    commands.length > 0 && narrowed(narrowed(list(commands), 'with'), 'unless'),
    paths.length > 0 && t(existing ? 'check.existing' : 'check.paths', { files: globs(paths) }),
    read.length > 0 && t('check.read', { files: globs(read) }),
    text !== '' && t('check.text', { text, files: globs(inside) }),
    run !== '' && t('check.finish', { run, files: globs(after) }),
  ].flatMap((what) => (what && branch ? t('check.onBranch', { what, branch }) : what || []))
}

/** A line for each kind that the check has, such as "stops: npm install, npm i". Only an armed check stops anything. */
export function describeConditions(t: T, conditions: Conditions, state: CheckState): string[] {
  const verb = state === 'armed' ? 'check.stops' : 'check.watches'
  return kindsOf(t, conditions).map((what) => (state === 'suspended' ? what : t(verb, { what })))
}

/** A directive's check for a list: its badge and its plain words. */
export function checkLine(
  t: T,
  directive: Directive,
  armChecks: Settings['armChecks'],
): { state: CheckState; badge: Toned; text: string } | undefined {
  if (!directive.check) return undefined
  const { state } = stateOf(directive, armChecks)
  const badge = { text: t(`check.state.${state}`), tone: STATE_TONES[state] }
  return { state, badge, text: joined(...describeConditions(t, directive.check, state)) }
}

/** "Broken in 9 of 120 turns before, and in 1 of 85 since; 4 reminders, 3 heeded." */
export function describeCounts(t: T, { before, since, reminders, heeded }: CheckCounts): string {
  const first = before?.turns ? before : since
  const key = first === since ? 'onlySince' : since.turns > 0 ? 'beforeAndSince' : 'onlyBefore'
  const broken = t(`check.${first.turns > 0 ? key : 'noTurns'}`, {
    broken: first.broken,
    turns: counted(t, 'turn', first.turns),
    brokenSince: since.broken,
    turnsSince: since.turns,
  })
  const values = { broken, reminders: counted(t, 'reminder', reminders), heeded }
  return t(reminders > 0 ? 'check.counts' : 'check.sentence', values)
}

const describeJudged = (t: T, { broken, turns }: CheckCounts['since']): string =>
  t(turns > 0 ? 'judged.since' : 'judged.none', { broken, turns: counted(t, 'turn', turns) })

/** `corrections` is how often the user corrected its mistake, which a check may not see. */
export function checkFacts(t: T, check: CheckSummary, corrections = 0): Fact[] {
  const { judge, counts } = check
  const state = sentences(
    t,
    t(`check.reason.${check.reason}`),
    check.by === 'model' && !judge && t('check.proposed'),
  )
  const figures = sentences(
    t,
    judge ? describeJudged(t, counts.since) : describeCounts(t, counts),
    judge && counts.reminders > 0 && t('judged.told', { turns: counted(t, 'turn', counts.reminders) }),
    corrections > 0 && t('check.corrected', { turns: counted(t, 'turn', corrections) }),
  )
  return [
    [t('check'), describeConditions(t, check, check.state).join('\n')],
    [t('check.state'), state],
    [t('check.counted'), figures],
  ]
}

/** The answer of the box in which a command is tried. */
export function describeTry(t: T, match: Omit<Match, 'id'> | null): Toned {
  return match
    ? { text: t(`check.try.${match.kind}`, { what: match.what }), tone: 'warn' }
    : { text: t('check.try.none'), tone: 'good' }
}

/** The question before a judged check's backtest. */
export const describePlan = (t: T, { turns, usd }: { turns: number; usd: number }): string =>
  t('judged.backtest', { turns: counted(t, 'turn', turns), usd: formatUsd(usd) })

export function describeBacktest(t: T, backtest: Backtest): string {
  const { turns, broken, before, since, corrected, omitted, unreadable, unjudged } = backtest
  if (turns === 0 && unreadable === 0 && !unjudged) return t('backtest.empty')
  const isJudged = unjudged !== undefined
  const conversations = counted(t, 'conversation', backtest.conversations)
  return sentences(
    t,
    isJudged
      ? describeJudged(t, backtest)
      : t('backtest.broken', { broken, turns: counted(t, 'turn', turns), conversations }),
    !isJudged && broken > before && t('backtest.parts', { before, since }),
    !isJudged && broken > before + since && t('backtest.others', { others: broken - before - since }),
    broken > 0 && t('backtest.corrected', { corrected }),
    omitted > 0 && t('backtest.omitted', { omitted }),
    unreadable > 0 && t('backtest.unreadable', { unreadable }),
    isJudged && unjudged > 0 && t('judged.unread', { n: unjudged }),
  )
}

/** What matched in a past turn, and what came of it. */
export function describePastMatch(
  t: T,
  { kind, what, turnedBack, corrected }: PastMatch,
): { what: string; outcome: Toned } {
  const answer = corrected === null ? 'unanswered' : corrected ? 'corrected' : 'accepted'
  return {
    what: kind === 'finish' ? t('backtest.notRun', { run: what }) : what,
    outcome: {
      text: joined(turnedBack && t('backtest.turnedBack'), t(`backtest.then.${answer}`)),
      tone: corrected ? 'bad' : turnedBack ? 'good' : 'plain',
    },
  }
}

/** A check's conditions with no verb, for the history and the inbox. */
export const nameConditions = (t: T, conditions: Conditions): string => joined(...kindsOf(t, conditions))

/** What an edit did to the directive's check. Empty if it did nothing. */
export function describeCheckEdit(t: T, before: Directive, after: Directive): string {
  const name = (check: Check | undefined): string => {
    if (!check) return t('history.noCheck')
    const state =
      check.overriddenAt > 0 ? 'watching' : (check.chosen ?? (check.repeatedAt > 0 ? 'armed' : undefined))
    return state ? joined(...describeConditions(t, check, state)) : nameConditions(t, check)
  }
  const [from, to] = [name(before.check), name(after.check)]
  return from === to ? '' : `${t('check')}: ${from} → ${to}`
}
