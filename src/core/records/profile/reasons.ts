import { clip } from '../../base/text/clip.ts'
import type { Tacit } from '../../context/tacit.ts'
import { forgottenTest } from '../forgotten.ts'
import { isExcluded, mayBeSent, settingsOf } from '../settings/settings.ts'
import type { IsGone, Source } from '../sources.ts'
import type { Profile, ReasonRef } from './schema.ts'

// The user's reasons for rejecting a rewrite, and the style rules made from them. Earlier releases recorded no `from`.

/** How much of a reason is sent. It is stored whole. */
const REASON_CHARS = 300
export const REASONS_PER_DISTILLATION = 3

export const reasonSource = ({ id, cwd }: ReasonRef): Source => ({ reasonId: id, cwd })

export interface Sendable {
  texts: string[]
  from: ReasonRef[]
}

/** A reason, or a style rule. */
interface Said {
  text: string
  from: ReasonRef[] | undefined
}

const reasonsIn = ({ feedbackLog }: Profile): Said[] =>
  feedbackLog.flatMap(({ reason, from }) => (reason ? { text: reason, from } : []))

const rulesIn = ({ styleRules }: Profile): Said[] =>
  styleRules.map(({ rule, from }) => ({ text: rule, from }))

function sendable(tacit: Tacit, items: Said[], limit = items.length): Sendable {
  const [settings, forgotten] = [settingsOf(tacit), forgottenTest(tacit)]
  const isBarred = (ref: ReasonRef): boolean => isExcluded(settings, ref.cwd) || forgotten(reasonSource(ref))
  const mayGo = (from?: ReasonRef[]): boolean => (from ? !from.some(isBarred) : mayBeSent(settings, ''))
  const kept = items.filter(({ text, from }) => text && mayGo(from)).slice(-limit)
  return {
    texts: kept.map(({ text }) => clip(text, REASON_CHARS)),
    from: kept.flatMap(({ from }) => from ?? []),
  }
}

/** The latest reasons that may be sent. */
export const latestReasons = (tacit: Tacit, profile: Profile): Sendable =>
  sendable(tacit, reasonsIn(profile), REASONS_PER_DISTILLATION)

export const sendableStyleRules = (tacit: Tacit, profile: Profile): Sendable =>
  sendable(tacit, rulesIn(profile))

export const reasonsAndRules = (profile: Profile): Said[] => [...reasonsIn(profile), ...rulesIn(profile)]

export const everyReasonRef = (profile: Profile): ReasonRef[] =>
  reasonsAndRules(profile).flatMap(({ from }) => from ?? [])

/** One whose origin is not known may be from anywhere, so it goes too. */
export function purgeReasons(profile: Profile, isGone: IsGone): void {
  const stays = (from: ReasonRef[] | undefined): boolean => from?.map(reasonSource).some(isGone) === false
  profile.feedbackLog = profile.feedbackLog.filter(({ reason, from }) => !reason || stays(from))
  profile.styleRules = profile.styleRules.filter(({ from }) => stays(from))
}
