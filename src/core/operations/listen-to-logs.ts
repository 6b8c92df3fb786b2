import * as z from 'zod'
import { HARNESS, LIVE_AGENTS } from '../agents/names.ts'
import { AGENTS } from '../agents/registry.ts'
import { Failure } from '../base/failure.ts'
import { listenToPast, previewPast } from '../learning/listening/listen-to-logs.ts'
import { readFact } from '../records/facts.ts'
import { statOf } from '../store/files.ts'
import { operation, path } from './operation.ts'

const filters = { since: z.iso.date().optional(), workspace: path.optional() }
/** Over HTTP only an agent can be named, never a file. */
const named = z.object({ from: z.enum(LIVE_AGENTS).default(HARNESS), ...filters })
const anywhere = z.object({ from: path.default(HARNESS), ...filters })
/** The providers that the preview named, and that the user agreed to. */
const agreed = { providers: z.array(z.string()) }

export const previewAnywhere = operation({
  input: anywhere.extend({ defaultRoute: z.object({ provider: z.string(), model: z.string() }).optional() }),
  run: (tacit, { defaultRoute, ...selection }) => previewPast(tacit, selection, defaultRoute),
})

export const listenAnywhere = operation({
  input: anywhere.extend(agreed),
  run: (tacit, { providers, ...selection }) => listenToPast(tacit, selection, providers),
})

export const preview = operation({ ...previewAnywhere, input: named })
export const listen = operation({ ...listenAnywhere, input: named.extend(agreed) })

/** Whose histories exist on this machine. It opens none of them. */
export const sources = operation({
  run: ({ store }) => ({
    agents: LIVE_AGENTS.filter((agent) => agent !== HARNESS).filter((agent) =>
      AGENTS[agent].logPaths(store.home).some(statOf),
    ),
    listenedBefore: store.attempt(() => readFact(store, 'listenedToPast')) !== undefined,
  }),
})

export const defaultRoute = operation({
  async run({ model }) {
    if (!model) throw new Failure('no-llm')
    return model.defaultRoute()
  },
})
