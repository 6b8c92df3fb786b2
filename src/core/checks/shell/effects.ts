import type { PathRules } from '../../base/paths.ts'
import type { Action } from '../../timeline/action.ts'
import type { Tick } from '../limits.ts'
import { readBash } from './bash.ts'
import { readPowerShell } from './powershell.ts'
import { isSpent, locate } from './shell.ts'
import type { Effect, Shell } from './shell.ts'

/** Where a call is made. */
export interface Place {
  rules: PathRules
  cwd: string
  home: string
}

const read: Shell['read'] = (dialect, source, shell) => {
  if (!isSpent(shell)) (dialect === 'bash' ? readBash : readPowerShell)(source, shell)
}

/** What an action would do, in order. Nothing is run, and the disk is not read. */
export function effectsOf(action: Action, { rules, cwd, home }: Place, tick: Tick): Effect[] {
  if (action.kind === 'read')
    return action.paths.map((path) => ({ kind: 'read', path: rules.resolve(cwd, path) }))
  if (action.kind === 'files')
    return action.files.map(({ path, content }) => ({
      kind: 'change',
      path: rules.resolve(cwd, path),
      content,
    }))
  const effects: Effect[] = []
  const shell: Shell = {
    rules,
    home,
    cwd,
    pushed: [],
    variables: new Map(),
    managed: false,
    depth: 0,
    effects,
    tick,
    read,
  }
  shell.cwd = locate(shell, action.workdir || '.')
  read(action.dialect, action.command, shell)
  return effects
}
