// Keeps a conversation's stored steering in line with what is in force, and hands out its notes.
import { hookAgentOf } from '../agents/names.ts'
import type { HookAgent } from '../agents/names.ts'
import { AGENTS } from '../agents/registry.ts'
import type { Held, Position, Steering, Told } from '../context/process-state.ts'
import type { Tacit } from '../context/tacit.ts'
import { changesHeardIn, replacedBy, wordingAt } from '../records/history.ts'
import { named } from '../records/inbox.ts'
import type { Named } from '../records/inbox.ts'
import { parentOf } from '../records/journal/forks.ts'
import { PROFILE_FILE, readProfile } from '../records/profile/profile.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isSteering, isTaught, isUnderTest } from '../records/profile/status.ts'
import { isExcluded, settingsOf, watchesAt } from '../records/settings/settings.ts'
import { HOLDING, holdingsToChange, saveSteering, savedSteering } from '../records/steering.ts'
import type { Holding } from '../records/steering.ts'
import { tellingsIn } from '../records/tellings.ts'
import { savedWatch } from '../records/watches.ts'
import { excerptLimits } from '../timeline/digest.ts'
import type { Conversation } from '../timeline/digest.ts'
import { latestTurns } from '../timeline/port.ts'
import { providedByFiles } from './agents-md.ts'
import { inForce, inForceIfKnown } from './in-force.ts'
import type { InForce } from './in-force.ts'
import { applyingTo } from './scopes.ts'
import { fitSteering, renderSteering, standingLines } from './steering-text.ts'
import type { Fitted } from './steering-text.ts'
import { anyOf, differenceOf, fitNote, linesHad, reaching, renderNote, withSaid } from './told.ts'
import type { Difference } from './told.ts'
import { momentAt, validAt } from './validity.ts'

/** Undefined until the conversation's first request. A database that cannot be read is reported, and memory is used. */
export function storedSteering(tacit: Tacit, sessionId: string): Steering | undefined {
  return (
    tacit.state.unsavedSteering.get(sessionId) ?? tacit.store.attempt(() => savedSteering(tacit, sessionId))
  )
}

/**
 * A fork inherits the steering of the nearest conversation above it that has one, which this names as its parent.
 * The true parent has none if it was itself forked before its first request.
 */
export async function withSteeredParent(tacit: Tacit, given: Conversation): Promise<Conversation> {
  const seen = new Set<string>()
  let above: Conversation | undefined = given
  while (above && above.inheritedSeq > 0 && !seen.has(above.id) && !storedSteering(tacit, above.id)) {
    seen.add(above.id)
    const parentId: string = above.parentId || (await parentOf(tacit, above))
    if (!parentId) break
    if (storedSteering(tacit, parentId)) return { ...given, parentId }
    above = await conversationOf(tacit, parentId)
  }
  return given
}

export const conversationOf = async (tacit: Tacit, id: string): Promise<Conversation | undefined> =>
  (await tacit.conversations.read(id, excerptLimits(1), latestTurns(1)))?.conversation

function holdingsOf(steering: Steering, { rules, withheld }: InForce): Holding[] {
  const held = new Map(steering.held.map((entry) => [entry.id, entry]))
  return [
    ...rules.map(({ id }) => ({
      id,
      test: held.get(id)?.test,
      held: held.has(id) ? HOLDING.inPrompt : HOLDING.inMessage,
    })),
    ...withheld.map(({ id, directive }) => ({ id, test: directive.test?.startedAt, held: HOLDING.withheld })),
  ]
}

function save(tacit: Tacit, sessionId: string, steering: Steering, answer: InForce): void {
  const now = tacit.now()
  const { unsavedSteering } = tacit.state
  const stored = isExcluded(settingsOf(tacit), steering.cwd) ? { ...steering, cwd: '' } : steering
  unsavedSteering.set(sessionId, steering)
  tacit.store
    .write((tx) => {
      // If an earlier read failed, the conversation may have begun twice. The first beginning stands.
      const saved = savedSteering(tacit, sessionId)
      if (!saved || saved.frozenAt === steering.frozenAt)
        saveSteering(tacit, tx, sessionId, stored, holdingsOf(steering, answer), now)
    })
    .then(
      () => unsavedSteering.get(sessionId) === steering && unsavedSteering.delete(sessionId),
      (error) => tacit.store.report(error),
    )
}

const validNow = (tacit: Tacit, { directives }: Profile, cwd: string): Directive[] =>
  validAt(directives, momentAt(tacit.now(), directives, cwd))

/** What a new conversation at `cwd` gets. Those that reach it from a rule file are not repeated in the steering. */
function plan(tacit: Tacit, profile: Profile, cwd: string, agent?: HookAgent): Fitted {
  const settings = settingsOf(tacit)
  const directives = settings.steerAgent ? validNow(tacit, profile, cwd).filter(isSteering) : []
  const applying = applyingTo(directives, cwd)
  const provided = applying.length > 0 && !agent ? providedByFiles(tacit, applying, cwd) : undefined
  return fitSteering(settings, directives, cwd, provided, agent)
}

const promptOf = (held: Held[]): Pick<Steering, 'held' | 'text'> => ({
  held,
  text: renderSteering(held.map(({ text }) => text)),
})

/** With `draw` always 0.5 or more, nothing is withheld. */
function newSteering(
  tacit: Tacit,
  { id, cwd, agent: name = '' }: Pick<Conversation, 'id' | 'cwd'> & { agent?: string },
  draw: () => number,
): Steering {
  const agent = hookAgentOf(name)
  const profile = tacit.store.attempt(() => readProfile(tacit)) ?? PROFILE_FILE.empty()
  // Room is given out before the draw, so that both arms of a test hold the same other directives.
  const { included, provided, lineOf } = plan(tacit, profile, cwd, agent)
  // A conversation that the journal does not count takes no part in a test. Nor does another agent's.
  const counted = !agent && watchesAt(tacit, cwd)
  const entryOf = (directive: Directive): Held => ({
    id: directive.id,
    text: lineOf(directive),
    test: counted && isUnderTest(directive) ? directive.test?.startedAt : undefined,
  })
  const withheld = included.filter((directive) => entryOf(directive).test !== undefined && draw() < 0.5)
  const given = included.filter((directive) => !withheld.includes(directive))
  return {
    agent,
    cwd,
    ...promptOf(agent ? [] : given.map(entryOf)),
    began: [...given, ...provided].filter((each) => !isTaught(each)).map((each) => named(entryOf(each))),
    withheld: withheld.map(entryOf),
    told: provided.map((directive) => ({ kind: 'file', turn: 0, ...named(directive) })),
    frozenAt: tacit.now(),
    family: id,
  }
}

/** Adds the rules that the user has said, and taken back, in the conversation since it was last looked at. */
function withTellings(tacit: Tacit, sessionId: string, { told, cwd }: Steering): Told[] {
  const isKnown = (id: number): boolean => told.some((entry) => entry.kind === 'said' && entry.telling === id)
  const said = tellingsIn(tacit, sessionId).reduce(
    (all, { id: telling, directive: id, item, turn, repliesTo, correction, saidAt }) => {
      // The agent never reads the reason that is given with a mark or a thumb, which looks like this.
      const mayBeUnread = correction === 1 && repliesTo === turn
      if (!id || item || mayBeUnread || isKnown(telling)) return all
      const { directives } = readProfile(tacit)
      const present = directives.find((directive) => directive.id === id)?.text
      const wording = wordingAt(tacit, id, saidAt) ?? present
      const text =
        (wording === present && standingLines(settingsOf(tacit), directives, cwd).get(id)) || wording
      return text ? withSaid(all, { kind: 'said', id, text, telling, turn }) : all
    },
    told,
  )
  const overruled = changesHeardIn(tacit, sessionId)
    .filter(({ id }) => !told.some((entry) => entry.kind === 'overruled' && entry.change === id))
    .flatMap((change) =>
      replacedBy(change).map((id): Told => ({ kind: 'overruled', id, change: change.id, turn: 0 })),
    )
  return overruled.length > 0 ? [...said, ...overruled] : said
}

/** A fork has its parent's messages. A subagent has none, so all that is in force goes into its system prompt, or its first note. */
function inherit(tacit: Tacit, conversation: Conversation, parent: Steering): Steering {
  const { cwd, parentId, subagent, inheritedSeq } = conversation
  if (!subagent || inheritedSeq > 0) {
    const told = tacit.store.attempt(() => withTellings(tacit, parentId, { ...parent, cwd })) ?? parent.told
    return { ...parent, cwd, told: parent.agent ? anyOf(told) : told }
  }
  const { told } = newSteering(tacit, conversation, () => 1)
  if (parent.agent) return { ...parent, cwd, told }
  const rules = inForceIfKnown(tacit, { ...parent, cwd, told })?.rules ?? parent.held
  const inFiles = new Set([...linesHad(told).values()].map(({ id }) => id))
  const held = rules
    .filter(({ id }) => !inFiles.has(id))
    .map((rule) => parent.held.find(({ id, text }) => id === rule.id && text === rule.text) ?? named(rule))
  return { ...parent, cwd, told, ...promptOf(held) }
}

export interface Steered extends InForce {
  steering: Steering
  /** What the agent has yet to be told. */
  due: Difference
}

const standingNow = (tacit: Tacit, cwd: string): Set<string> =>
  new Set(standingLines(settingsOf(tacit), validNow(tacit, readProfile(tacit), cwd), cwd).values())

function settle(tacit: Tacit, steering: Steering, answer: InForce): Steered {
  const ids = new Map(answer.rules.map(({ id, text }) => [text, id]))
  const held = steering.held.flatMap((entry) => {
    const id = ids.get(entry.text)
    return id === undefined ? [] : [id === entry.id ? entry : { id, text: entry.text }]
  })
  const lost = held.length < steering.held.length
  const changed = lost || held.some((entry, index) => entry !== steering.held[index])
  let standing: Set<string> | undefined
  const stands = (text: string): boolean => (standing ??= standingNow(tacit, steering.cwd)).has(text)
  return {
    ...answer,
    steering: changed ? { ...steering, ...(lost ? promptOf(held) : { held }) } : steering,
    due: differenceOf(steering.told, held, answer.rules, stands),
  }
}

/** By the answer that they were worked out from, which is a new object after any change. */
const settled = new WeakMap<InForce, Steered>()
/** Stored steerings that have no folder, as they are with one. */
const placed = new WeakMap<Steering, Steering>()

function placedAt(steering: Steering, cwd: string): Steering {
  if (steering.cwd === cwd) return steering
  if (placed.get(steering)?.cwd !== cwd) placed.set(steering, { ...steering, cwd })
  return placed.get(steering) ?? steering
}

/** Brings the stored steering up to date, or begins it. `change` is applied first. */
function update(
  tacit: Tacit,
  conversation: Conversation,
  change: (steering: Steering) => Steering,
  draw: () => number = Math.random,
): Steered {
  const { id, cwd, parentId } = conversation
  const known = storedSteering(tacit, id)
  const parent = !known && parentId ? storedSteering(tacit, parentId) : undefined
  const before = known
    ? placedAt(known, cwd)
    : parent
      ? inherit(tacit, conversation, parent)
      : newSteering(tacit, conversation, draw)
  const last = change(before) === before && inForceIfKnown(tacit, before)
  const unchanged = last && settled.get(last)
  if (unchanged) return unchanged

  const told = tacit.store.attempt(() => withTellings(tacit, id, before)) ?? before.told
  const steering = change(told === before.told ? before : { ...before, told })
  const answer = inForceIfKnown(tacit, steering)
  if (!answer) return { steering, rules: [], withheld: [], leftOut: [], due: { holds: [], ended: [] } }
  const steered = settle(tacit, steering, answer)
  const holdings = tacit.store.attempt(() =>
    holdingsToChange(tacit, id, holdingsOf(steered.steering, answer)),
  )
  const hasMoved = known?.cwd !== cwd && !isExcluded(settingsOf(tacit), cwd)
  if (!known || hasMoved || steered.steering !== before || holdings?.begun.length || holdings?.ended.length)
    save(tacit, id, steered.steering, answer)
  else settled.set(answer, steered)
  return steered
}

/** What is in force in the conversation now. Its first call begins the steering, and draws the arms of tests. */
export const steer = (tacit: Tacit, conversation: Conversation, draw?: () => number): Steered =>
  update(tacit, conversation, (steering) => steering, draw)

/** Returns the note for a step, or '', and records it as told. `lost` is the first step whose note did not arrive. */
export function takeNote(tacit: Tacit, conversation: Conversation, at: Position, lost?: Position): string {
  const steered = update(tacit, conversation, (steering) => {
    const told = reaching(steering.told, at, lost)
    return told === steering.told ? steering : { ...steering, told }
  })
  const context = steered.steering.agent && AGENTS[steered.steering.agent].context
  const due = context ? fitNote(steered.due, (note) => context.sizeOf(note) <= context.max) : steered.due
  const entries = (kind: 'noted' | 'withdrawn', lines: Held[]): Told[] =>
    lines.map(({ id, text }) => ({ kind, id, text, turn: at.turn, step: at.step }))
  const noted = [...entries('withdrawn', due.ended), ...entries('noted', due.holds)]
  if (noted.length > 0)
    update(tacit, conversation, (steering) => ({ ...steering, told: [...steering.told, ...noted] }))
  return renderNote(due)
}

/** The agent's earlier messages were replaced by a summary. */
export function noteCompaction(tacit: Tacit, conversation: Conversation): Steered {
  return update(tacit, conversation, (steering) => {
    const turn = tacit.store.attempt(() => savedWatch(tacit, conversation.id))?.turn ?? 0
    return { ...steering, told: [...steering.told, { kind: 'compaction', turn }] }
  })
}

/** The user asked for the directive in this conversation, which therefore leaves its hold-back test. */
export function stopWithholding(tacit: Tacit, conversation: Conversation, id: string): void {
  if (storedSteering(tacit, conversation.id)?.withheld.some((entry) => entry.id === id))
    update(tacit, conversation, (steering) => ({
      ...steering,
      withheld: steering.withheld.filter((entry) => entry.id !== id),
    }))
}

export interface SteeringView {
  enabled: boolean
  /** The part of the system prompt. */
  text: string
  included: Named[]
  leftOut: Named[]
  /** Not repeated, because the conversation gets them from the block in a rule file. */
  provided: Named[]
}

/** What a new conversation in `cwd` would be given, with no directive withheld. */
export function previewSteering(tacit: Tacit, cwd: string): SteeringView {
  const { included, leftOut, provided, lineOf } = plan(tacit, readProfile(tacit), cwd)
  const lined = (directive: Directive): Held => ({ id: directive.id, text: lineOf(directive) })
  return {
    enabled: settingsOf(tacit).steerAgent,
    text: renderSteering(included.map(lineOf)),
    included: included.map(lined),
    leftOut: leftOut.map(lined),
    provided: provided.map(lined),
  }
}

/** For a screen: what is in force in the conversation, or would be if it began now. It changes nothing. */
export function lookAt(
  tacit: Tacit,
  conversation: Pick<Conversation, 'id' | 'cwd' | 'parentId'> & { agent?: string },
): Steered {
  const { id, cwd, parentId } = conversation
  const known = storedSteering(tacit, id) ?? (parentId ? storedSteering(tacit, parentId) : undefined)
  const steering = known ? placedAt(known, cwd) : newSteering(tacit, conversation, () => 1)
  return settle(tacit, steering, inForce(tacit, steering))
}

/** The same by id. It reads the conversation's log only if its folder is not stored. Undefined if there is no such conversation. */
export async function lookUp(tacit: Tacit, id: string): Promise<Steered | undefined> {
  const cwd = storedSteering(tacit, id)?.cwd
  if (cwd) return lookAt(tacit, { id, cwd, parentId: '' })
  const conversation = await conversationOf(tacit, id)
  return conversation && lookAt(tacit, await withSteeredParent(tacit, conversation))
}
