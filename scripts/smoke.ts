// Checks a running `dsh web` over HTTP. It changes nothing and makes no model call.
// Usage: npm run smoke -- [the address that dsh web printed]
import { once } from 'node:events'
import { request } from 'node:http'
import type { IncomingMessage } from 'node:http'
import { text } from 'node:stream/consumers'

const address = new URL(process.argv[2] ?? 'http://127.0.0.1:3080')
let cookie = ''

async function send(
  path: string,
  method: string,
  headers: object = {},
  body = '',
): Promise<[IncomingMessage, string]> {
  const options = {
    method,
    headers: { 'content-type': 'application/json', cookie, ...headers },
    signal: AbortSignal.timeout(15_000),
  }
  const [response] = (await once(request(new URL(path, address), options).end(body), 'response')) as [
    IncomingMessage,
  ]
  return [response, await text(response)]
}

const answers = (route: string, field: string) => async (): Promise<boolean> => {
  const [, body] = await send(`/api/tacit/${route}`, 'POST')
  const answer = JSON.parse(body) as Record<string, unknown>
  return answer['ok'] === true && field in answer
}

const refuses =
  (status: number, method: string, headers: object, body = '') =>
  async (): Promise<boolean> =>
    (await send('/api/tacit/state', method, headers, body))[0].statusCode === status

const CHECKS: Record<string, () => Promise<boolean>> = {
  "the page lists Tacit's client": async () => {
    // From 0.1.2 the printed address holds a token, which the harness trades for a cookie.
    const [first] = await send(address.href, 'GET')
    cookie = first.headers['set-cookie']?.map((line) => line.split(';')[0]).join('; ') ?? ''
    return (await send('/', 'GET'))[1].includes('dsh-tacit')
  },
  'state answers': answers('state', 'profile'),
  'history answers': answers('history', 'entries'),
  'stats answers': answers('stats', 'trend'),
  'usage answers': answers('usage', 'selected'),
  'bootstrap-preview answers': answers('bootstrap-preview', 'estimate'),
  'GET is refused': refuses(405, 'GET', {}),
  'another site is refused': refuses(403, 'POST', { 'sec-fetch-site': 'cross-site' }),
  'another origin is refused': refuses(403, 'POST', { origin: 'https://example.invalid' }),
  'another host is refused': refuses(403, 'POST', { host: 'example.invalid' }),
  'a form is refused': refuses(403, 'POST', { 'content-type': 'text/plain' }),
  'bad JSON is refused': refuses(400, 'POST', {}, '{'),
}

let failed = 0
for (const [name, check] of Object.entries(CHECKS)) {
  const outcome = await check().catch((error: Error) => error.message)
  console.log(outcome === true ? `ok    ${name}` : `FAIL  ${name}${outcome ? `: ${outcome}` : ''}`)
  if (outcome !== true) failed++
}
console.log(
  failed === 0
    ? 'All checks passed.'
    : `${failed} failed. Is dsh web at ${address.origin}, with Tacit in its profile?`,
)
process.exitCode = Math.sign(failed)
