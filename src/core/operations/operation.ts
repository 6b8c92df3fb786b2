import * as z from 'zod'
import type { Tacit } from '../context/tacit.ts'
import type { Conversation } from '../timeline/digest.ts'

export interface Operation<Input extends z.ZodType = z.ZodType, Output extends object = object> {
  input: Input
  /** `signal` aborts when the caller no longer wants the result. */
  run(tacit: Tacit, input: z.output<Input>, signal: AbortSignal): Output | Promise<Output>
  /** The fields that a failure has too, as Tacit 0.x's answers did. */
  empty?(tacit: Tacit): object
}

export function operation<Input extends z.ZodType, Output extends object>(
  definition: Operation<Input, Output>,
): Operation<Input, Output> {
  return definition
}

export const nothing = z.object({})
export const id = z.string().min(1).max(64)
export const sessionId = z.string().min(1).max(256)
export const turn = z.int().min(0)
export const path = z
  .string()
  .max(4096)
  .refine((text) => !text.includes('\0'))
/** Built by a front end of Tacit's, for an operation that has no route. */
export const liveConversation = z.custom<Conversation>()
