import type { RE2JS } from 're2js'
import { redact } from '../../base/text/redact.ts'
import { MAX_CHECK_ENTRIES } from '../../records/profile/check.ts'
import type { Conditions } from '../../records/profile/check.ts'
import { CHECK_LIMITS, refuse } from '../limits.ts'
import type { Place } from '../shell/effects.ts'
import { compileCommand, compileRun } from './commands.ts'
import type { CommandPattern } from './commands.ts'
import { compileGlobs, shellWildcards } from './globs.ts'
import type { Globs } from './globs.ts'
import { compilePattern } from './patterns.ts'

export interface Compiled {
  commands: CommandPattern[]
  with: RE2JS | undefined
  unless: RE2JS | undefined
  paths: Globs | undefined
  existing: boolean
  read: Globs | undefined
  text: { pattern: RE2JS; in: Globs } | undefined
  finish: { after: Globs; run: CommandPattern[] } | undefined
  branch: string
}

function requireWithinLimits(conditions: Conditions): void {
  const { commands, paths, read, text, in: inside, after, run, unless, branch } = conditions
  const lists = [commands, paths, read, inside, after]
  const long = lists.find((list) => list.length > MAX_CHECK_ENTRIES)
  if (long) throw refuse('too-many', String(long.length))
  for (const entry of [...lists.flat(), text, run, conditions.with, unless, branch]) {
    if (entry.length > CHECK_LIMITS.chars) throw refuse('too-long', `${entry.slice(0, 40)}…`)
    // A check is stored, shown and exported as it is, so it cannot be masked.
    if (redact(entry) !== entry) throw refuse('secret', entry)
  }
}

/** Throws `bad-check`, naming the part that cannot be used. */
export function compile(conditions: Conditions, machine: Omit<Place, 'cwd'>): Compiled {
  const { commands, paths, read, text, in: inside, after, run, unless, branch, existing, judge } = conditions
  requireWithinLimits(conditions)
  if (inside.length > 0 && text === '') throw refuse('in-alone')
  if (after.length > 0 !== (run !== '')) throw refuse('half-finish')
  if ((conditions.with || unless) && commands.length === 0) throw refuse('with-alone')
  if (existing && paths.length === 0) throw refuse('existing-alone')
  const seesCalls = commands.length + paths.length + read.length + text.length + run.length > 0
  if (branch && !seesCalls) throw refuse('branch-alone')
  if (branch && !shellWildcards(branch, false)) throw refuse('glob', branch)
  if (seesCalls === judge) throw refuse(judge ? 'judge-alone' : 'empty')
  const everywhereBut = inside.every((glob) => glob.startsWith('!')) ? ['**'] : []
  return {
    commands: commands.map(compileCommand),
    with: conditions.with ? compilePattern(conditions.with) : undefined,
    unless: unless ? compilePattern(unless) : undefined,
    paths: paths.length > 0 ? compileGlobs(paths, machine) : undefined,
    existing,
    read: read.length > 0 ? compileGlobs(read, machine) : undefined,
    text: text
      ? { pattern: compilePattern(text), in: compileGlobs([...everywhereBut, ...inside], machine) }
      : undefined,
    finish: run ? { after: compileGlobs(after, machine), run: compileRun(run) } : undefined,
    branch,
  }
}
