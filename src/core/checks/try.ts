import { Failure } from '../base/failure.ts'
import { typedConditions } from '../records/profile/check.ts'
import type { Conditions } from '../records/profile/check.ts'
import type { Dues } from '../records/watches.ts'
import type { Action } from '../timeline/action.ts'
import { compileOnce, placeAt } from './apply.ts'
import { timeLimit } from './limits.ts'
import { examine } from './matching/match.ts'
import type { Files, Match } from './matching/match.ts'
import { applySteps, isDue } from './turn-watch.ts'

const NO_FILES: Files = { read: () => '', real: (path) => path }

/** The first way in which a turn of only these actions would break the check. Every file is taken to be new. */
export function tryActions(
  conditions: Conditions,
  folder: string,
  actions: readonly Action[],
): Omit<Match, 'id'> | null {
  const check = { id: '', compiled: compileOnce(conditions), roots: [folder] }
  const dues: Dues = {}
  for (const action of actions) {
    const {
      matches: [match],
      steps,
    } = examine([check], action, placeAt(folder), NO_FILES, timeLimit())
    if (match) return { kind: match.kind, what: match.what }
    applySteps(dues, steps)
  }
  return isDue(dues, check.id) ? { kind: 'finish', what: conditions.run } : null
}

/**
 * An armed `finish` check tells the agent to run its command. Unless the user wrote the check, that must be a
 * command which the directive itself names.
 */
export function runsOnlyWhatIsSaid({ run }: Conditions, text: string): boolean {
  const spaced = (words: string): string => words.replace(/\s+/g, ' ').trim()
  // It must be whole words: "pnpm test" does not name `npm test`, and "make test:unit" does not name `make test`.
  const isSaid = (command: string): boolean =>
    spaced(text)
      .split(command)
      .some(
        (after, index, parts) =>
          index > 0 && !/[\w/-]$/.test(parts[index - 1] ?? '') && !/^[:.]?[\w/-]/.test(after),
      )
  return run
    .split(/&&|[;\n]/)
    .map(spaced)
    .filter(Boolean)
    .every(isSaid)
}

/** The conditions of a check from someone else's file, if they are valid and safe for a directive with this text. */
export function importable(check: unknown, text: string): Conditions | undefined {
  const { data } = typedConditions.safeParse(check)
  if (!data || !runsOnlyWhatIsSaid(data, text)) return undefined
  try {
    compileOnce(data)
    return data
  } catch (error) {
    if (error instanceof Failure) return undefined
    throw error
  }
}
