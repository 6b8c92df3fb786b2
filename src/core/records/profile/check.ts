import * as z from 'zod'
import { oneLine } from '../../base/text/plain.ts'
import { stored } from '../../store/json-file.ts'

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

export type Conditions = z.output<z.ZodObject<typeof conditionsShape>>
export type Check = z.output<typeof checkSchema>

export const NO_CONDITIONS: Conditions = { commands: [], paths: [], text: '', in: [], after: [], run: '' }

export function conditionsOf({ commands, paths, text, in: inside, after, run }: Conditions): Conditions {
  return { commands, paths, text, in: inside, after, run }
}

/** Without blank or repeated entries. A pattern is kept as it is, since its spaces count. */
export function tidyConditions({ commands, paths, text, in: inside, after, run }: Conditions): Conditions {
  const tidy = (entries: readonly string[]): string[] => [...new Set(entries.map(oneLine).filter(Boolean))]
  return {
    commands: tidy(commands),
    paths: tidy(paths),
    text,
    in: tidy(inside),
    after: tidy(after),
    run: run.trim(),
  }
}

/** Conditions as a user or a file gives them. */
export const typedConditions = z.object(conditionsShape).transform(tidyConditions)
