import type { CallFailure } from '../base/failure.ts'
import { within } from '../base/deadline.ts'
import { asFailure } from '../base/failure.ts'
import type { Tokens } from '../base/totals.ts'
import type { ModelPort, ModelRequest } from '../context/model-port.ts'

export interface Reply {
  /** The arguments of the tool call, if the model made it. */
  toolArguments: string | undefined
  text: string
  usage: Tokens | null
  finish: string
  failure: CallFailure | undefined
}

/** The request had been sent, so the call may be billed. The ledger's codes for these date from Tacit 0.x. */
const brokenOff = (code: CallFailure['code'], harnessCode: string, message: string): CallFailure => ({
  code,
  harnessCode,
  message,
  refused: false,
})

/** Reads one stream to its end. It never throws, and returns on time even if the stream ignores the abort. */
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
    failure: brokenOff('call-failed', 'STREAM_CLOSED', 'The answer ended early.'),
  }
  async function read(): Promise<Reply> {
    try {
      for await (const chunk of port.stream({ ...request, signal: controller.signal })) {
        if (controller.signal.aborted) break
        if (chunk.type === 'text') reply.text += chunk.text
        else if (chunk.type === 'usage') reply.usage = chunk.usage
        else if (chunk.type === 'tool-call') reply.toolArguments ??= chunk.arguments
        else
          Object.assign(reply, {
            finish: chunk.kind,
            failure: chunk.failure,
          })
      }
      return reply
    } catch (error) {
      const failure = brokenOff('call-failed', 'UNKNOWN', asFailure(error).message)
      return { ...reply, finish: 'error', failure }
    }
  }
  const whole = await within(timeoutMs, read(), signal)
  if (whole) return whole
  const message = signal.aborted
    ? 'The call was stopped.'
    : `No answer within ${Math.ceil(timeoutMs / 1000)} s.`
  const partial = { ...reply, finish: 'aborted', failure: brokenOff('timeout', 'ABORTED', message) }
  controller.abort()
  return partial
}
