import * as z from 'zod'
import { orUndefined } from '../base/failure.ts'
import { plain } from '../base/text/plain.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { Reply } from '../base/route.ts'

/** `wellFormed`: the answer had the right shape, and only failed the caller's own check. */
export type Reading<T> = { value: T } | { fault: string; wellFormed?: true }

/** Each start is scanned to the end of the text at worst, so their number is limited. */
const MAX_STARTS = 100

const parsed = (json: string): unknown[] => orUndefined(() => [JSON.parse(json)]) ?? []

/** The text from the `{` at `start` to the `}` that closes it. Braces inside strings do not count. */
function balancedFrom(text: string, start: number): string {
  let depth = 0
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === '{') depth++
    else if (token === '}' && --depth === 0) return text.slice(start, start + index + 1)
  }
  return ''
}

/** The outermost JSON objects in prose, longest first. */
function objectsIn(text: string): unknown[] {
  const found: string[] = []
  let end = 0
  for (const { index } of [...text.matchAll(/\{\s*"/g)].slice(0, MAX_STARTS)) {
    const json = index < end ? '' : balancedFrom(text, index)
    if (parsed(json).length === 0) continue
    found.push(json)
    end = index + json.length
  }
  return found.toSorted((a, b) => b.length - a.length).flatMap(parsed)
}

/**
 * The tool call cannot be forced, so JSON in the prose counts too. `check` names what is wrong with an
 * answer of the right shape, if anything is.
 */
export function readAnswer<T>(
  { toolArguments = '', text, finish }: Reply,
  schema: z.ZodType<T>,
  check?: (value: T) => string | undefined,
): Reading<T> {
  // In prose that was cut off, a complete object may be only a part of the answer.
  const cutOff = finish === 'max-tokens'
  const results = [...parsed(toolArguments), ...(cutOff ? parsed(text) : objectsIn(text))].map((json) =>
    schema.safeParse(json),
  )
  const result = results.find(({ success }) => success) ?? results[0]
  if (!result) return { fault: cutOff ? 'it was cut off; be briefer' : 'it held no valid JSON' }
  if (!result.success) {
    const issues = result.error.issues.slice(0, 3)
    return { fault: issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ') }
  }
  const fault = check?.(result.data)
  return fault ? { fault, wellFormed: true } : { value: result.data }
}

/** A text field of a model's answer. Text past the limit is clipped, since a repair call would cost more than it gains. */
export function textField(limit: number, description: string): z.ZodType<string, string> {
  return z
    .string()
    .describe(description)
    .transform((text) => redactAndClip(plain(text).trim(), limit))
}
