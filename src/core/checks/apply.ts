import { homedir } from 'node:os'
import { relative } from 'node:path'
import { paths } from '../base/paths.ts'
import { remembered } from '../base/remembered.ts'
import type { Tacit } from '../context/tacit.ts'
import { conditionsOf } from '../records/profile/check.ts'
import type { Conditions } from '../records/profile/check.ts'
import { existedAt, readWorkFile } from '../store/user-files.ts'
import { branchAt, canonicalPath, normalisePath, workspaceOf } from '../store/workspaces.ts'
import type { Action } from '../timeline/action.ts'
import { timeLimit } from './limits.ts'
import { withoutWildcards } from './matching/commands.ts'
import { compile } from './matching/compile.ts'
import type { Compiled } from './matching/compile.ts'
import { examine } from './matching/match.ts'
import type { Applied, Files, Findings } from './matching/match.ts'
import type { Place } from './shell/shell.ts'
import type { LiveCheck } from './turn-watch.ts'

const KEPT_COMPILED = 500

const placeAt = (cwd: string): Place => ({ rules: paths, cwd, home: homedir() })

const compileJson = remembered(
  (json: string) => compile(JSON.parse(json) as Conditions, placeAt('')),
  KEPT_COMPILED,
)

/** Throws `bad-check`. */
export const compileOnce = (conditions: Conditions): Compiled =>
  compileJson(JSON.stringify(conditionsOf(conditions)))

/** A check that was saved before wildcards were refused goes on taking its `*` as a plain character. */
export const compileSaved = (saved: Conditions): Compiled =>
  compileOnce({ ...saved, commands: saved.commands.map(withoutWildcards) })

/**
 * Where a scope's globs start in a conversation. For a workspace that is its folder, or the same folder in the
 * conversation's git worktree. For the global scope it is the conversation's folder, and the checkout around it.
 */
export function reachOf(scope: string, cwd: string): Pick<Applied, 'roots' | 'confined'> {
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
  const reachIn = remembered((scope: string) => reachOf(scope, cwd))
  const apply = ({ id, scope, conditions }: LiveCheck): Applied | [] =>
    store.attempt(() => ({ id, ...reachIn(scope), compiled: compileSaved(conditions) })) ?? []
  const applied = appliedByChecks.get(checks) ?? checks.flatMap(apply)
  appliedByChecks.set(checks, applied)
  return applied
}

/** The files as they are now. One that was made after `since` is the agent's own, and did not exist. */
export const filesOnDisk = (since: () => number): Files => ({
  read: readWorkFile,
  real: normalisePath,
  existed: (path, orFolder) => existedAt(path, since(), orFolder),
  branch: branchAt,
})

/** Tests a call that is made in `cwd`, within the time limit. */
export const examineAt = (checks: readonly Applied[], action: Action, cwd: string, files: Files): Findings =>
  examine(checks, action, placeAt(cwd), files, timeLimit())
