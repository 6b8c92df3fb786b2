import { hash, randomUUID } from 'node:crypto'
import * as z from 'zod'
import type { Tacit } from '../context/tacit.ts'
import { stored } from '../store/json-file.ts'
import type { JsonFile } from '../store/json-file.ts'
import type { Store, Transaction } from '../store/store.ts'
import { isInside, placesOf } from '../store/workspaces.ts'
import type { Conversation, TurnSummary } from '../timeline/digest.ts'
import { elsewhereTest } from './providers.ts'
import { folderOf } from './reports/file.ts'
import { pauses, typedWhilePaused } from './settings/pauses.ts'
import { isExcluded, settingsOf } from './settings/settings.ts'
import { turnSource } from './sources.ts'
import type { Source } from './sources.ts'

// What was forgotten. Each `forget` adds one file that never changes, so the record outlives tacit.db,
// and copying an older store over this one takes nothing from it. Turns are named by number, not by time.

export const FORGOTTEN_FOLDER = 'forgotten'

/** For a conversation whose log cannot be read, so that its last turn is unknown. */
export const EVERY_TURN = Number.MAX_SAFE_INTEGER

const cutOff = stored({ kind: z.string(), key: z.string(), at: z.number() })

const entrySchema = stored({
  /** Each is forgotten up to and including the turn `through`. Later turns count again. */
  conversations: z.array(stored({ id: z.string(), through: z.number() })).prefault([]),
  /** The `copyKey` of each forgotten turn, by which it is recognised in forks. */
  turns: z.array(z.string()).prefault([]),
  directives: z.array(z.string()).prefault([]),
  reasons: z.array(z.string()).prefault([]),
  /** For what has no turn numbers to go by: other agents' logs, and all that release 1.0.0 forgot. */
  cutOffs: z.array(cutOff).prefault([]),
})

export type Entry = z.output<typeof entrySchema>
type CutOff = z.output<typeof cutOff>

interface Merged {
  /** By the name of the conversation's report folder, since a report does not hold the id itself. */
  through: Map<string, number>
  turns: Set<string>
  directives: Set<string>
  reasons: Set<string>
  cutOffs: CutOff[]
}

const entryFile = (name: string): JsonFile<Entry> => ({
  name: `${FORGOTTEN_FOLDER}/${name}`,
  schema: entrySchema,
  empty: () => entrySchema.parse({}),
})

export const copyKey = ({ turn, at }: Source): string => `${turn}@${at}`

function merge(entries: readonly Entry[]): Merged {
  const through = new Map<string, number>()
  for (const { id, through: turn } of entries.flatMap(({ conversations }) => conversations))
    through.set(folderOf(id), Math.max(turn, through.get(folderOf(id)) ?? 0))
  return {
    through,
    turns: new Set(entries.flatMap(({ turns }) => turns)),
    directives: new Set(entries.flatMap(({ directives }) => directives)),
    reasons: new Set(entries.flatMap(({ reasons }) => reasons)),
    cutOffs: entries.flatMap(({ cutOffs }) => cutOffs),
  }
}

const fileNames = (store: Store): string[] =>
  store
    .list(FORGOTTEN_FOLDER)
    .filter((name) => name.endsWith('.json'))
    .toSorted()

const cache = new WeakMap<Store, { files: string; record: Merged }>()

/** Throws if a file is damaged: what it named could otherwise be sent again. */
function readRecord(store: Store): Merged {
  const files = fileNames(store).join()
  const cached = cache.get(store)
  if (cached?.files === files) return cached.record
  const record = merge(fileNames(store).map((name) => store.readWhole(entryFile(name))))
  cache.set(store, { files, record })
  return record
}

const cutOffsInDatabase = (store: Store): CutOff[] => store.cached<CutOff>('SELECT * FROM forgotten')

/** Changes with the record. Empty if nothing was ever forgotten. */
export function recordStamp(store: Store): string {
  const parts = [...fileNames(store), ...cutOffsInDatabase(store).map(({ at }) => at)]
  return parts.length === 0 ? '' : hash('sha256', parts.join())
}

function isBefore({ kind, key, at: end }: CutOff, source: Source): boolean {
  const { sessionId, copyOf, cwd, alsoIn = [], at, agent } = source
  if (at === undefined || at > end) return false
  if (kind === 'other-agents' && !agent) return false
  if (kind === 'session') return key === sessionId || key === copyOf
  return [cwd, ...alsoIn].some((folder) => folder && placesOf(folder).some((place) => isInside(place, key)))
}

/** A source with no turn is taken for the first. */
function testOf({ through, turns, directives, reasons, cutOffs }: Merged): (source: Source) => boolean {
  const covers = (id: string | undefined, turn = 0): boolean =>
    Boolean(id) && turn <= (through.get(folderOf(id ?? '')) ?? -1)
  return (source) =>
    covers(source.sessionId, source.turn) ||
    (source.copyOf !== undefined && (covers(source.copyOf, source.turn) || turns.has(copyKey(source)))) ||
    directives.has(source.directiveId ?? '') ||
    reasons.has(source.reasonId ?? '') ||
    cutOffs.some((each) => isBefore(each, source))
}

export const entriesTest = (entries: readonly Partial<Entry>[]): ((source: Source) => boolean) =>
  testOf(merge(entries.map((entry) => entrySchema.parse(entry))))

/** Returns a test for many sources, against the record as it is now. */
export function erasedTest({ store }: Tacit): (source: Source) => boolean {
  const record = readRecord(store)
  return testOf({ ...record, cutOffs: [...record.cutOffs, ...cutOffsInDatabase(store)] })
}

/** What `store` has forgotten since `backup` was made. */
export const entriesSince = (store: Store, backup: Store): Entry[] =>
  fileNames(store)
    .map(entryFile)
    .flatMap((file) => (backup.stamp(file.name) ? [] : store.read(file)))

/**
 * What every reader must leave out: what was erased, and what counts as forgotten from the start. That is all
 * that was typed while Tacit was paused, and a conversation that has moved out of an excluded folder.
 */
export function forgottenTest(tacit: Tacit): (source: Source) => boolean {
  const [isErased, spans, settings] = [erasedTest(tacit), pauses(tacit), settingsOf(tacit)]
  const isElsewhere = elsewhereTest(tacit)
  return (source) =>
    isErased(source) ||
    isElsewhere(source.cwd) ||
    typedWhilePaused(spans, source) ||
    (source.alsoIn?.some((cwd) => isExcluded(settings, cwd)) ?? false)
}

export function isForgotten(tacit: Tacit, source: Source): boolean {
  return forgottenTest(tacit)(source)
}

export function withoutForgotten<Turn extends TurnSummary>(
  tacit: Tacit,
  conversation: Conversation,
  turns: readonly Turn[],
): Turn[] {
  const forgotten = forgottenTest(tacit)
  return turns.filter((turn) => !forgotten(turnSource(conversation, turn)))
}

/** Readers see the entry once the transaction has ended. */
export function recordForgotten(tx: Transaction, entry: Partial<Entry>): void {
  tx.put(entryFile(`${randomUUID()}.json`), entrySchema.parse(entry))
}

/** Moves release 1.0.0's record out of the database. */
export function keepCutOffs({ store }: Tacit, tx: Transaction): void {
  const cutOffs = cutOffsInDatabase(store)
  if (cutOffs.length > 0) recordForgotten(tx, { cutOffs })
  tx.run('DELETE FROM forgotten')
}
