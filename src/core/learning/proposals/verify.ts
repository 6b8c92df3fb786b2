import { Failure } from '../../base/failure.ts'
import { paths } from '../../base/paths.ts'
import { OutOfTime } from '../../checks/limits.ts'
import { runsOnlyWhatIsSaid, tryActions } from '../../checks/try.ts'
import { tidyConditions } from '../../records/profile/check.ts'
import type { Conditions } from '../../records/profile/check.ts'
import type { Action } from '../../timeline/action.ts'
import type { Example, Proposal } from './prompt.ts'

/** The examples are tried in this folder, which need not exist. */
const FOLDER = paths.resolve('/', 'project')

function actionsOf({ path, text, command }: Example): Action[] {
  const write: Action = { kind: 'files', files: [{ path, content: { how: 'replace', text } }] }
  const run: Action = { kind: 'shell', dialect: 'bash', command, workdir: '' }
  return [...(path ? [write] : []), ...(command ? [run] : [])]
}

/** A proposal's conditions, if they are valid and get all of its own examples right. `text` is its directive's. */
export function verified(proposal: Proposal, text: string): Conditions | undefined {
  const conditions = tidyConditions(proposal)
  const allGive = (examples: readonly Example[], broken: boolean): boolean => {
    const turns = examples.map(actionsOf).filter((actions) => actions.length > 0)
    return (
      turns.length > 0 &&
      turns.every((actions) => (tryActions(conditions, FOLDER, actions) !== null) === broken)
    )
  }
  try {
    const holds =
      runsOnlyWhatIsSaid(conditions, text) &&
      allGive(proposal.breaks, true) &&
      allGive(proposal.passes, false)
    return holds ? conditions : undefined
  } catch (error) {
    if (error instanceof Failure || error instanceof OutOfTime) return undefined
    throw error
  }
}
