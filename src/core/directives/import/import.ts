import { Failure } from '../../base/failure.ts'
import { clip } from '../../base/text/clip.ts'
import { oneLine } from '../../base/text/plain.ts'
import { redact } from '../../base/text/redact.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { Named } from '../../records/inbox.ts'
import { checkSchema } from '../../records/profile/check.ts'
import type { Conditions } from '../../records/profile/check.ts'
import { readProfile } from '../../records/profile/profile.ts'
import type { Directive, Profile } from '../../records/profile/schema.ts'
import { scopeOf } from '../../records/profile/status.ts'
import { statOf } from '../../store/files.ts'
import { newCheck } from '../check-changes.ts'
import { addDirective, twinOf } from '../lifecycle.ts'
import { covers, scopeFor } from '../scopes.ts'
import { changeDirectives } from '../settle.ts'
import { MAX_TAUGHT_CHARS, isMasked, wordingOf } from '../wording.ts'
import { copiedFields, entriesIn } from './entries.ts'
import type { Entry } from './entries.ts'
import type { Skipped } from './read-list.ts'

export type ImportOutcome =
  'added' | 'unticked' | 'duplicate' | 'directive-policy' | 'scope-full' | 'too-long' | Skipped

export interface ImportedEntry {
  /** The line of a list, or the place in an export. */
  line: number
  text: string
  scope: string
  outcome: ImportOutcome
  /** What stands around it. An entry with this field is added only if it is picked. */
  context?: string[] | undefined
  /** What the user should know about one that is added. */
  notes: ('no-folder' | 'queued' | 'masked' | 'check' | 'check-refused')[]
}

export interface Importing {
  /** Replaces the scopes that an export names. */
  workspace?: string | undefined
  /** The lines that the user unticked. */
  skip: readonly number[]
  /** The unclear lines that the user wants all the same. */
  pick: readonly number[]
  typed: boolean
  dryRun: boolean
}

function add(profile: Profile, now: number, entry: Entry, scope: string): Directive | ImportOutcome {
  const { text, queued } = entry
  if (wordingOf(text) === '') return 'not-an-item'
  if (oneLine(text).length > MAX_TAUGHT_CHARS) return 'too-long'
  if (twinOf(profile, wordingOf(text), scope)) return 'duplicate'
  try {
    const { directive } = addDirective(profile, now, text, scope)
    return Object.assign(
      directive,
      copiedFields.parse(entry),
      { origin: 'imported' },
      queued && { status: 'queued' },
    )
  } catch (error) {
    if (error instanceof Failure && (error.code === 'directive-policy' || error.code === 'scope-full'))
      return error.code
    throw error
  }
}

/** Returns a file's check if it is valid, and safe for a directive with this text. */
type ReadCheck = (check: unknown, text: string) => Conditions | undefined

function addAll(
  profile: Profile,
  now: number,
  entries: readonly Entry[],
  { workspace, skip, pick }: Importing,
  readCheck: ReadCheck,
): ImportedEntry[] {
  const exceptions: [Directive, string[]][] = []
  const imported = entries.map((entry): ImportedEntry => {
    const scope = scopeFor(workspace ?? entry.workspace)
    const { line, context } = entry
    const shown = {
      line,
      text: oneLine(redact(entry.text)),
      scope,
      context: context?.map((each) => clip(redact(each), 200)),
    }
    const skipped = context && pick.includes(line) ? undefined : entry.skipped
    const added = skipped ?? (skip.includes(line) ? 'unticked' : add(profile, now, entry, scope))
    if (typeof added === 'string') return { ...shown, outcome: added, notes: [] }
    if (entry.exceptionTo) exceptions.push([added, entry.exceptionTo])
    const conditions = entry.check ? readCheck(entry.check, added.text) : undefined
    // The user has not seen the check, so it only watches until they arm it.
    if (conditions)
      added.check = checkSchema.parse({
        ...newCheck(conditions, 'user', added.text, now),
        chosen: 'watching',
      })
    const notes = [
      scope !== '' && !statOf(scope) && 'no-folder',
      entry.queued && 'queued',
      isMasked(entry.text) && 'masked',
      Boolean(entry.check) && (conditions ? 'check' : 'check-refused'),
    ] as const
    return { ...shown, outcome: 'added', notes: notes.flatMap((note) => note || []) }
  })
  for (const [directive, texts] of exceptions) {
    const wider = profile.directives.filter(
      (other) =>
        scopeOf(other) !== scopeOf(directive) &&
        covers(scopeOf(other), scopeOf(directive)) &&
        texts.includes(other.text),
    )
    if (wider.length > 0) directive.overrides = wider.map(({ id }) => id)
  }
  return imported
}

/** Throws for a line with no entry. A range may run over blank lines, but not past the last entry. */
function requireLines(entries: readonly Entry[], lines: readonly number[]): void {
  const [known, given] = [new Set(entries.map(({ line }) => line)), new Set(lines)]
  const isInRange = (line: number): boolean =>
    line > 0 && line < (entries.at(-1)?.line ?? 0) && (given.has(line - 1) || given.has(line + 1))
  const unknown = lines.find((line) => !known.has(line) && !isInRange(line))
  if (unknown !== undefined) throw new Failure('bad-request', String(unknown), { reason: 'no-such-line' })
}

/** Each entry becomes a taught directive, all in one change. `leftOut` are those that the steering then has no room for. */
export async function importDirectives(
  tacit: Tacit,
  text: string,
  importing: Importing,
  readCheck: ReadCheck,
): Promise<{ entries: ImportedEntry[]; change: string | null; leftOut: Named[] }> {
  const entries = entriesIn(text, importing.typed)
  requireLines(entries, importing.skip)
  requireLines(entries, importing.pick)
  // Not a rolled-back transaction, which would create the store.
  if (importing.dryRun)
    return {
      entries: addAll(structuredClone(readProfile(tacit)), tacit.now(), entries, importing, readCheck),
      change: null,
      leftOut: [],
    }
  return changeDirectives(tacit, ({ profile, now, history }) => ({
    entries: addAll(profile, now, entries, importing, readCheck),
    change: history.record({ by: 'user', why: 'imported' }) ?? null,
  }))
}
