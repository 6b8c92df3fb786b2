import * as z from 'zod'
import { redact } from '../../base/text/redact.ts'
import { stored } from '../../store/json-file.ts'
import type { JsonFile } from '../../store/json-file.ts'
import type { Store } from '../../store/store.ts'
import { sourceSchema } from '../sources.ts'
import type { Source, TurnId } from '../sources.ts'

/** The earliest releases stored text as it came. */
const masked = z.string().transform(redact)
const text = masked.prefault('')

const report = stored({
  ok: z.boolean().default(true),
  turn: z.number(),
  time: z.number().default(0),
  model: z.string().default(''),
  problems: z
    .array(stored({ kind: text, severity: z.string().default('medium'), what: text, why: text }))
    .prefault([]),
  improvedPrompt: text,
  explanation: text,
  trigger: z.string().default('manual'),
  promptExcerpt: masked.optional(),
  /** The correction. */
  followUp: masked.optional(),
  /** The user had marked the turn, or given it a thumbs-down. */
  markedWrong: z.boolean().optional(),
  cwd: z.string().optional(),
  strengths: z.array(stored({ kind: text, what: text })).optional(),
  lesson: masked.optional(),
  /** The other conversations, and the directives, whose words the report may repeat. */
  drewOn: z.array(sourceSchema).optional(),
})

export type Report = z.output<typeof report>

export function reportSources(
  sessionId: string,
  { cwd, turn, drewOn = [] }: Pick<Report, 'cwd' | 'turn' | 'drewOn'>,
): Source[] {
  return [{ sessionId, cwd, turn }, ...drewOn]
}

export const FOLLOW_UP_CHARS = 300

/** The name of a conversation's folder. No id can lead out of `reports/`. */
export function folderOf(sessionId: string): string {
  const name = sessionId.replace(/[^A-Za-z0-9._-]/g, '_').slice(0, 128)
  return (/^\.+$/.test(name) ? name.replaceAll('.', '_') : name) || 'unknown'
}

/** The same for a conversation's id and for its folder's name. */
export const reportKey = ({ sessionId, turn }: TurnId): string => `${folderOf(sessionId)}/${turn}`

export const folderPath = (sessionId: string): string => `reports/${folderOf(sessionId)}`

export function reportFile(sessionId: string, turn: number): JsonFile<Report | null> {
  return { name: `${folderPath(sessionId)}/${turn}.json`, schema: report, empty: () => null }
}

/** Forgotten or not. Null if the file cannot be read. */
export const reportOnDisk = (store: Store, sessionId: string, turn: number): Report | null =>
  store.attempt(() => store.read(reportFile(sessionId, turn))) ?? null

/** The turns of a conversation that have a report file. */
export function reportedTurns(store: Store, sessionId: string): number[] {
  return store
    .list(folderPath(sessionId))
    .flatMap((name) => (/^\d+\.json$/.test(name) ? [Number.parseInt(name)] : []))
    .toSorted((a, b) => a - b)
}
