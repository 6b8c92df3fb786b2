import type { RE2JS } from 're2js'
import { redact } from '../../base/text/redact.ts'
import type { Conditions } from '../../records/profile/check.ts'
import { CHECK_LIMITS, refuse } from '../limits.ts'
import type { Place } from '../shell/effects.ts'
import { compileCommand, compileRun } from './commands.ts'
import type { CommandPattern } from './commands.ts'
import { compileGlobs } from './globs.ts'
import type { Globs } from './globs.ts'
import { compilePattern } from './patterns.ts'

export interface Compiled {
  commands: CommandPattern[]
  paths: Globs | undefined
  text: { pattern: RE2JS; in: Globs } | undefined
  finish: { after: Globs; run: CommandPattern[] } | undefined
}

function requireWithinLimits({ commands, paths, text, in: inside, after, run }: Conditions): void {
  const lists = [commands, paths, inside, after]
  const long = lists.find((list) => list.length > CHECK_LIMITS.entries)
  if (long) throw refuse('too-many', String(long.length))
  for (const entry of [...lists.flat(), text, run]) {
    if (entry.length > CHECK_LIMITS.chars) throw refuse('too-long', `${entry.slice(0, 40)}…`)
    // A check is stored, shown and exported as it is, so it cannot be masked.
    if (redact(entry) !== entry) throw refuse('secret', entry)
  }
}

/** Throws `bad-check`, naming the part that cannot be used. */
export function compile(conditions: Conditions, machine: Omit<Place, 'cwd'>): Compiled {
  const { commands, paths, text, in: inside, after, run } = conditions
  requireWithinLimits(conditions)
  if (inside.length > 0 && text === '') throw refuse('in-alone')
  if (after.length > 0 !== (run !== '')) throw refuse('half-finish')
  if (commands.length + paths.length + text.length + run.length === 0) throw refuse('empty')
  const everywhereBut = inside.every((glob) => glob.startsWith('!')) ? ['**'] : []
  return {
    commands: commands.map(compileCommand),
    paths: paths.length > 0 ? compileGlobs(paths, machine) : undefined,
    text: text
      ? { pattern: compilePattern(text), in: compileGlobs([...everywhereBut, ...inside], machine) }
      : undefined,
    finish: run ? { after: compileGlobs(after, machine), run: compileRun(run) } : undefined,
  }
}
