import { clip } from './clip.ts'
import type { Finder, Span } from './secrets/finder.ts'
import { findLabelled, findUnknownLabels } from './secrets/labelled.ts'
import { PLACES } from './secrets/places.ts'
import { findBarePasswords, findNearCues } from './secrets/prose.ts'
import { findRandomWords } from './secrets/random-words.ts'
import { SHAPES } from './secrets/shapes.ts'
import { findInTables } from './secrets/tables.ts'

/** How far past a clip a secret that starts before it may still need to be read. */
const LOOK_AHEAD = 2048

/** These go by a secret's form, place or label, and do not guess from randomness alone. */
const EVIDENT: readonly Finder[] = [...SHAPES, ...PLACES, findLabelled]

/** Where two finds start together, the earlier finder names the kind. */
const FINDERS: readonly Finder[] = [
  ...EVIDENT,
  findNearCues,
  findUnknownLabels,
  findInTables,
  findRandomWords,
  findBarePasswords,
]

const MASK = /\[redacted:[a-z-]{1,20}(?:#\d{1,9})?\]/g

/** A mask can bring a label close to another value, so a changed text is searched again, this often at most. */
const MAX_PASSES = 8

/** In order, with overlaps joined. A find that starts or ends inside a mask is dropped. */
function secretsIn(text: string, finders: readonly Finder[]): Span[] {
  const found = finders.flatMap((find) => [...find(text)]).toSorted((a, b) => a.start - b.start)
  if (found.length === 0) return found
  const masked = new Uint8Array(text.length + 1)
  for (const { 0: mask, index } of text.matchAll(MASK)) masked.fill(1, index, index + mask.length)
  const spans: Span[] = []
  for (const span of found) {
    if (masked[span.start] || (masked[span.end - 1] && masked[span.end])) continue
    const last = spans.at(-1)
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end)
    else spans.push(span)
  }
  return spans
}

function replaceSecrets(
  text: string,
  mask: (kind: string, secret: string) => string,
  finders = FINDERS,
): string {
  let result = text
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const spans = secretsIn(result, finders)
    if (spans.length === 0) break
    const source = result
    result =
      spans
        .map(
          ({ start, end, kind }, n) =>
            source.slice(spans[n - 1]?.end ?? 0, start) + mask(kind, source.slice(start, end)),
        )
        .join('') + source.slice(spans.at(-1)?.end)
  }
  return result
}

/** Replaces each secret with `[redacted:<kind>]`. Takes linear time, and changes nothing in its own output. */
export function redact(text: string): string {
  return replaceSecrets(text, (kind) => `[redacted:${kind}]`)
}

/** For text that is already stored, where a false alarm would destroy what the user has seen and accepted. */
export function redactEvident(text: string): string {
  return replaceSecrets(text, (kind) => `[redacted:${kind}]`, EVIDENT)
}

/** The most that is read beyond a clip's limit, for a text that is nearly all secrets. */
const MAX_EXTRA = 64 * 1024

/** Masks first and clips second, so that the clip cannot leave half a secret. */
export function redactAndClip(text: string, limit: number): string {
  // Only the head is masked. It grows when long secrets leave too little of it.
  for (let extra = 2 * LOOK_AHEAD; limit + extra < text.length; extra *= 4) {
    const masked = redact(text.slice(0, limit + extra))
    if (masked.length >= limit + LOOK_AHEAD) return clip(masked, limit)
    if (extra < MAX_EXTRA) continue
    // What follows the last mask may be the start of a secret that the head cuts off.
    const last = [...masked.matchAll(MASK)].at(-1)
    return clip(masked, Math.min(limit, last ? last.index + last[0].length : 0))
  }
  return clip(redact(text), limit)
}

/** Masks with numbered marks, so that the secrets can be put back into a rewrite of the text. */
export function maskReversibly(original: string): { text: string; restore(text: string): string } {
  const marks = /\[redacted:[a-z-]+#\d+\]/g
  const typed = new Set(original.match(marks))
  const secrets = new Map<string, string>()
  let count = 0
  const text = replaceSecrets(original, (kind, secret) => {
    let mark: string
    do mark = `[redacted:${kind}#${++count}]`
    while (typed.has(mark))
    // A secret can hold an earlier mask, as a quoted value may hold a key.
    secrets.set(mark, restore(secret))
    return mark
  })
  function restore(masked: string): string {
    return masked.replace(marks, (mark) => secrets.get(mark) ?? mark)
  }
  return { text, restore }
}
