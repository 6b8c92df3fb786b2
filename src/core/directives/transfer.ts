import stripJsonComments from 'strip-json-comments'
import * as z from 'zod'
import { Failure, asFailure } from '../base/failure.ts'
import { oneLine, plain } from '../base/text/plain.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive } from '../records/profile/status.ts'
import { badFile } from '../store/user-files.ts'
import { addDirective } from './lifecycle.ts'
import { liveIn, scopeFor } from './scopes.ts'
import { editDirectives } from './settle.ts'
import { readTypedList } from './typed-list.ts'
import { MAX_TAUGHT_CHARS, isSameText, wordingOf } from './wording.ts'

const FORMAT = 'tacit-directives'
const VERSION = 1
const MAX_ENTRIES = 2000

export interface Exported {
  format: typeof FORMAT
  version: number
  directives: Pick<Directive, 'text' | 'workspace' | 'enabled' | 'status' | 'source'>[]
}

/** The live directives, without their evidence: an export is made to be shared. */
export function exportDirectives(tacit: Tacit): Exported {
  const directives = readProfile(tacit).directives.filter(isLive)
  return {
    format: FORMAT,
    version: VERSION,
    directives: directives.map(({ text, workspace, enabled, status, source }) => ({
      text,
      workspace,
      enabled,
      status,
      source,
    })),
  }
}

export type ImportOutcome =
  'added' | 'duplicate' | 'directive-policy' | 'scope-full' | 'too-long' | 'not-an-item'

export interface ImportedEntry {
  /** The line of a list, or the place in an export. */
  line: number
  text: string
  scope: string
  outcome: ImportOutcome
}

interface Entry {
  line: number
  text: string
  isItem: boolean
  workspace?: string | undefined
  enabled?: boolean
}

const entry = z.union([
  z.string().transform((text) => ({ text, status: undefined })),
  z.object({
    text: z.string(),
    workspace: z.string().optional(),
    enabled: z.boolean().default(true),
    status: z.string().optional(),
  }),
])
const exported = z.union([
  z.object({ version: z.coerce.number().default(VERSION), directives: z.array(entry) }),
  z.array(entry).transform((directives) => ({ version: VERSION, directives })),
])

/** An export that was passed on in a chat comes inside a code fence. */
function unfenced(text: string): string {
  const lines = text.trim().split(/\r\n?|\n/)
  return lines[0]?.startsWith('```') && lines.at(-1) === '```' ? lines.slice(1, -1).join('\n') : text
}

const CSV_HEADER = /^(?=\S*[,;\t])(?:"?\w+"?[,;\t]){0,20}"?text"?(?:[,;\t]"?\w+"?){0,20}(?:[\r\n]|$)/i

function entriesIn(text: string): Entry[] {
  if (CSV_HEADER.test(text.slice(0, 1000))) throw badFile('no-export', 'CSV')
  const bare = stripJsonComments(unfenced(text), { trailingCommas: true })
  if (!/^\s*(?:\{\s*["}]|\[\s*(?:["{]|\]\s*$))/.test(bare)) return readTypedList(plain(text))
  let json: unknown
  try {
    json = JSON.parse(bare)
  } catch (error) {
    throw badFile('broken-json', asFailure(error).message)
  }
  const version = z.object({ version: z.coerce.number() }).safeParse(json).data?.version ?? VERSION
  if (version > VERSION)
    throw new Failure('newer-format', `The export has format version ${version}; this Tacit reads ${VERSION}`)
  const { data } = exported.safeParse(json)
  if (!data) throw badFile('no-export', 'JSON')
  return data.directives.map(({ status, ...rest }, index) => ({
    ...rest,
    line: index + 1,
    isItem: status !== 'retired' && status !== 'removed',
  }))
}

function importEntry(
  profile: Profile,
  now: number,
  { text, isItem, enabled = true }: Entry,
  scope: string,
): Pick<ImportedEntry, 'outcome'> {
  if (oneLine(text).length > MAX_TAUGHT_CHARS) return { outcome: isItem ? 'too-long' : 'not-an-item' }
  const wording = wordingOf(text)
  if (!isItem || wording === '') return { outcome: 'not-an-item' }
  if (liveIn(profile, scope).some((known) => isSameText(known.text, wording))) return { outcome: 'duplicate' }
  try {
    Object.assign(addDirective(profile, now, text, scope).directive, { enabled, origin: 'imported' })
    return { outcome: 'added' }
  } catch (error) {
    if (error instanceof Failure && (error.code === 'directive-policy' || error.code === 'scope-full'))
      return { outcome: error.code }
    throw error
  }
}

/** Each entry becomes a typed directive. `workspace` replaces the scopes that an export names. */
export async function importDirectives(
  tacit: Tacit,
  text: string,
  workspace: string | undefined,
  dryRun: boolean,
): Promise<ImportedEntry[]> {
  const entries = entriesIn(text)
  if (entries.length > MAX_ENTRIES)
    throw new Failure('too-large', String(entries.length), { reason: 'many-entries' })
  const apply = (profile: Profile): ImportedEntry[] =>
    entries.map((each) => {
      const scope = scopeFor(workspace ?? each.workspace)
      return {
        line: each.line,
        text: oneLine(redactAndClip(each.text, MAX_TAUGHT_CHARS)),
        scope,
        ...importEntry(profile, tacit.now(), each, scope),
      }
    })
  return dryRun
    ? apply(structuredClone(readProfile(tacit)))
    : tacit.store.write((tx) =>
        editDirectives(tacit, tx, (profile, { history }) => {
          const imported = apply(profile)
          history.record({ by: 'user', why: 'imported' })
          return imported
        }),
      )
}
