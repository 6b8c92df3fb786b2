import type { IncomingMessage } from 'node:http'
import { isIP } from 'node:net'
import type { Services } from './harness.ts'

export interface Rejection {
  status: number
  code: 'bad-request' | 'forbidden' | 'bad-json'
  detail: string
}

/** Who sent a request. From 0.2.2 that can be a guest, whom the owner has let into one conversation. */
export interface Peer {
  principal?: { kind: string }
}

type Connection = Services['connection'] & {
  admit?(request: IncomingMessage): { rejection?: number; peer?: Peer }
}

/** The status to refuse with, unless the owner sent the request. The newest releases hand over `peer` themselves. */
function unlessOwner(request: IncomingMessage, connection: Connection, peer?: Peer): number | undefined {
  if (peer) return peer.principal?.kind === 'owner' ? undefined : 403
  try {
    const admitted = connection.admit?.(request)
    // A release whose peers have no principal has no guests.
    if (admitted)
      return (
        admitted.rejection ?? (admitted.peer?.principal && unlessOwner(request, connection, admitted.peer))
      )
  } catch {
    if (!connection.requestRejection) return 403
  }
  return connection.requestRejection?.(request)
}

function parseHost(host: string): URL | null {
  return /^[\w.:[\]-]+$/.test(host) ? URL.parse(`http://${host}`) : null
}

/** Checking `Host` stops DNS rebinding. */
function isTrusted(host: URL, trustedHosts: readonly string[]): boolean {
  if (/^(?:localhost|\[::1\]|127(?:\.\d{1,3}){3})$/.test(host.hostname)) return true
  return trustedHosts.some((entry) =>
    /:\d+$/.test(entry) ? parseHost(entry)?.host === host.host : parseHost(entry)?.hostname === host.hostname,
  )
}

/**
 * From 0.2.1 the harness can listen on a LAN address, and trusts that address without listing it. A page cannot be
 * rebound to an IP literal. The wildcard of older releases is no address of this machine.
 */
function listeningAddress({ host = '' }: Services['webServer']): string[] {
  const [address = ''] = host.split('%')
  if (!isIP(address) || /^[0.:]+$/.test(address)) return []
  return [address.includes(':') ? `[${address}]` : address]
}

/** Returns the reason to refuse a request, if any. A plugin's routes get none of the harness's own checks. */
export function refusalOf(
  request: IncomingMessage,
  { connection, webServer }: Pick<Services, 'connection' | 'webServer'>,
  peer?: Peer,
): Rejection | undefined {
  const forbidden = (detail: string, status = 403): Rejection => ({ status, code: 'forbidden', detail })
  const { host = '', origin, 'sec-fetch-site': site, 'content-type': type } = request.headers
  if (request.method !== 'POST') return { status: 405, code: 'bad-request', detail: 'method' }
  const own = parseHost(host)
  if (!own || !isTrusted(own, [...(connection.trustedHosts ?? []), ...listeningAddress(webServer)]))
    return forbidden('host')
  if (site !== undefined && site !== 'same-origin' && site !== 'none') return forbidden('sec-fetch-site')
  if (origin !== undefined && !(/^https?:/.test(origin) && URL.parse(origin)?.host === own.host))
    return forbidden('origin')
  if (type !== undefined && !/^application\/json\s*(?:;|$)/i.test(type)) return forbidden('content-type')
  const rejection = unlessOwner(request, connection, peer)
  return rejection ? forbidden('authentication', rejection) : undefined
}
