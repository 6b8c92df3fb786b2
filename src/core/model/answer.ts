import type * as z from 'zod'
import type { Reply } from './collect.ts'

export type Reading<T> = { value: T } | { fault: string }

/** The tool call cannot be forced, so JSON given as prose, fenced or not, counts too. */
function jsonIn({ toolArguments, text }: Reply): unknown {
  const fenced = /```(?:json)?\s*(\{[^]*\})\s*```/.exec(text.slice(0, 40_000))?.[1]
  for (const candidate of [toolArguments, text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1), fenced]) {
    try {
      if (candidate) return JSON.parse(candidate)
    } catch {
      // The next place may hold it.
    }
  }
  return undefined
}

/** `check` names what is wrong with an answer of the right shape, if anything is. */
export function readAnswer<T>(
  reply: Reply,
  schema: z.ZodType<T>,
  check?: (value: T) => string | undefined,
): Reading<T> {
  const json = jsonIn(reply)
  if (json === undefined)
    return { fault: reply.finish === 'max-tokens' ? 'it was cut off; be briefer' : 'it held no valid JSON' }
  const result = schema.safeParse(json)
  if (!result.success) {
    return {
      fault: result.error.issues
        .slice(0, 3)
        .map(({ path, message }) => `${path.join('.')}: ${message}`)
        .join('; '),
    }
  }
  const fault = check?.(result.data)
  return fault ? { fault } : { value: result.data }
}
