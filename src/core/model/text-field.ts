import * as z from 'zod'
import { plain } from '../base/text/plain.ts'
import { redactAndClip } from '../base/text/redact.ts'

/** A text field of a model's answer. Text past the limit is clipped, since a repair call would cost more than it gains. */
export function textField(limit: number, description: string): z.ZodType<string, string> {
  return z
    .string()
    .describe(description)
    .transform((text) => redactAndClip(plain(text).trim(), limit))
}
