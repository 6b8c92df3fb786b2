// A first look at a tool call, for a process that has just started: may any check in the profile care about it?
// It may say yes in error, and never no. So it needs no conversation and no schema, and compiles few checks.
import { homedir } from 'node:os'
import { runInNewContext } from 'node:vm'
import { fields, list, string } from '../agents/fields.ts'
import type { Fields } from '../agents/fields.ts'
import { orUndefined } from '../base/failure.ts'
import { paths } from '../base/paths.ts'
import { normalisePath } from '../store/workspaces.ts'
import type { Action } from '../timeline/action.ts'
import { timeLimit } from './limits.ts'
import { compileCommand, compileRun, isRunOf, withoutWildcards } from './matching/commands.ts'
import { rewriteOf } from './matching/rewrite.ts'
import { effectsOf } from './shell/effects.ts'
import { UNKNOWN } from './shell/shell.ts'
import type { FileUse, Run } from './shell/shell.ts'

const stringsOf = (value: unknown): string[] => (Array.isArray(value) ? value.map(string) : [])

function namesRun(check: Fields, run: Run): boolean {
  const mentions = (source: string): boolean =>
    source
      .toLowerCase()
      .replace(/["'\\]/g, '')
      .includes(run.program)
  const patterns = [
    ...stringsOf(check['commands']).filter(mentions).map(withoutWildcards).map(compileCommand),
    ...[string(check['run'])].filter(mentions).flatMap(compileRun),
  ]
  return patterns.some((pattern) => isRunOf(pattern, run))
}

/** From whichever folder a glob starts, a path that it matches has all of its fixed parts. */
function globTest({ path, tree, wild }: FileUse): (globs: unknown) => boolean {
  const spellings = `${path}/${normalisePath(path.replaceAll(UNKNOWN, '…'))}`.toLowerCase()
  const mayMatch = (glob: string): boolean =>
    glob
      .toLowerCase()
      .replace(/^~|[{[].*[\]}]/g, '*')
      .split(/[*?/\\.]/)
      .every((part) => spellings.includes(part))
  return (globs) => stringsOf(globs).some((glob) => !glob.startsWith('!') && (tree || wild || mayMatch(glob)))
}

/** JavaScript and the checks' own engine differ on whether these are spaces, line ends or letters. */
const DISPUTED = /[^\S\t\n\f ]|[\u017f\u212a]/
const SEARCH_MS = 50

/**
 * By JavaScript's engine, since loading the checks' own would add a quarter to the hook's time. What it cannot read,
 * or backtracks on for too long, is left to that one.
 */
function mayBeIn(sources: readonly string[], text: string): boolean {
  const search = (): boolean =>
    sources.some((source) =>
      (source.startsWith('(?i)') ? new RegExp(source.slice(4), 'imu') : new RegExp(source, 'mu')).test(text),
    )
  return (
    DISPUTED.test(text) ||
    orUndefined(() => runInNewContext('search()', { search }, { timeout: SEARCH_MS })) !== false
  )
}

async function concernsFile(checks: readonly Fields[], use: FileUse): Promise<boolean> {
  const isIn = globTest(use)
  if (use.kind !== 'change') return checks.some((check) => isIn(check['read']))
  if (checks.some((check) => isIn(check['paths']) || isIn(check['after']))) return true
  const isEverywhere = (globs: unknown): boolean => stringsOf(globs).every((glob) => glob.startsWith('!'))
  const sources = checks.flatMap(({ text, in: globs }) =>
    text && (isEverywhere(globs) || isIn(globs)) ? string(text) : [],
  )
  if (!use.content || sources.length === 0) return false
  const { readWorkFile } = await import('../store/user-files.ts')
  const { after = '' } = rewriteOf(use.content, () => readWorkFile(use.path.replaceAll(UNKNOWN, '…'))) ?? {}
  return mayBeIn(sources, after)
}

/** `profile` is `profile.json` as it was parsed. It throws on a check that cannot be compiled. */
export async function mayConcern(profile: unknown, cwd: string, action: Action): Promise<boolean> {
  const checks = list(fields(profile)['directives'])
    .filter(({ check, enabled, status }) => check && enabled !== false && status !== 'removed')
    .map(({ check }) => fields(check))
  if (checks.length === 0) return false
  // A judged check reads all that the turn runs and writes.
  if (action.kind !== 'read' && checks.some(({ judge }) => judge)) return true
  for (const effect of effectsOf(action, { rules: paths, cwd, home: homedir() }, timeLimit())) {
    if (effect.kind === 'run' && checks.some((check) => namesRun(check, effect))) return true
    if (effect.kind !== 'run' && (await concernsFile(checks, effect))) return true
  }
  return false
}
