import { Failure } from '../base/failure.ts'
import { typedConditions } from '../records/profile/check.ts'
import type { Conditions } from '../records/profile/check.ts'
import { existedAt } from '../store/user-files.ts'
import type { Action } from '../timeline/action.ts'
import { compileOnce, examineAt, filesOnDisk } from './apply.ts'
import type { Files, Match } from './matching/match.ts'
import { applySteps, isDue } from './turn-watch.ts'

/** What a trial takes to be so, in place of the disk: the branch, and whether the files are there already. */
export type Scene = Pick<Conditions, 'branch' | 'existing'>

/**
 * The first way in which a turn of only these actions would break the check. With no scene, the branch and the files
 * are those of the folder; if there is no such folder, they are as the check asks. All text is taken to be new.
 */
export function tryActions(
  conditions: Conditions,
  folder: string,
  actions: readonly Action[],
  scene: Scene | undefined = existedAt(folder, Infinity, true) ? undefined : conditions,
): Omit<Match, 'id'> | null {
  const files: Files = {
    ...filesOnDisk(() => Infinity),
    read: () => '',
    real: (path) => path,
    ...(scene && { existed: () => scene.existing, branch: () => scene.branch }),
  }
  const check = { id: '', compiled: compileOnce(conditions), roots: [folder] }
  const found = actions.map((action) => examineAt([check], action, folder, files))
  const steps = found.flatMap((each) => each.steps)
  const unfinished = isDue(applySteps({}, steps), check.id)
  return (
    found.flatMap((each) => each.matches)[0] ?? (unfinished ? { kind: 'finish', what: conditions.run } : null)
  )
}

/**
 * An armed `finish` check tells the agent to run its command. Unless the user wrote the check, that must be a
 * command which the directive itself names.
 */
export function runsOnlyWhatIsSaid({ run }: Conditions, text: string): boolean {
  const spaced = (words: string): string => words.replace(/\s+/g, ' ').trim()
  // It must be whole words: "pnpm test" does not name `npm test`, and "make test:unit" does not name `make test`.
  const isSaid = (command: string): boolean =>
    new RegExp(`(?<![\\w/-])${command.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}(?![:.]?[\\w/-])`).test(
      spaced(text),
    )
  return run.split(/&&|[;\n]/).every((command) => !command.trim() || isSaid(spaced(command)))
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
