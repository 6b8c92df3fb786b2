import { Failure } from '../../src/core/base/failure.ts'
import { tryActions } from '../../src/core/checks/try.ts'
import type { Scene } from '../../src/core/checks/try.ts'
import { proposeChecks } from '../../src/core/learning/proposals/propose.ts'
import { conditionsOf } from '../../src/core/records/profile/check.ts'
import type { Conditions } from '../../src/core/records/profile/check.ts'
import { readProfile } from '../../src/core/records/profile/profile.ts'
import type { Action } from '../../src/core/timeline/action.ts'
import { withRun } from '../../src/core/usage/open-run.ts'
import type { Measure } from '../case.ts'

/** A turn of the agent's: a command, or a file that it writes and perhaps a command after that. */
type Calls = string | [path: string, text: string, command?: string]

/** Unless it says otherwise, a turn is on no branch, and its files are new. */
export type Turn = Calls | ({ calls: Calls } & Partial<Scene>)

const staged = (turn: Turn): { calls: Calls } & Scene => ({
  branch: '',
  existing: false,
  ...(typeof turn === 'string' || Array.isArray(turn) ? { calls: turn } : turn),
})

export interface ChecksCase {
  directive: string
  /** Absent if a program cannot test the directive. The model is never shown these turns. */
  check?: { example: Partial<Conditions>; breaks: Turn[]; passes: Turn[] }
}

function actionsOf(turn: Calls): Action[] {
  if (typeof turn === 'string') return [{ kind: 'shell', dialect: 'bash', command: turn, workdir: '' }]
  const [path, text, command] = turn
  return [
    { kind: 'files', files: [{ path, content: { how: 'replace', text } }] },
    ...(command ? actionsOf(command) : []),
  ]
}

function labelOf(turn: Turn): string {
  const { calls, branch, existing } = staged(turn)
  const what =
    typeof calls === 'string'
      ? calls
      : `write ${calls[0]}: ${calls[1]}${calls[2] ? `, then ${calls[2]}` : ''}`
  return `${what}${branch && ` (on ${branch})`}${existing ? ' (the file exists)' : ''}`
}

/** A finding is a check that Tacit kept. It is right if it matches every turn that breaks the directive, and no other. */
export const checks: Measure<ChecksCase> = {
  wanted: ({ check }) => (check ? [{ facts: { matches: check.breaks.map(labelOf) } }] : []),
  async ask(stage, { directive, check }) {
    const [{ tacit, route }, cwd] = [stage, stage.workspace()]
    await stage.seed([directive])
    const { run } = await withRun(tacit, { type: 'check-proposal', trigger: 'auto', cwd }, async (open) => {
      await proposeChecks(tacit, open, route, cwd)
      return {}
    })
    // Tacit takes an unusable answer for "no check", which must not pass a case that wants none.
    if (run?.status === 'failed') throw new Failure('empty-response', 'The answer could not be used.')
    const kept = readProfile(tacit).directives[0]?.check
    if (!kept) return []
    const conditions = conditionsOf(kept)
    const matches = [...(check?.breaks ?? []), ...(check?.passes ?? [])]
      .filter((turn) => tryActions(conditions, cwd, actionsOf(staged(turn).calls), staged(turn)))
      .map(labelOf)
    const given = Object.entries(conditions).filter(([, value]) => String(value || '') !== '')
    return [{ facts: { matches, ...Object.fromEntries(given) } }]
  },
}
