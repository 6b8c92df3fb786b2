// The one answer to "which directives hold in this conversation now?". The request, the checks and every screen read it.
import type { Settings } from '../base/settings.ts'
import type { Held, Steering } from '../context/process-state.ts'
import type { Tacit } from '../context/tacit.ts'
import { profileDamage, readProfile } from '../records/profile/profile.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, isSteering, isTaught, isUnderTest } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { fitSteering } from './steering-text.ts'
import { NOTE_CHARS, linesHad } from './told.ts'
import { momentAt, validAt } from './validity.ts'

/** A directive with the line that the agent reads. For a distilled one that may be an earlier wording. */
export interface Rule extends Held {
  directive: Directive
}

export interface InForce {
  rules: Rule[]
  /** They would be in force, but a hold-back test keeps them from this conversation. */
  withheld: Rule[]
  /** They would be in force, but there is no room. */
  leftOut: Rule[]
}

const isDrawnFor = ({ id, test }: Directive, drawn: readonly Held[]): boolean =>
  drawn.some((each) => each.id === id && each.test === test?.startedAt)

function work(steering: Steering, directives: readonly Directive[], settings: Settings): InForce {
  if (!settings.steerAgent) return { rules: [], withheld: [], leftOut: [] }
  const began = new Map(steering.began.map(({ id, text }) => [id, text]))
  const held = new Set(steering.held.map(({ text }) => text))
  const isWithheld = (directive: Directive): boolean =>
    isUnderTest(directive) && isDrawnFor(directive, steering.withheld)
  const wanted = directives.flatMap((directive): Directive[] => {
    if (isTaught(directive) || isWithheld(directive)) return [directive]
    const line = began.get(directive.id)
    if (line === undefined) return []
    // One that was sent back to wait for a trial has not ended, so it keeps the place that it has.
    const waits = directive.enabled && isLive(directive) && !isSteering(directive) && held.has(line)
    return [waits ? { ...directive, status: 'active' } : directive]
  })
  const inFiles = new Set(
    [...linesHad(steering.told).values()].flatMap(({ kind, text }) => (kind === 'file' ? [text] : [])),
  )
  const provided = new Set(wanted.flatMap(({ id, text }) => (inFiles.has(text) ? [id] : [])))
  const fit = (reserved: number): InForce => {
    const room = { ...settings, maxSteeringChars: settings.maxSteeringChars - reserved }
    const fitted = fitSteering(room, wanted, steering.cwd, provided, steering.agent)
    const ruleOf = (directive: Directive): Rule => ({
      id: directive.id,
      text: (!isTaught(directive) && began.get(directive.id)) || fitted.lineOf(directive),
      directive,
    })
    return {
      rules: [...fitted.included.filter((each) => !isWithheld(each)), ...fitted.provided].map(ruleOf),
      withheld: fitted.included.filter(isWithheld).map(ruleOf),
      leftOut: fitted.leftOut.map(ruleOf),
    }
  }
  const whole = fit(0)
  const needsNote = whole.rules.some(({ id, text }) => !held.has(text) && !provided.has(id))
  return needsNote ? fit(NOTE_CHARS) : whole
}

/** The steering, the profile and the settings each stay the same object until they change, so a step at which nothing changed computes nothing. */
const answers = new WeakMap<
  Steering,
  { profile: Profile; settings: Settings; when: string; answer: InForce }
>()

/**
 * Every taught directive that applies and fits, whenever it was taught, and the distilled directives and arms of
 * tests that the conversation began with, less those that have ended. Throws if the profile cannot be read.
 */
export function inForce(tacit: Tacit, steering: Steering): InForce {
  const [profile, settings] = [readProfile(tacit), settingsOf(tacit)]
  const moment = momentAt(tacit.now(), profile.directives, steering.cwd)
  const when = `${moment.today} ${moment.branch}`
  const known = answers.get(steering)
  if (known?.profile === profile && known.settings === settings && known.when === when) return known.answer
  const answer = work(steering, validAt(profile.directives, moment), settings)
  answers.set(steering, { profile, settings, when, answer })
  return answer
}

/** Undefined while the profile cannot be read, or has lost directives: a conversation then keeps what it has. */
export function inForceIfKnown(tacit: Tacit, steering: Steering): InForce | undefined {
  return tacit.store.attempt(() =>
    profileDamage(tacit)?.using === 'empty' ? undefined : inForce(tacit, steering),
  )
}
