import * as z from 'zod'
import { plain } from '../base/text/plain.ts'
import { redactAndClip } from '../base/text/redact.ts'

/** Text in a model's answer. One that is too long is clipped: a repair would cost more than it gains. */
export function textField(limit: number, description: string): z.ZodType<string, string> {
  return z
    .string()
    .describe(description)
    .transform((text) => redactAndClip(plain(text).trim(), limit))
}
