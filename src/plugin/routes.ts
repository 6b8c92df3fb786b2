import type { IncomingMessage, ServerResponse } from 'node:http'
import { decode } from '../core/base/text/decode.ts'
import type { Tacit } from '../core/context/tacit.ts'
import { OPERATIONS, dispatch, isName } from '../core/operations/table.ts'
import type { Name } from '../core/operations/table.ts'
import { refusalOf } from './guard.ts'
import type { Refusal } from './guard.ts'
import type { Context, Services } from './harness.ts'

const MAX_BODY_BYTES = 256 * 1024

/** Undefined for anything but a JSON object within the limit. An empty body is `{}`. */
async function readBody(request: IncomingMessage): Promise<object | undefined> {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return undefined
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      size += chunk.length
      if (size > MAX_BODY_BYTES) return undefined
      chunks.push(chunk)
    }
    const body: unknown = JSON.parse(decode(Buffer.concat(chunks)).trim() || '{}')
    return typeof body === 'object' && body !== null && !Array.isArray(body) ? body : undefined
  } catch {
    return undefined
  }
}

function send(response: ServerResponse, status: number, body: object): void {
  const headers = {
    'content-type': 'application/json; charset=utf-8',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  }
  response
    .writeHead(status, { ...headers, ...(status === 405 && { allow: 'POST' }) })
    .end(JSON.stringify(body))
}

function statusOf(name: Name, code: string): number {
  if (code === 'internal') return 500
  // Tacit 0.x answered a bad `reports` request with 200.
  return (code === 'bad-request' && name !== 'reports') || code === 'unknown-rewrite' ? 400 : 200
}

async function answer(
  tacit: Tacit,
  connection: Services['connection'],
  name: Name,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const refusal = refusalOf(request, connection)
  const body = refusal ? undefined : await readBody(request)
  if (!body) {
    const { status, ...reason }: Refusal = refusal ?? { status: 400, code: 'bad-json', detail: '' }
    // The rest is thrown away unread, so that the sender gets the answer and not a reset.
    request.resume()
    return send(response, status, { ok: false, ...reason })
  }
  const result = await dispatch(tacit, name, body)
  send(response, statusOf(name, result.code), result)
}

/** One route for each operation. `track` is given every answer in progress, so that unloading can wait for it. */
export function serveRoutes(
  ctx: Context<'webServer' | 'connection'>,
  tacit: Tacit,
  track: (work: Promise<void>) => Promise<void>,
): void {
  for (const name of Object.keys(OPERATIONS).filter(isName)) {
    if (OPERATIONS[name].local) continue
    const handler = (request: IncomingMessage, response: ServerResponse): Promise<void> =>
      track(
        answer(tacit, ctx.connection, name, request, response).catch((error) => {
          tacit.store.report(error)
          if (!response.headersSent) send(response, 500, { ok: false, code: 'internal', detail: '' })
        }),
      )
    ctx.effect(() => ctx.webServer.register({ kind: 'exact', path: `/api/tacit/${name}`, handler }))
  }
}
