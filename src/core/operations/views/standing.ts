import type { Directive, HoldBackTest } from '../../records/profile/schema.ts'
import { isLive, isTaught, isUnderTest, scopeOf } from '../../records/profile/status.ts'
import type { T, Tone, Toned } from './parts.ts'
import { describeTest } from './sentences.ts'

const STATUS_TONES = {
  queued: 'plain',
  candidate: 'info',
  active: 'good',
  retired: 'bad',
  removed: 'plain',
} as const

export interface Standing {
  /** Its status, or "off" if the user switched it off. */
  status: Toned
  /** Who made it. */
  source: string
  flags: Toned[]
}

/** The badges of a directive. `leftOut` says that the steering has no room for it. */
export function standingOf(t: T, directive: Directive, leftOut = false): Standing {
  const live = isLive(directive)
  const flags: [shown: boolean | undefined, text: string, tone: Tone][] = [
    [live && directive.notWorking, t('directive.notWorking'), 'bad'],
    [isUnderTest(directive), t('directive.underTest'), 'info'],
    [leftOut, t('directive.leftOut'), 'warn'],
  ]
  return {
    status:
      live && !directive.enabled
        ? { text: t('directive.off'), tone: 'plain' }
        : { text: t(`status.${directive.status}`), tone: STATUS_TONES[directive.status] },
    source: t(`source.${directive.origin ?? directive.source}`),
    flags: flags.flatMap(([shown, text, tone]) => (shown ? [{ text, tone }] : [])),
  }
}

/** Which of the actions that depend on its state a front end should offer. */
export function offersFor(directive: Directive): Record<'startTrial' | 'startTest' | 'stopTest', boolean> {
  const { status, enabled, approvedAt } = directive
  return {
    startTrial: status === 'queued' && !(approvedAt > 0 && enabled),
    startTest: status === 'active' && enabled && !isUnderTest(directive),
    stopTest: isUnderTest(directive),
  }
}

/** What a queued directive waits for. `all` is every directive of the profile. */
export function whyQueued(t: T, directive: Directive, all: Directive[], reviewCandidates: boolean): string {
  if (isTaught(directive)) return t('inbox.reason.approval')
  if (reviewCandidates && !directive.approvedAt) return t('queued.approval')
  const onTrial = all.find((other) => other.status === 'candidate' && scopeOf(other) === scopeOf(directive))
  return onTrial ? t('queued.slot', { text: onTrial.text }) : t('queued.room')
}

const VERDICT_TONES = { 'not-enough-evidence': 'plain', helps: 'good', harms: 'bad' } as const

/** A hold-back test's verdict, and its figures once it has counted a turn. */
export function testResult(t: T, test: HoldBackTest): { verdict: Toned; figures: string[] } {
  const [text = '', ...figures] = describeTest(t, test)
  return {
    verdict: { text, tone: VERDICT_TONES[test.verdict] },
    figures: test.with.turns + test.without.turns > 0 ? figures : [],
  }
}
