import type { Action } from '../../timeline/action.ts'
import type { Tick } from '../limits.ts'
import { readBash } from './bash.ts'
import { readPowerShell } from './powershell.ts'
import { isSpent, locate, subshell } from './shell.ts'
import type { Effect, Place, Shell } from './shell.ts'

const read: Shell['read'] = (dialect, source, shell) => {
  if (!isSpent(shell)) (dialect === 'bash' ? readBash : readPowerShell)(source, subshell(shell))
}

/** What an action would do, in order. Nothing is run, and the disk is not read. */
export function effectsOf(action: Action, place: Place, tick: Tick): Effect[] {
  const resolve = (path: string): string => place.rules.resolve(place.cwd, path)
  if (action.kind === 'read') return action.paths.map((path) => ({ kind: 'read', path: resolve(path) }))
  if (action.kind === 'files')
    return action.files.map(({ path, content }) => ({ kind: 'change', path: resolve(path), content }))
  // Reading a script goes one level down, to 0.
  const shell: Shell = { ...place, pushed: [], variables: new Map(), depth: -1, effects: [], tick, read }
  shell.cwd = locate(shell, action.workdir || '.')
  read(action.dialect, action.command, shell)
  return shell.effects
}
