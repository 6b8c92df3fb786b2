import { basename } from 'node:path'
import { conversationsOnDisk, hasSessionDatabase, newestFirst } from '../../core/agents/dsh/logs.ts'
import { harnessHome } from '../../core/agents/dsh/profiles.ts'
import { TimelineReader } from '../../core/agents/dsh/read-log.ts'
import type { ModelPort } from '../../core/context/model-port.ts'
import type { Tacit } from '../../core/context/tacit.ts'
import { createTacit } from '../../core/operations/create.ts'
import type { Options } from '../../core/operations/create.ts'
import type { Limits, Timeline } from '../../core/timeline/digest.ts'
import type { ConversationsPort, LogFile } from '../../core/timeline/port.ts'
import { PriceSource } from '../../core/usage/price-source.ts'
import type { Host } from '../host.ts'

/** Null if the harness does not know the conversation, or cannot read it. */
async function readFromHarness(host: Host, id: string, limits: Limits): Promise<Timeline | null> {
  let reader: TimelineReader | undefined
  try {
    await host.sessionEvents(id, undefined, ({ conversation, events }) => {
      reader ??= new TimelineReader(conversation, limits)
      for (const event of events) reader.add(event)
    })
  } catch {
    return null
  }
  return reader?.timeline ?? null
}

/**
 * Prefers the log on disk, which costs the harness's thread nothing, and asks the harness for a conversation
 * that has none yet. Once the harness keeps a database the logs may be stale, and the harness is asked first.
 */
function conversationsPort(host: Host, home: string): ConversationsPort {
  const disk = conversationsOnDisk(home)
  const inDatabase = async (): Promise<{ id: string; createdAt: number }[]> =>
    hasSessionDatabase(home) ? host.listSessions() : []
  return {
    ...disk,
    async read(id, limits, enough) {
      if (hasSessionDatabase(home))
        return (await readFromHarness(host, id, limits)) ?? disk.read(id, limits, enough)
      await host.flushSession(id)
      return (await disk.read(id, limits, enough)) ?? readFromHarness(host, id, limits)
    },
    has: async (id) => (await disk.has(id)) || (await inDatabase()).some((session) => session.id === id),
    async list() {
      const logs = await disk.list()
      const onDisk = new Set(logs.map(({ folder }) => basename(folder)))
      // The harness lists no time of last change, so the start stands in for it.
      const others = (await inDatabase())
        .filter(({ id }) => !onDisk.has(id))
        .map(({ id, createdAt }): LogFile => ({ folder: id, path: '', size: 0, changedAt: createdAt }))
      return [...logs, ...others].sort(newestFirst)
    },
    async readListed(log, limits) {
      const timeline = hasSessionDatabase(home) && (await readFromHarness(host, basename(log.folder), limits))
      return timeline ? { outcome: 'read', timeline } : disk.readListed(log, limits)
    },
    tell: (sessionId, text) => host.tell({ sessionId, text }),
    readActions: async (log) => (log.path ? disk.readActions(log) : []),
  }
}

/** Core, with its ports plugged into the harness. */
export function connect(host: Host, rest: Pick<Options, 'row' | 'signal' | 'wake' | 'onProgress'>): Tacit {
  const home = harnessHome()
  const model: ModelPort = {
    defaultRoute: () => host.defaultRoute(),
    listModels: (provider) => host.listModels(provider),
    complete: ({ signal, ...request }) => host.complete(request, signal),
  }
  const prices = new PriceSource(() => host.meterState())
  return createTacit({ home, model, conversations: conversationsPort(host, home), prices, ...rest })
}
