// A first look at a tool call, for a process that has just started: may any check in the profile care about it?
// It may say yes in error, and never no. So it needs no conversation and no schema, and compiles few checks.
import { homedir } from 'node:os'
import { fields, string } from '../agents/fields.ts'
import type { Fields } from '../agents/fields.ts'
import { paths } from '../base/paths.ts'
import { normalisePath } from '../store/workspaces.ts'
import type { Action } from '../timeline/action.ts'
import { timeLimit } from './limits.ts'
import { compileCommand, compileRun, isRunOf, withoutWildcards } from './matching/commands.ts'
import { rewriteOf } from './matching/rewrite.ts'
import { effectsOf } from './shell/effects.ts'
import { UNKNOWN } from './shell/shell.ts'
import type { FileUse, Run } from './shell/shell.ts'

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
const stringsOf = (value: unknown): string[] => listOf(value).map(string)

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

/** A text that a pattern matches has all the plain words of one of its alternatives. */
function hasWordsOf(source: string, text: string): boolean {
  if (/\\[\dcpuxPQ]|\[[:\]]|\[\^]/.test(source)) return true
  let plain = source.replace(/\\.|\[(?:\\.|[^\]])*]/g, '.').replace(/{[\d,]+}/g, '?')
  for (let before; before !== plain;) [before, plain] = [plain, plain.replace(/\([^()]*\)/g, '.')]
  const alternatives = plain
    .replace(/[^|][?*]/g, '.')
    .toLowerCase()
    .split('|')
  return alternatives.some((each) => each.split(/[^a-z\d]/).every((word) => text.includes(word)))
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
  const folded = after.toLowerCase()
  const likely = sources.filter((source) => hasWordsOf(source, folded))
  if (likely.length === 0) return false
  const { compilePattern } = await import('./matching/patterns.ts')
  return likely.some((source) => compilePattern(source).test(after))
}

/** `profile` is `profile.json` as it was parsed. It throws on a check that cannot be compiled. */
export async function mayConcern(profile: unknown, cwd: string, action: Action): Promise<boolean> {
  const checks = listOf(fields(profile)['directives'])
    .map(fields)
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
