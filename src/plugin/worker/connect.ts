import { conversationsOnDisk } from '../../core/agents/dsh/conversations.ts'
import { harnessHome } from '../../core/agents/dsh/home.ts'
import { TimelineReader } from '../../core/agents/dsh/read-log.ts'
import type { ModelPort } from '../../core/context/model-port.ts'
import type { Tacit } from '../../core/context/tacit.ts'
import { createTacit } from '../../core/operations/create.ts'
import type { Options } from '../../core/operations/create.ts'
import type { Limits, Timeline } from '../../core/timeline/digest.ts'
import type { ConversationsPort } from '../../core/timeline/port.ts'
import { PriceSource } from '../../core/usage/price-source.ts'
import type { Host } from '../host.ts'

async function readFromHarness(host: Host, id: string, limits: Limits): Promise<Timeline | null> {
  let reader: TimelineReader | undefined
  for await (const { conversation, events } of host.sessionEvents(id)) {
    reader ??= new TimelineReader(conversation, limits)
    for (const event of events) reader.add(event)
  }
  return reader?.timeline ?? null
}

/**
 * Prefers the log on disk, which costs the harness's thread nothing. The harness is asked for a
 * conversation that it keeps elsewhere, or has not written yet.
 */
function conversationsPort(host: Host, home: string): ConversationsPort {
  const disk = conversationsOnDisk(home)
  return {
    ...disk,
    async read(id, limits, enough) {
      await host.flushSession(id)
      return (await disk.read(id, limits, enough)) ?? readFromHarness(host, id, limits).catch(() => null)
    },
  }
}

/** Core, with its ports plugged into the harness. */
export function connect(host: Host, rest: Pick<Options, 'row' | 'signal' | 'wake' | 'onProgress'>): Tacit {
  const home = harnessHome()
  const model: ModelPort = {
    defaultRoute: () => host.defaultRoute(null),
    listModels: (provider) => host.listModels(provider),
    stream: ({ signal, ...request }) => host.stream(request, signal),
  }
  const prices = new PriceSource(() => host.meterState(null))
  return createTacit({ home, model, conversations: conversationsPort(host, home), prices, ...rest })
}
