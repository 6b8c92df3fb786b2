import * as z from 'zod'
import { Failure, asFailure } from '../base/failure.ts'
import type { Cause } from '../base/failure.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { watchSettings } from '../records/settings/watch.ts'
import { storeFailure } from '../store/database.ts'
import type { Conversation } from '../timeline/digest.ts'

export interface Operation<
  Input extends z.ZodType = z.ZodType,
  Output extends object | void = object | void,
> {
  input: Input
  /** `signal` aborts when the caller no longer wants the result. */
  run(tacit: Tacit, input: z.output<Input>, signal: AbortSignal): Output | Promise<Output>
  /** The fields that a failure has too, as Tacit 0.x's answers did. */
  empty?(tacit: Tacit): object
}

const nothing = z.object({})

export function operation<Output extends object | void, Input extends z.ZodType = typeof nothing>(
  definition: Omit<Operation<Input, Output>, 'input'> & { input?: Input },
): Operation<Input, Output> {
  return { input: nothing, ...definition } as Operation<Input, Output>
}

export type InputOf<Definition extends Operation> = z.input<Definition['input']>
export type OutputOf<Definition extends Operation> = Awaited<ReturnType<Definition['run']>>

export type Succeeded<Output> = { ok: true; code: ''; detail: '' } & (Output extends object
  ? Output
  : unknown)

/** A failure may have more fields: those of a success, emptied, and some that explain it, such as `expected`. */
export interface Failed extends Cause {
  ok: false
  expected?: string
}

/** Validates the input and runs the operation, which may still be loading. It never rejects. */
export async function perform<Input extends z.ZodType, Output extends object | void>(
  tacit: Tacit,
  loading: Operation<Input, Output> | Promise<Operation<Input, Output>>,
  input: z.input<Input>,
  signal = tacit.signal,
): Promise<Succeeded<Output> | Failed> {
  let definition: Operation<Input, Output> | undefined
  try {
    definition = await loading
    const parsed = definition.input.safeParse(input, { jitless: true })
    if (!parsed.success) throw new Failure('bad-request', String(parsed.error.issues[0]?.path[0] ?? ''))
    watchSettings(tacit)
    const output = await definition.run(tacit, parsed.data, signal)
    return { ok: true, ...(output as object), code: '', detail: '' } as Succeeded<Output>
  } catch (error) {
    const { code, message, fields } = asFailure(storeFailure(error, tacit.store.root))
    if (code === 'internal') tacit.store.report(error)
    const empty = tacit.store.attempt(() => definition?.empty?.(tacit))
    return { ok: false, ...empty, ...fields, code, detail: redactAndClip(message, 300) }
  }
}

export const id = z.string().min(1).max(64)
export const sessionId = z.string().min(1).max(256)
export const turn = z.int().min(0)
export const path = z
  .string()
  .max(4096)
  .refine((text) => !text.includes('\0'))
/** Built by a front end of Tacit's, for an operation that has no route. */
export const liveConversation = z.custom<Conversation>()
