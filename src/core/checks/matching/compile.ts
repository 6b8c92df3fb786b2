import type { RE2JS } from 're2js'
import { redact } from '../../base/text/redact.ts'
import { MAX_CHECK_ENTRIES } from '../../records/profile/check.ts'
import type { Conditions } from '../../records/profile/check.ts'
import { refuse } from '../limits.ts'
import type { Place } from '../shell/shell.ts'
import { compileCommand, compileRun } from './commands.ts'
import type { CommandPattern } from './commands.ts'
import { compileGlobs, shellWildcards } from './globs.ts'
import type { Globs } from './globs.ts'
import { compilePattern } from './patterns.ts'

/** Each of a check's conditions, ready to match. */
export type Compiled = Pick<Conditions, 'existing' | 'branch'> &
  Record<'commands' | 'run', CommandPattern[]> &
  Record<'with' | 'unless' | 'text', RE2JS | undefined> &
  Record<'paths' | 'read' | 'in' | 'after', Globs | undefined>

const MAX_ENTRY_CHARS = 200

/** Throws `bad-check`, naming the part that cannot be used. */
export function compile(conditions: Conditions, machine: Omit<Place, 'cwd'>): Compiled {
  const { commands, paths, read, text, in: inside, after, run, unless, branch, existing, judge } = conditions
  const lists = [commands, paths, read, inside, after]
  for (const { length } of lists) if (length > MAX_CHECK_ENTRIES) throw refuse('too-many', String(length))
  for (const entry of [...lists.flat(), text, run, conditions.with, unless, branch]) {
    if (entry.length > MAX_ENTRY_CHARS) throw refuse('too-long', `${entry.slice(0, 40)}…`)
    // A check is stored, shown and exported as it is, so it cannot be masked.
    if (redact(entry) !== entry) throw refuse('secret', entry)
  }
  const seesCalls = commands.length + paths.length + read.length + text.length + run.length > 0
  if (inside.length > 0 && text === '') throw refuse('in-alone')
  if (after.length > 0 !== (run !== '')) throw refuse('half-finish')
  if ((conditions.with || unless) && commands.length === 0) throw refuse('with-alone')
  if (existing && paths.length === 0) throw refuse('existing-alone')
  if (judge && (seesCalls || branch)) throw refuse('judge-alone')
  if (!judge && !seesCalls) throw refuse('empty')
  if (branch && !shellWildcards(branch, false)) throw refuse('glob', branch)
  const pattern = (source: string): RE2JS | undefined => (source ? compilePattern(source) : undefined)
  const everywhereBut = text && inside.every((glob) => glob.startsWith('!')) ? ['**'] : []
  return {
    commands: commands.map(compileCommand),
    with: pattern(conditions.with),
    unless: pattern(unless),
    paths: compileGlobs(paths, machine),
    existing,
    read: compileGlobs(read, machine),
    text: pattern(text),
    in: compileGlobs([...everywhereBut, ...inside], machine),
    after: compileGlobs(after, machine),
    run: run ? compileRun(run) : [],
    branch,
  }
}
