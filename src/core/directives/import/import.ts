import { Failure } from '../../base/failure.ts'
import { clip } from '../../base/text/clip.ts'
import { oneLine } from '../../base/text/plain.ts'
import { redact } from '../../base/text/redact.ts'
import type { Tacit } from '../../context/tacit.ts'
import { idsOf } from '../../records/inbox.ts'
import type { Named } from '../../records/inbox.ts'
import type { Conditions } from '../../records/profile/check.ts'
import { readProfile } from '../../records/profile/profile.ts'
import type { Directive, Profile } from '../../records/profile/schema.ts'
import { scopeOf } from '../../records/profile/status.ts'
import { statOf } from '../../store/files.ts'
import { newCheck } from '../check-changes.ts'
import { newDirective, twinOf } from '../lifecycle.ts'
import { loosens } from '../policy.ts'
import { covers, hasRoom, scopeFor } from '../scopes.ts'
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
  /** Returns a file's check if it is valid, and safe for a directive with this text. */
  readCheck: (check: unknown, text: string) => Conditions | undefined
}

function add(profile: Profile, now: number, entry: Entry, scope: string): Directive | ImportOutcome {
  const text = wordingOf(entry.text)
  if (text === '') return 'not-an-item'
  if (oneLine(entry.text).length > MAX_TAUGHT_CHARS) return 'too-long'
  if (twinOf(profile, text, scope)) return 'duplicate'
  if (loosens(text)) return 'directive-policy'
  if (!hasRoom(profile, scope, 'user')) return 'scope-full'
  const status = entry.queued ? 'queued' : 'active'
  const directive = newDirective(profile, now, text, scope, 'user')
  return Object.assign(directive, copiedFields.parse(entry), { origin: 'imported', status })
}

function addAll(profile: Profile, now: number, entries: Entry[], importing: Importing): ImportedEntry[] {
  const { workspace, skip, pick, readCheck } = importing
  const exceptions: [Directive, string[]][] = []
  const imported = entries.map((entry): ImportedEntry => {
    const scope = scopeFor(workspace ?? entry.workspace)
    const { line } = entry
    const context = entry.context?.map((each) => clip(redact(each), 200))
    const shown = { line, text: oneLine(redact(entry.text)), scope, context }
    const skipped = context && pick.includes(line) ? undefined : entry.skipped
    const added = skipped ?? (skip.includes(line) ? 'unticked' : add(profile, now, entry, scope))
    if (typeof added === 'string') return { ...shown, outcome: added, notes: [] }
    if (entry.exceptionTo) exceptions.push([added, entry.exceptionTo])
    const conditions = entry.check ? readCheck(entry.check, added.text) : undefined
    // The user has not seen the check, so it only watches until they arm it.
    if (conditions) added.check = newCheck({ ...conditions, chosen: 'watching' }, 'user', added.text, now)
    const notes = [
      scope !== '' && !statOf(scope) && 'no-folder',
      entry.queued && 'queued',
      isMasked(entry.text) && 'masked',
      Boolean(entry.check) && (conditions ? 'check' : 'check-refused'),
    ] as const
    return { ...shown, outcome: 'added', notes: notes.flatMap((note) => note || []) }
  })
  for (const [directive, texts] of exceptions) {
    const isWider = (scope: string): boolean =>
      scope !== scopeOf(directive) && covers(scope, scopeOf(directive))
    const wider = profile.directives.filter((other) => isWider(scopeOf(other)) && texts.includes(other.text))
    if (wider.length > 0) directive.overrides = idsOf(wider)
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
): Promise<{ entries: ImportedEntry[]; change: string | null; leftOut: Named[] }> {
  const entries = entriesIn(text, importing.typed)
  requireLines(entries, importing.skip)
  requireLines(entries, importing.pick)
  if (importing.dryRun) {
    // Not a rolled-back transaction, which would create the store.
    const copy = structuredClone(readProfile(tacit))
    return { entries: addAll(copy, tacit.now(), entries, importing), change: null, leftOut: [] }
  }
  return changeDirectives(tacit, ({ profile, now, history }) => ({
    entries: addAll(profile, now, entries, importing),
    change: history.record({ by: 'user', why: 'imported' }),
  }))
}
