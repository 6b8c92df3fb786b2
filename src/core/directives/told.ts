// What an agent has beside its system prompt, and the note that brings that in line with what is in force.
import type { Held, Position, Told } from '../context/process-state.ts'
import { NOTE_LABEL, NOW_HOLD, NO_LONGER_HOLD } from '../timeline/labels.ts'

export const NOTE_CHARS = NOTE_LABEL.length + NOW_HOLD.length + 1

interface Had extends Held {
  kind: 'file' | 'said' | 'noted'
  /** A compaction may have dropped it, or kept it in the summary. So it is told again, and also withdrawn. */
  compacted: boolean
}

/** By line. An agent reads lines, so one directive can take over another's with no note. */
export function linesHad(told: readonly Told[]): Map<string, Had> {
  const had = new Map<string, Had>()
  for (const entry of told) {
    if (entry.kind === 'compaction') for (const each of had.values()) each.compacted = each.kind !== 'file'
    else if (entry.kind === 'withdrawn') had.delete(entry.text)
    else if (entry.kind !== 'overruled' && had.get(entry.text)?.kind !== 'file')
      had.set(entry.text, { id: entry.id, text: entry.text, kind: entry.kind, compacted: false })
  }
  return had
}

/** The ids of the directives that the user has taken back in the conversation, and that it has not been given since. */
function overruledIn(told: readonly Told[]): Set<string> {
  const ids = new Set<string>()
  for (const entry of told) {
    if (entry.kind === 'overruled') ids.add(entry.id)
    else if (entry.kind === 'noted' || entry.kind === 'said') ids.delete(entry.id)
  }
  return ids
}

/** Listening is late, so a message goes before all else of its turn, as it does in the request. */
export function withSaid(told: readonly Told[], said: Told): Told[] {
  const next = told.findIndex(({ turn }) => turn >= said.turn)
  return told.toSpliced(next < 0 ? told.length : next, 0, said)
}

/**
 * Without what the agent cannot have at a step: its parent's later turns, if it is a fork, and the notes from
 * `lost` on, which never reached it.
 */
export function reaching(told: Told[], { turn, step }: Position, lost: Position | undefined): Told[] {
  const isLost = (entry: Told): boolean =>
    lost !== undefined && 'step' in entry && (entry.turn - lost.turn || entry.step - lost.step) >= 0
  const kept = told.filter((entry) => !(step === 1 && entry.turn >= turn) && !isLost(entry))
  return kept.length === told.length ? told : kept
}

export interface Difference {
  holds: Held[]
  ended: Held[]
}

/**
 * `stands` says whether the user still wants a line that is not in force, as one that has no room. Tacit takes
 * back what it said itself, but their own words and files only once they have ended the rule.
 */
export function differenceOf(
  told: readonly Told[],
  inPrompt: readonly Held[],
  rules: readonly Held[],
  stands: (text: string) => boolean,
): Difference {
  const [had, overruled] = [linesHad(told), overruledIn(told)]
  const prompt = new Set(inPrompt.map(({ text }) => text))
  const inForce = new Map(rules.map((rule) => [rule.text, rule]))
  return {
    holds: [...inForce.values()].filter(
      ({ id, text }) => overruled.has(id) || (!prompt.has(text) && (had.get(text)?.compacted ?? true)),
    ),
    ended: [...had.values()].filter(
      ({ kind, text }) => !inForce.has(text) && (kind === 'noted' || !stands(text)),
    ),
  }
}

/** Empty if nothing differs. */
export function renderNote({ holds, ended }: Difference): string {
  const list = (heading: string, lines: readonly Held[]): string[] =>
    lines.length > 0 ? [heading, ...lines.map(({ text }) => `- ${text}`)] : []
  const lines = [...list(NO_LONGER_HOLD, ended), ...list(NOW_HOLD, holds)]
  return lines.length > 0 ? [NOTE_LABEL, ...lines].join('\n') : ''
}

/** As much of the difference as one note can hold. The rest stays due, and goes into the next. */
export function fitNote(due: Difference, fits: (note: string) => boolean): Difference {
  const lines = [...due.holds, ...due.ended]
  while (lines.length > 0) {
    const part = { holds: lines.slice(0, due.holds.length), ended: lines.slice(due.holds.length) }
    if (fits(renderNote(part))) return part
    lines.pop()
  }
  return { holds: [], ended: [] }
}

/** For a fork whose starting point is not known: it may have any line that its parent ever had, or none. */
export const anyOf = (told: readonly Told[]): Told[] => [
  ...told.filter(({ kind }) => kind !== 'withdrawn'),
  { kind: 'compaction', turn: 0 },
]
