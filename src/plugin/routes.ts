import { readFile } from 'node:fs/promises'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { CoreThread } from './core-thread.ts'
import { refusalOf } from './guard.ts'
import type { Peer, Rejection } from './guard.ts'
import type { Context } from './harness.ts'
import type { HttpResponse } from './worker/http.ts'

const PREFIX = '/api/tacit'
const MAX_BODY_BYTES = 256 * 1024

/** Undefined for a body that is over the limit or was cut off. */
async function readBody(request: IncomingMessage): Promise<Uint8Array | undefined> {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return undefined
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      size += chunk.length
      if (size > MAX_BODY_BYTES) return undefined
      chunks.push(chunk)
    }
    return Buffer.concat(chunks)
  } catch {
    return undefined
  }
}

function send(response: ServerResponse, { status, json }: HttpResponse): void {
  const headers = {
    'content-type': 'application/json; charset=utf-8',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  }
  response.writeHead(status, { ...headers, ...(status === 405 && { allow: 'POST' }) }).end(json)
}

async function handle(
  core: CoreThread,
  ctx: Context<'webServer' | 'connection'>,
  request: IncomingMessage,
  peer: Peer | undefined,
): Promise<HttpResponse> {
  const rejection = refusalOf(request, ctx, peer)
  const body = rejection ? undefined : await readBody(request)
  const name = new URL(request.url ?? '', 'http://localhost').pathname.slice(PREFIX.length + 1)
  // The page's text in both languages, which the build puts beside this bundle.
  if (body && name === 'words')
    return { status: 200, json: await readFile(new URL('words.json', import.meta.url), 'utf8') }
  if (body) return core.respond({ name, body })
  const { status, ...reason }: Rejection = rejection ?? { status: 400, code: 'bad-json', detail: '' }
  // The rest of the body is discarded, so that the sender gets the response and not a reset.
  request.resume()
  return { status, json: JSON.stringify({ ok: false, ...reason }) }
}

/** Serves `/api/tacit/<operation>`. This thread only guards a request; the worker parses and runs it. */
export function serveRoutes(ctx: Context<'webServer' | 'connection'>, core: CoreThread): void {
  const handler = async (request: IncomingMessage, response: ServerResponse, peer?: Peer): Promise<void> => {
    try {
      send(response, await handle(core, ctx, request, peer))
    } catch (error) {
      core.report(error)
      if (!response.headersSent)
        send(response, { status: 500, json: JSON.stringify({ ok: false, code: 'internal', detail: '' }) })
    }
  }
  ctx.effect(() => ctx.webServer.register({ kind: 'prefix', path: PREFIX, handler }))
}
