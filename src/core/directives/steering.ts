import type { Frozen, Held } from '../context/process-state.ts'
import type { Tacit } from '../context/tacit.ts'
import { PROFILE_FILE, readProfile } from '../records/profile/profile.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, isSteering, isUnderTest } from '../records/profile/status.ts'
import { isExcluded, isPaused, settingsOf } from '../records/settings/settings.ts'
import { saveSteering, savedSteering } from '../records/steering.ts'
import type { Conversation } from '../timeline/digest.ts'
import { providedByFiles } from './agents-md.ts'
import { applyingTo, exceptionsAt } from './scopes.ts'
import { fitSteering, renderSteering } from './steering-text.ts'
import type { Fitted } from './steering-text.ts'

/** A database that cannot be read is reported, and the conversation is steered from memory. */
export function frozenSteering(tacit: Tacit, sessionId: string): Frozen | undefined {
  return (
    tacit.state.unsavedSteering.get(sessionId) ?? tacit.store.attempt(() => savedSteering(tacit, sessionId))
  )
}

function save(tacit: Tacit, sessionId: string, frozen: Frozen, ended: readonly Held[] = []): void {
  const now = tacit.now()
  const { unsavedSteering } = tacit.state
  unsavedSteering.set(sessionId, frozen)
  tacit.store
    .write((tx) => {
      // If an earlier read failed, the conversation may have been frozen twice. The first freeze stands.
      const saved = savedSteering(tacit, sessionId)
      if (!saved || saved.frozenAt === frozen.frozenAt) saveSteering(tx, sessionId, frozen, ended, now)
    })
    .then(
      () => unsavedSteering.get(sessionId) === frozen && unsavedSteering.delete(sessionId),
      (error) => tacit.store.report(error),
    )
}

/** What a new conversation at `cwd` gets. `provided` reach it from a rule file, so the steering does not repeat them. */
function plan(tacit: Tacit, profile: Profile, cwd: string): Fitted & { provided: Held[] } {
  const settings = settingsOf(tacit)
  const directives = settings.steerAgent ? profile.directives.filter(isSteering) : []
  const applying = applyingTo(directives, cwd)
  const ids = applying.length > 0 ? providedByFiles(tacit, applying, cwd) : new Set<string>()
  const provided = applying.flatMap(({ id, text }) => (ids.has(id) ? [{ id, text }] : []))
  return { ...fitSteering(settings, directives, cwd, ids), provided }
}

function freeze(tacit: Tacit, profile: Profile, conversation: Conversation, draw: () => number): Frozen {
  const parent = conversation.parentId ? frozenSteering(tacit, conversation.parentId) : undefined
  if (parent)
    return {
      ...parent,
      remembered: parent.remembered.map((entry) => ({
        ...entry,
        sent: entry.sent && !conversation.subagent,
      })),
    }
  // The directives are fitted to the size limit before the random draw, so that both arms of a test hold the same other directives.
  const settings = settingsOf(tacit)
  const { included, lineOf, provided } = plan(tacit, profile, conversation.cwd)
  // A conversation that the journal does not count takes no part in a test.
  const counted = !isPaused(tacit) && !isExcluded(settings, conversation.cwd)
  const held: Held[] = []
  const withheld: Held[] = []
  for (const directive of included) {
    const test = counted && isUnderTest(directive) ? directive.test?.startedAt : undefined
    ;(test !== undefined && draw() < 0.5 ? withheld : held).push({
      id: directive.id,
      text: lineOf(directive),
      test,
    })
  }
  const text = renderSteering(held.map((entry) => entry.text))
  return {
    text,
    held,
    withheld,
    remembered: provided.map((entry) => ({ ...entry, sent: true })),
    frozenAt: tacit.now(),
    family: conversation.id,
  }
}

/** The ids of the directives that must be taken out of an open conversation's steering at `cwd`. */
function withdrawnAt({ directives, withdrawnIds = [] }: Profile, cwd: string): Set<string> {
  const ended = directives.filter((directive) => !directive.enabled || !isLive(directive))
  return new Set([...withdrawnIds, ...ended.map(({ id }) => id), ...exceptionsAt(directives, cwd)])
}

/** The conversation's steering. It is frozen the first time that its system prompt is assembled. */
export function steeringFor(
  tacit: Tacit,
  conversation: Conversation,
  draw: () => number = Math.random,
): Frozen {
  const profile = tacit.store.attempt(() => readProfile(tacit)) ?? PROFILE_FILE.empty()
  const known = frozenSteering(tacit, conversation.id)
  const frozen = known ?? freeze(tacit, profile, conversation, draw)
  const { steerAgent } = settingsOf(tacit)
  const withdrawn = withdrawnAt(profile, conversation.cwd)
  const stays = ({ id }: Held): boolean => steerAgent && !withdrawn.has(id)
  const ended = [...frozen.held, ...frozen.withheld, ...frozen.remembered].filter((entry) => !stays(entry))
  if (known && ended.length === 0) return known

  const held = frozen.held.filter(stays)
  const text =
    held.length === frozen.held.length ? frozen.text : renderSteering(held.map((entry) => entry.text))
  const next = {
    ...frozen,
    text,
    held,
    withheld: frozen.withheld.filter(stays),
    remembered: frozen.remembered.filter(stays),
  }
  save(tacit, conversation.id, next, ended)
  return next
}

/** Gives an open conversation a directive without touching its system prompt. */
export function remember(tacit: Tacit, conversation: Conversation, directive: Directive): void {
  const frozen = steeringFor(tacit, conversation)
  const { id, text } = directive
  const has = [...frozen.held, ...frozen.remembered].some((entry) => entry.id === id && entry.text === text)
  if (has || applyingTo([directive], conversation.cwd).length === 0) return
  // If a hold-back test withheld this directive, the conversation no longer counts in that test.
  const ended = frozen.withheld.filter((entry) => entry.id === id)
  const withheld = frozen.withheld.filter((entry) => entry.id !== id)
  save(
    tacit,
    conversation.id,
    { ...frozen, withheld, remembered: [...frozen.remembered, { id, text, sent: false }] },
    ended,
  )
}

/** Returns the remembered directives that the conversation has not been sent, and marks them as sent. */
export function takeRemembered(tacit: Tacit, sessionId: string): string[] {
  const frozen = frozenSteering(tacit, sessionId)
  const due = frozen?.remembered.filter(({ sent }) => !sent) ?? []
  if (frozen && due.length > 0)
    save(tacit, sessionId, {
      ...frozen,
      remembered: frozen.remembered.map((entry) => ({ ...entry, sent: true })),
    })
  return due.map(({ text }) => text)
}

export interface SteeringView {
  enabled: boolean
  text: string
  included: { id: string; text: string }[]
  leftOut: { id: string; text: string }[]
  /** Not repeated, because the conversation gets them from the block in a rule file. */
  provided: { id: string; text: string }[]
}

/** What a new conversation in `cwd` would be given, with no directive withheld. */
export function previewSteering(tacit: Tacit, cwd: string): SteeringView {
  const enabled = settingsOf(tacit).steerAgent
  const { included, leftOut, lineOf, provided } = plan(tacit, readProfile(tacit), cwd)
  const brief = (directive: Directive): Held => ({ id: directive.id, text: lineOf(directive) })
  return {
    enabled,
    text: renderSteering(included.map(lineOf)),
    included: included.map(brief),
    leftOut: leftOut.map(brief),
    provided,
  }
}
