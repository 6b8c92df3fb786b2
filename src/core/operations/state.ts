import * as z from 'zod'
import { outageOf } from '../store/missed.ts'
import type { Tacit } from '../context/tacit.ts'
import { inboxOf } from '../directives/inbox-list.ts'
import { workspacesIn } from '../directives/scopes.ts'
import { staleBlocks } from '../directives/sharing/share.ts'
import { conversationOf, previewSteering } from '../directives/steering.ts'
import { noticeShared } from '../learning/offers.ts'
import { bootstrapProgress } from '../records/bulk-runs.ts'
import { dailyCap } from '../records/daily-cap.ts'
import { failingCalls } from '../records/failing-calls.ts'
import { lastTurnAt, recentFolders } from '../records/journal/turns.ts'
import { allowedMessages } from '../records/messages.ts'
import { PROFILE_FILE, readProfile } from '../records/profile/profile.ts'
import { hasFailed, queuedJobs } from '../records/queue.ts'
import { isExcluded, settingsOf } from '../records/settings/settings.ts'
import { brokenInWeek } from '../review/broken.ts'
import { leftOutOf } from '../directives/steering-text.ts'
import { isSteering } from '../records/profile/status.ts'
import { conditionOf, haltedBy } from '../upkeep/condition.ts'
import { missingFolders } from '../upkeep/folders.ts'
import type { Problem } from '../store/problems.ts'
import { labelWorkspaces, workspaceOf } from '../store/workspaces.ts'
import { operation, path } from './operation.ts'

/** The ones that have directives, then those of `folders`, then those worked in lately. */
function knownWorkspaces(
  tacit: Tacit,
  scoped: string[],
  folders: string[],
): { cwd: string; label: string }[] {
  const recent = [...folders, ...(tacit.store.attempt(() => recentFolders(tacit)) ?? [])].filter(
    (cwd) => cwd && !isExcluded(settingsOf(tacit), cwd),
  )
  const labels = labelWorkspaces([...scoped, ...recent.map((cwd) => workspaceOf(cwd, scoped))])
  return [...labels].map(([cwd, label]) => ({ cwd, label }))
}

const CALL_FAULTS = ['empty-response', 'timeout', 'no-api-key', 'no-credit', 'rate-limited', 'call-failed']

export const state = operation({
  input: z.object({
    sessionId: z.string().optional().catch(undefined),
    workspace: path.optional().catch(undefined),
    /** The harness's own workspaces, which Tacit may not have seen yet. */
    folders: z.array(path).max(1000).optional().catch(undefined),
    /** A folder in which to look for shared rules. */
    lookIn: path.optional().catch(undefined),
  }),
  async run(tacit, { sessionId, workspace = '', folders = [], lookIn }) {
    const { store } = tacit
    const cwd = (sessionId && (await conversationOf(tacit, sessionId))?.cwd) || workspace
    await noticeShared(tacit, lookIn ?? cwd)
    const config = settingsOf(tacit)
    const profile = store.attempt(() => readProfile(tacit)) ?? PROFILE_FILE.empty()
    // This operation never fails: what cannot be read is named under `problems`.
    const jobs = store.attempt(() => queuedJobs(tacit)) ?? []
    const waiting = store.attempt(() => inboxOf(tacit)) ?? []
    const callsWork = store.attempt(() => failingCalls(store) === undefined)
    const messages = store.attempt(() => allowedMessages(tacit)) ?? []
    const condition = conditionOf(tacit)
    const needsMoney =
      condition.kind === 'at-limit' || [...jobs, ...messages].some(({ neededUsd }) => neededUsd)
    const isOver = ({ code }: Problem): boolean =>
      code === 'budget-exceeded' ? !needsMoney : callsWork === true && CALL_FAULTS.includes(code)
    return {
      config,
      profile,
      auto: store.attempt(() => dailyCap(tacit)) ?? { today: 0, budget: config.autoDailyBudget },
      steering: store.attempt(() => previewSteering(tacit, cwd)) ?? {
        enabled: config.steerAgent,
        text: '',
        included: [],
        leftOut: [],
        provided: [],
      },
      /** How many directives reach an agent: those that steer, less those that have no room. */
      inUse: config.steerAgent
        ? profile.directives.filter(isSteering).length - leftOutOf(config, profile.directives).size
        : 0,
      workspaces: knownWorkspaces(tacit, workspacesIn(profile), [
        cwd,
        ...folders,
        ...new Set(waiting.map(({ scope }) => scope)),
      ]),
      missingFolders: store.attempt(() => missingFolders(tacit)) ?? [],
      bootstrap: bootstrapProgress(tacit),
      condition,
      /** The part of `condition` that the settings decide. */
      halted: haltedBy(tacit)?.kind ?? null,
      queued: {
        /** Without the messages that only wait for others to share their call. */
        jobs: jobs.length + messages.filter(({ cued }) => cued).length,
        failing: jobs.filter((job) => hasFailed(tacit, job)).length,
        messages: messages.length,
      },
      /** The exported rule files whose block is out of date. */
      staleBlocks: store.attempt(() => staleBlocks(tacit)) ?? [],
      broken: store.attempt(() => brokenInWeek(tacit)) ?? [],
      inbox: waiting.length,
      lastTurnAt: store.attempt(() => lastTurnAt(tacit)) ?? 0,
      /** Without the failures of calls that work again. `problems.log` keeps those. */
      problems: [...outageOf(store.home), ...store.problems.list()]
        .filter((problem) => !isOver(problem))
        .slice(0, 10),
    }
  },
})
