import { within } from '../base/deadline.ts'
import type { Tokens } from '../base/totals.ts'
import type { ModelPort, ModelRequest } from '../context/model-port.ts'

export interface Reply {
  /** The arguments of the tool call, if the model made it. */
  toolArguments: string | undefined
  text: string
  usage: Tokens | null
  finish: string
  /** The harness's failure code, and empty on success. */
  code: string
  message: string
}

/** Reads one stream to its end. It never throws, and ends on time even if the stream ignores the abort. */
export async function collect(
  port: ModelPort,
  request: Omit<ModelRequest, 'signal'>,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<Reply> {
  const controller = new AbortController()
  const reply: Reply = {
    toolArguments: undefined,
    text: '',
    usage: null,
    finish: 'error',
    code: 'STREAM_CLOSED',
    message: 'The answer ended early.',
  }
  async function read(): Promise<Reply> {
    try {
      for await (const chunk of port.stream({ ...request, signal: controller.signal })) {
        if (controller.signal.aborted) break
        if (chunk.type === 'text') reply.text += chunk.text
        else if (chunk.type === 'usage') reply.usage = chunk.usage
        else if (chunk.type === 'tool-call') reply.toolArguments ??= chunk.arguments
        else Object.assign(reply, { finish: chunk.kind, code: chunk.code, message: chunk.message })
      }
      return reply
    } catch (error) {
      const code =
        error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : 'UNKNOWN'
      return {
        ...reply,
        finish: 'error',
        code,
        message: error instanceof Error ? error.message : String(error),
      }
    }
  }
  const whole = await within(timeoutMs, read(), signal)
  if (whole) return whole
  const message = signal.aborted
    ? 'The call was stopped.'
    : `No answer within ${Math.ceil(timeoutMs / 1000)} s.`
  const partial = { ...reply, finish: 'aborted', code: 'ABORTED', message }
  controller.abort()
  return partial
}
