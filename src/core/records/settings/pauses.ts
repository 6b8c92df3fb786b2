import * as z from 'zod'
import type { Tacit } from '../../context/tacit.ts'
import { statOf } from '../../store/files.ts'
import { stored } from '../../store/json-file.ts'
import type { JsonFile } from '../../store/json-file.ts'
import type { Source } from '../sources.ts'
import { PATCH_FILE, currentSettings, isPaused } from './settings.ts'

// When Tacit was paused. The agents' logs go on meanwhile, so every reader of logs needs to know.

/** `to` is null while the pause lasts. */
const spanSchema = stored({ from: z.number(), to: z.number().nullable() })
type Span = z.output<typeof spanSchema>

export const PAUSES_FILE: JsonFile<Span[]> = {
  name: 'pauses.json',
  schema: z.array(spanSchema),
  empty: () => [],
}

/** A pause in the YAML row has no file time, and is first seen a moment after the turn has begun. */
const UNSEEN_MS = 60_000

/** When a pause or a resume was written by hand, if the file of the settings tells. */
function writtenAt(tacit: Tacit): number | undefined {
  const { sources, unreadable } = currentSettings(tacit)
  const file = (unreadable || sources.paused === 'patch') && statOf(tacit.store.path(PATCH_FILE.name))
  return file ? Math.min(tacit.now(), file.mtimeMs) : undefined
}

/** The spans as the settings now imply them. It returns the stored list itself if that is up to date. */
export function pauses(tacit: Tacit, at?: number): Span[] {
  const spans = tacit.store.readWhole(PAUSES_FILE)
  const now = tacit.now()
  // A span that ends in the future was closed by a wrong clock.
  const lasts = ({ from, to }: Span): boolean => to === null || (from <= now && now < to)
  if (isPaused(tacit)) {
    const isRecorded = spans.some(({ from, to }) => to === null && from <= now)
    return isRecorded ? spans : [...spans, { from: at ?? writtenAt(tacit) ?? now - UNSEEN_MS, to: null }]
  }
  if (!spans.some(lasts)) return spans
  const end = at ?? writtenAt(tacit) ?? now
  return spans.map((span) => (lasts(span) ? { from: span.from, to: end > span.from ? end : now } : span))
}

export function typedWhilePaused(spans: readonly Span[], { at, lastAt = at }: Source): boolean {
  return at !== undefined && spans.some(({ from, to }) => from < (lastAt ?? at) && at < (to ?? Infinity))
}
