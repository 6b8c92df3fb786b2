import { homedir } from 'node:os'
import { relative } from 'node:path'
import { paths } from '../base/paths.ts'
import { conditionsOf } from '../records/profile/check.ts'
import type { Conditions } from '../records/profile/check.ts'
import { canonicalPath, normalisePath, workspaceOf } from '../store/workspaces.ts'
import { compile } from './matching/compile.ts'
import type { Compiled } from './matching/compile.ts'
import type { Applied } from './matching/match.ts'
import type { Place } from './shell/effects.ts'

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

export type Reach = Pick<Applied, 'roots' | 'confined'>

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
