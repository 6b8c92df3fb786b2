import { clip } from './clip.ts'
import { SECRET_SHAPES } from './secret-shapes.ts'

/** How far past a clip a secret that starts before it may still need to be read. */
const LOOK_AHEAD = 2048

function replaceSecrets(text: string, mask: (kind: string, secret: string) => string): string {
  let result = text
  const failed: RegExp[] = []
  for (const { kind, hint, pattern, isHarmless } of SECRET_SHAPES) {
    if (failed.includes(hint)) continue
    if (!hint.test(result)) {
      failed.push(hint)
      continue
    }
    const source = result
    result = source.replace(pattern, (match: string, ...rest: unknown[]) => {
      const [group, offset] = [rest.at(-3), Number(rest.at(-2))]
      const secret = typeof group === 'string' ? group : match
      const lead = match.slice(0, match.length - secret.length)
      const end = offset + match.length
      const inMask = source.endsWith('[redacted:', offset)
      return inMask || isHarmless?.(secret, lead, source.slice(end, end + 1))
        ? match
        : lead + mask(kind, secret)
    })
    if (result !== source) failed.length = 0
  }
  return result
}

export function redact(text: string): string {
  return replaceSecrets(text, (kind) => `[redacted:${kind}]`)
}

/** Masks first and clips second, so that the clip cannot leave half a secret. */
export function redactAndClip(text: string, limit: number): string {
  const head = limit + 2 * LOOK_AHEAD
  if (text.length > head) {
    const masked = redact(text.slice(0, head))
    if (masked.length >= limit + LOOK_AHEAD) return clip(masked, limit)
  }
  return clip(redact(text), limit)
}

export interface Masked {
  text: string
  /** The numbered masks that `text` holds. */
  masks: string[]
  restore(text: string): string
}

/** Masks with numbered marks, so that the secrets can be put back into a rewrite of the text. */
export function maskReversibly(original: string): Masked {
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
  return { text, masks: (text.match(marks) ?? []).filter((mark) => secrets.has(mark)), restore }
}
