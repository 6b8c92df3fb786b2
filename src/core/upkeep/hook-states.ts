import { hookInstalls } from '../agents/hook-installs.ts'
import type { HookInstall } from '../agents/hook-installs.ts'
import { AGENTS, onPath } from '../agents/registry.ts'
import type { Tacit } from '../context/tacit.ts'
import { lastHookAt } from '../records/hook-sessions.ts'

export interface HookState extends HookInstall {
  /** The first thing that keeps Tacit from working in the agent. */
  state: 'broken' | 'untrusted' | 'never-ran' | 'no-command' | 'ok'
  program: string
}

/** The agents that have Tacit's hooks. */
export function hookStates(tacit: Tacit): HookState[] {
  return hookInstalls(tacit.store.home)
    .filter(({ installed }) => installed)
    .map((install) => {
      const { program, needsTrust } = AGENTS[install.agent]
      const stateOf = (): HookState['state'] => {
        if (install.version === null) return 'broken'
        // An unreadable database has a check of its own.
        if (tacit.store.attempt(() => lastHookAt(tacit, install.agent)) === 0)
          return needsTrust ? 'untrusted' : 'never-ran'
        return onPath(program).length > 0 ? 'ok' : 'no-command'
      }
      return { ...install, program, state: stateOf() }
    })
}

export type HookFinding = `hooks-${HookState['state'] | 'other-version'}`

/** With the values for its sentence. `own` is the version of the command that asks. */
export function hookFinding(hooks: HookState, own: string): [HookFinding, Record<string, string>] {
  const { state, agent, title, file, program, version } = hooks
  const finding = state !== 'broken' && version !== own ? 'other-version' : state
  return [`hooks-${finding}`, { agent, title, file, program, version: version ?? '', own }]
}
