import { orUndefined } from '../../core/base/failure.ts'
import { decode } from '../../core/base/text/decode.ts'
import type { Tacit } from '../../core/context/tacit.ts'
import { OPERATIONS, dispatch, isName } from '../../core/operations/table.ts'
import type { Name } from '../../core/operations/table.ts'

export interface HttpRequest {
  /** What follows `/api/tacit/` in the path. */
  name: string
  body: Uint8Array
}

export interface HttpResponse {
  status: number
  json: string
}

/** Undefined for anything but a JSON object. An empty body is `{}`. */
function parseBody(bytes: Uint8Array): object | undefined {
  const body: unknown = orUndefined(() => JSON.parse(decode(bytes).trim() || '{}'))
  return typeof body === 'object' && body !== null && !Array.isArray(body) ? body : undefined
}

function statusOf(name: Name, code: string): number {
  if (code === 'internal') return 500
  // Tacit 0.x returned 200 for a bad `reports` request.
  return (code === 'bad-request' && name !== 'reports') || code === 'unknown-rewrite' ? 400 : 200
}

/** Runs the operation behind a route. The request has passed the guard. */
export async function respond(tacit: Tacit, { name, body }: HttpRequest): Promise<HttpResponse> {
  const refuse = (status: number, code: string, detail = ''): HttpResponse => ({
    status,
    json: JSON.stringify({ ok: false, code, detail }),
  })
  if (!isName(name) || OPERATIONS[name].local) return refuse(404, 'bad-request', 'route')
  const input = parseBody(body)
  if (!input) return refuse(400, 'bad-json')
  const result = await dispatch(tacit, name, input)
  return { status: statusOf(name, result.code), json: JSON.stringify(result) }
}
