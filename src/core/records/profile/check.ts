import * as z from 'zod'
import { oneLine } from '../../base/text/plain.ts'
import { stored } from '../../store/json-file.ts'

/** The most commands or globs in one list. */
export const MAX_CHECK_ENTRIES = 20

const list = z.array(z.string()).prefault([])
const time = z.number().nonnegative().default(0)

/** What a check looks for. The fields are named after the command's flags, and any of the kinds may be combined. */
const conditionsShape = {
  commands: list,
  paths: list,
  /** A pattern, and the globs of the files in which it counts. With no glob it counts in every file. */
  text: z.string().default(''),
  in: list,
  /** After a change to these files, `run` must run before the turn ends. */
  after: list,
  run: z.string().default(''),
  /** Files that must not be read. */
  read: list,
  /** Patterns that the arguments or the input of one of `commands` must match, and must not. */
  with: z.string().default(''),
  unless: z.string().default(''),
  /** A name or a glob. The check counts only while the checkout is on that branch. */
  branch: z.string().default(''),
  /** `paths` count only for a file that is already there. */
  existing: z.boolean().default(false),
  /** The model judges each finished turn. The matcher ignores it. */
  judge: z.boolean().default(false),
}

export const checkSchema = stored({
  ...conditionsShape,
  by: z.enum(['user', 'model']).default('user'),
  /** When the conditions were set. Counts from before then are about another check. */
  setAt: time,
  /** A hash of the wording that the check was made for. */
  wording: z.string().default(''),
  /** The user's own choice, which overrules the setting `armChecks`. */
  chosen: z.enum(['armed', 'watching']).optional(),
  /** When the user last chose, or had to say the rule again. Overrides are counted from then. */
  chosenAt: time,
  repeatedAt: time,
  /** When it went back to watching after too many overrides, or 0. */
  overriddenAt: time,
})

const conditionsSchema = z.object(conditionsShape)

export type Conditions = z.output<typeof conditionsSchema>
export type Check = z.output<typeof checkSchema>

/** Only the conditions, always in one order, so that two checks can be compared as JSON. */
export const conditionsOf = (given: Partial<Conditions>): Conditions => conditionsSchema.parse(given)

/** Without blank or repeated entries. A pattern is kept as it is, since its spaces count. */
export function tidyConditions(given: Partial<Conditions>): Conditions {
  const tidy = (entries: readonly string[]): string[] => [...new Set(entries.map(oneLine).filter(Boolean))]
  const conditions = conditionsOf(given)
  for (const key of ['commands', 'paths', 'in', 'after', 'read'] as const)
    conditions[key] = tidy(conditions[key])
  return { ...conditions, run: conditions.run.trim(), branch: conditions.branch.trim() }
}

/** Conditions as a user or a file gives them. */
export const typedConditions = conditionsSchema.transform(tidyConditions)
