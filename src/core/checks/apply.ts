import { homedir } from 'node:os'
import { relative } from 'node:path'
import { paths } from '../base/paths.ts'
import type { Tacit } from '../context/tacit.ts'
import { conditionsOf } from '../records/profile/check.ts'
import type { Conditions } from '../records/profile/check.ts'
import { readWorkFile } from '../store/user-files.ts'
import { canonicalPath, normalisePath, workspaceOf } from '../store/workspaces.ts'
import type { Action } from '../timeline/action.ts'
import { timeLimit } from './limits.ts'
import { compile, examine } from './matching/match.ts'
import type { Applied, Compiled, Findings } from './matching/match.ts'
import type { Place } from './shell/effects.ts'
import type { LiveCheck } from './turn-watch.ts'

const KEPT_COMPILED = 500
const compiledByKey = new Map<string, Compiled>()

export const placeAt = (cwd: string): Place => ({ rules: paths, cwd, home: homedir() })

/** Throws `bad-check`. */
export function compileOnce(conditions: Conditions): Compiled {
  const key = JSON.stringify(conditionsOf(conditions))
  if (compiledByKey.size > KEPT_COMPILED) compiledByKey.clear()
  const compiled = compiledByKey.get(key) ?? compile(conditions, placeAt(''))
  compiledByKey.set(key, compiled)
  return compiled
}

type Reach = Pick<Applied, 'roots' | 'confined'>

/**
 * Where a scope's globs start in a conversation. For a workspace that is its folder, or the same folder in the
 * conversation's git worktree. For the global scope it is the conversation's folder, and the checkout around it.
 */
export function reachOf(scope: string, cwd: string): Reach {
  const [real, canonical] = [normalisePath(cwd), canonicalPath(cwd)]
  const workspace = scope || workspaceOf(cwd)
  const here = paths.resolve(real, relative(canonical, workspace))
  const confined = !paths.isInside(canonical, workspace)
  // Commands are placed by the folder as the harness spells it, which may be a symbolic link.
  const asSpelled = confined ? [paths.resolve(cwd, relative(canonical, workspace))] : []
  return { roots: [...new Set([here, workspace, ...asSpelled, ...(scope ? [] : [real])])], confined }
}

const appliedByChecks = new WeakMap<readonly LiveCheck[], Applied[]>()

/** A check that cannot be compiled, as after an edit of the file by hand, is reported and left out. */
export function appliedAt({ store }: Tacit, checks: readonly LiveCheck[], cwd: string): Applied[] {
  const applied =
    appliedByChecks.get(checks) ??
    [...Map.groupBy(checks, ({ scope }) => scope)].flatMap(([scope, own]) => {
      const reach = reachOf(scope, cwd)
      return own.flatMap(
        ({ id, conditions }) =>
          store.attempt(() => ({ id, ...reach, compiled: compileOnce(conditions) })) ?? [],
      )
    })
  appliedByChecks.set(checks, applied)
  return applied
}

/** Tests a call of an open conversation, against the files as they are now. */
export function examineAt(tacit: Tacit, checks: readonly LiveCheck[], cwd: string, action: Action): Findings {
  const files = { read: readWorkFile, real: normalisePath }
  return examine(appliedAt(tacit, checks, cwd), action, placeAt(cwd), files, timeLimit())
}
