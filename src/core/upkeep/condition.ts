import { harness } from '../agents/registry.ts'
import { asFailure } from '../base/failure.ts'
import type { Cause, Code } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { dailyCap } from '../records/daily-cap.ts'
import { FAILING_AFTER, failingCalls } from '../records/failing-calls.ts'
import { forgottenTest } from '../records/forgotten.ts'
import { isListening } from '../records/messages.ts'
import { profileDamage } from '../records/profile/profile.ts'
import type { ProfileDamage } from '../records/profile/profile.ts'
import { currentSettings, whatIsUnreadable } from '../records/settings/settings.ts'
import { readSightings } from '../records/sightings.ts'
import type { Sightings } from '../records/sightings.ts'
import { storeFailure } from '../store/database.ts'
import { probeAccess } from '../store/probe.ts'
import { nextModel } from '../usage/estimate.ts'
import { currentLimits, nextCallUsd, shortfall } from '../usage/limits.ts'
import type { Shortfall } from '../usage/limits.ts'
import { hookStates } from './hook-states.ts'
import { unfinishedUpgrade } from './upgrade.ts'
import type { UnfinishedUpgrade } from './upgrade.ts'

/** The features that do not work in one profile, because its harness never does what they wait for. */
export interface Drift extends Omit<Sightings, 'counts'> {
  features: ReturnType<typeof harness.brokenFeatures>
}

export function driftOf({ store }: Tacit): Drift[] {
  const wasRemovedFrom = (name: string): boolean =>
    harness.profileChoices(store.home).some(({ profile, hasPlugin }) => profile === name && !hasPlugin)
  return readSightings(store)
    .map(({ profile, version, counts }) => ({ profile, version, features: harness.brokenFeatures(counts) }))
    .filter(({ profile, features }) => features.length > 0 && !wasRemovedFrom(profile))
}

/** Whether Tacit is learning and, if not, the first thing that stands in the way. Every screen shows this. */
export type Condition =
  /**
   * `profiles` have the plugin, and `agents` have hooks that work. Both are left out in the harness's own process.
   * `unpriced` names a model with no known price.
   */
  | { kind: 'learning'; profiles?: string[]; agents?: string[]; unpriced?: string }
  | { kind: 'hooks-idle'; agents: string }
  | { kind: 'bad-store'; code: Code; detail: string }
  /** `detail` is the file or the keys. */
  | { kind: 'damaged-settings'; detail: string }
  | { kind: 'paused'; setting: 'paused' }
  | { kind: 'auto-off'; setting: 'autoAnalyze' | 'autoDailyBudget' }
  | { kind: 'absent' | 'broken' | 'disabled'; profile: string }
  | UnfinishedUpgrade
  | ({ kind: 'at-limit'; unpriced?: string } & Shortfall)
  | ({ kind: 'refused' | 'failing' } & Cause)
  | ({ kind: 'damaged-profile' } & ProfileDamage)
  | { kind: 'capped'; setting: 'autoDailyBudget'; budget: number; listening: boolean }
  | ({ kind: 'drift' } & Drift)

const STORE_FAULTS: Code[] = ['disk-full', 'store-read-only', 'damaged-database', 'newer-format']
/** A lasting fault is recorded again every minute, so an older record is of one that has passed. */
const RECENT_MS = 60_000

function storeFault({ store, now }: Tacit): Condition | undefined {
  const denied = probeAccess(store)
  if (denied) return { kind: 'bad-store', code: denied.code, detail: denied.message }
  for (const { code, detail, time } of store.problems.list()) {
    const fault = STORE_FAULTS.find((each) => each === code)
    if (fault && Math.abs(now() - time) <= RECENT_MS) return { kind: 'bad-store', code: fault, detail }
  }
  return undefined
}

/** The part of the condition that the settings alone decide. */
export function haltedBy(
  tacit: Tacit,
): (Condition & { kind: 'damaged-settings' | 'paused' | 'auto-off' }) | undefined {
  const { config, unreadable } = currentSettings(tacit)
  if (unreadable || tacit.rowGap?.cause === 'broken')
    return { kind: 'damaged-settings', detail: whatIsUnreadable(tacit) ?? tacit.rowGap?.file ?? '' }
  if (config.paused) return { kind: 'paused', setting: 'paused' }
  if (!config.autoAnalyze) return { kind: 'auto-off', setting: 'autoAnalyze' }
  return config.autoDailyBudget === 0 ? { kind: 'auto-off', setting: 'autoDailyBudget' } : undefined
}

const learningAgents = (tacit: Tacit): string[] =>
  hookStates(tacit).flatMap(({ state, title }) => (state === 'ok' ? title : []))

function installFault(tacit: Tacit): Condition | undefined {
  const { store, profile } = tacit
  // Without a profile this is the harness's own process, where the plugin is evidently loaded.
  if (!profile) return undefined
  const [installs, hooks] = [harness.installsIn(store.home), hookStates(tacit)]
  if (installs.length === 0 && hooks.length > 0)
    return learningAgents(tacit).length > 0
      ? undefined
      : { kind: 'hooks-idle', agents: hooks.map(({ title }) => title).join(', ') }
  const install = installs.find((each) => each.profile === profile.name)
  const kind = !install ? 'absent' : install.faults.length > 0 ? 'broken' : profile.disabled && 'disabled'
  return kind ? { kind, profile: profile.name } : undefined
}

function unpricedModel(tacit: Tacit): { unpriced?: string } {
  const { model, rates } = nextModel(tacit)
  return rates ? {} : { unpriced: model }
}

/** What stands in the way once the store, the settings and the install are in order. */
function obstacle(tacit: Tacit): Condition | undefined {
  const short = shortfall(currentLimits(tacit), nextCallUsd(tacit))
  if (short) return { kind: 'at-limit', ...short, ...unpricedModel(tacit) }
  const failing = failingCalls(tacit.store)
  if (failing) {
    const { refused, inARow, at: _at, ...cause } = failing
    if (refused && cause.code !== 'call-failed') return { kind: 'refused', ...cause }
    if (inARow >= FAILING_AFTER) return { kind: 'failing', ...cause }
  }
  const damage = profileDamage(tacit)
  if (damage) return { kind: 'damaged-profile', ...damage }
  const [drift] = driftOf(tacit)
  if (drift) return { kind: 'drift', ...drift }
  const { today, budget } = dailyCap(tacit)
  if (today < budget) return undefined
  return { kind: 'capped', setting: 'autoDailyBudget', budget, listening: isListening(tacit) }
}

/** Never throws: a store that cannot be read is a condition too. */
export function conditionOf(tacit: Tacit): Condition {
  try {
    // In the order in which the user has to remove them.
    const halted = storeFault(tacit) ?? haltedBy(tacit)
    if (halted) return halted
    // Throws if the record of what was forgotten, or of the pauses, is damaged. Nothing is sent then.
    forgottenTest(tacit)
    const fault = installFault(tacit) ?? (tacit.profile && unfinishedUpgrade(tacit)) ?? obstacle(tacit)
    if (fault) return fault
    const learning = { kind: 'learning', ...unpricedModel(tacit) } as const
    if (!tacit.profile) return learning
    const whole = harness.installsIn(tacit.store.home).filter(({ faults }) => faults.length === 0)
    const agents = learningAgents(tacit)
    return {
      ...learning,
      profiles: whole.map(({ profile }) => profile),
      ...(agents.length > 0 && { agents }),
    }
  } catch (error) {
    const { code, message } = asFailure(storeFailure(error, tacit.store.root))
    return { kind: 'bad-store', code, detail: message }
  }
}
