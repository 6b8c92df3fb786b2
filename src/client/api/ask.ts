import type { Input, Name, Success } from '../../core/operations/table.ts'
import type { Explained } from '../../core/operations/views/sentences.ts'

/** One of core's failures, or `unreachable` when no route answered. */
export type Refusal = Explained & { ok: false }
export type Reply<N extends Name> = Success<N> | Refusal

const isReply = (body: unknown): boolean =>
  typeof body === 'object' && body !== null && 'ok' in body && 'code' in body

/** Calls one of Tacit's routes. It never rejects: what did not arrive is undefined. */
export async function post(
  name: string,
  input: unknown,
  signal?: AbortSignal,
): Promise<{ response: Response | undefined; body: unknown }> {
  const response = await fetch(`/api/tacit/${name}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(input),
    signal,
  }).catch(() => undefined)
  return { response, body: await response?.json().catch(() => undefined) }
}

/** Runs an operation in the harness's process. It never rejects. */
export async function ask<N extends Name>(name: N, input: Input<N>, signal?: AbortSignal): Promise<Reply<N>> {
  const { response, body } = await post(name, input, signal)
  if (isReply(body)) return body as Reply<N>
  return response?.status === 401 || response?.status === 403
    ? { ok: false, code: 'forbidden', detail: String(response.status) }
    : { ok: false, code: 'unreachable', detail: '' }
}
