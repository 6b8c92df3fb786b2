import stripJsonComments from 'strip-json-comments'
import * as z from 'zod'
import { Failure, asFailure, newerFormat } from '../../base/failure.ts'
import { plain } from '../../base/text/plain.ts'
import type { FieldFor } from '../../records/profile/schema.ts'
import { badFile } from '../../store/user-files.ts'
import { readList } from './read-list.ts'
import type { ListEntry } from './read-list.ts'

export const EXPORT_VERSION = 1
const MAX_ENTRIES = 2000

/** The exported fields that an import gives back as they are. It decides the others itself. */
export const copiedFields = z.object({
  enabled: z.boolean().default(true),
  exceptIn: z.array(z.string()).optional(),
  until: z.iso.date().optional(),
  branch: z.string().max(255).optional(),
  temporary: z.boolean().optional(),
} satisfies Record<Exclude<FieldFor<'export'>, 'text' | 'workspace' | 'status' | 'source'>, z.ZodType>)

export interface Entry extends ListEntry, z.input<typeof copiedFields> {
  workspace?: string | undefined
  /** It was waiting for approval or a trial, and had never steered. */
  queued?: boolean
  exceptionTo?: string[] | undefined
  check?: unknown
}

function requireFew({ length }: readonly unknown[]): void {
  if (length > MAX_ENTRIES) throw new Failure('too-large', String(length), { reason: 'many-entries' })
}

const entry = z.union([
  z.string().transform((text) => ({ text, status: undefined })),
  copiedFields.extend({
    text: z.string(),
    workspace: z.string().optional(),
    status: z.string().optional(),
    exceptionTo: z.array(z.string()).optional(),
    check: z.unknown().optional(),
  }),
])
const exported = z.union([
  z.array(entry),
  z.object({ directives: z.array(entry) }).transform((all) => all.directives),
])

/** An export that was passed on in a chat comes inside a code fence. */
function unfenced(text: string): string {
  const lines = text.trim().split(/\r\n?|\n/)
  return lines[0]?.startsWith('```') && lines.at(-1) === '```' ? lines.slice(1, -1).join('\n') : text
}

const CSV_HEADER = /^(?=\S*[,;\t])(?:"?\w+"?[,;\t]){0,20}"?text"?(?:[,;\t]"?\w+"?){0,20}(?:[\r\n]|$)/i

/** The entries of an export, or of a list. */
export function entriesIn(text: string, typed: boolean): Entry[] {
  if (CSV_HEADER.test(text.slice(0, 1000))) throw badFile('no-export', 'CSV')
  const bare = stripJsonComments(unfenced(text), { trailingCommas: true })
  if (!/^\s*(?:\{\s*["}]|\[\s*(?:["{]|\]\s*$))/.test(bare)) {
    requireFew(text.split(/[\r\n]/).filter((line) => line.trim()))
    return readList(plain(text), typed)
  }
  let json: unknown
  try {
    json = JSON.parse(bare)
  } catch (error) {
    throw badFile('broken-json', asFailure(error).message)
  }
  const version = z.object({ version: z.coerce.number() }).safeParse(json).data?.version ?? EXPORT_VERSION
  if (version > EXPORT_VERSION) throw newerFormat('The export', version, EXPORT_VERSION)
  const { data } = exported.safeParse(json)
  if (!data) throw badFile('no-export', 'JSON')
  requireFew(data)
  return data.map(({ status, ...rest }, index) => ({
    ...rest,
    line: index + 1,
    queued: status === 'queued',
    skipped: status === 'retired' || status === 'removed' ? 'not-an-item' : undefined,
  }))
}
