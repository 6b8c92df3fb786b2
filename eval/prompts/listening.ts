import type { TurnScript } from '../../scripts/lab/logs.ts'
import { findDirective } from '../../src/core/directives/lifecycle.ts'
import { hear } from '../../src/core/learning/listening/hear.ts'
import { messageQueue } from '../../src/core/learning/listening/waiting.ts'
import { runQueues } from '../../src/core/queue/scheduler.ts'
import { requireTimeline } from '../../src/core/learning/analysis/subject.ts'
import { findItem } from '../../src/core/records/inbox.ts'
import { readProfile } from '../../src/core/records/profile/profile.ts'
import { isLive } from '../../src/core/records/profile/status.ts'
import { tellingsIn } from '../../src/core/records/tellings.ts'
import type { Measure } from '../case.ts'
import type { Finding, Words } from '../grade.ts'
import { SESSION, seedId } from '../stage.ts'
import type { Seed, Stage } from '../stage.ts'

export interface ListeningCase {
  directives?: Seed[]
  /** One conversation. */
  messages: (string | TurnScript)[]
  /** The teachings that stand at its end. One that a later message overruled is not among them. */
  teaches: (Words & {
    /** Counted from 1. */
    message: number
    lasting?: boolean
    everywhere?: boolean
    sameAs?: string
    /** How it is limited. A last day is not graded, since the cases are run on any date. */
    ends?: 'until' | 'temporary'
    optional?: true
  })[]
  /** The directives that must stop steering. */
  replaces?: string[]
}

function findingsIn({ tacit }: Stage, seeded: readonly string[]): Finding[] {
  const profile = readProfile(tacit)
  const teachings = tellingsIn(tacit, SESSION).flatMap(
    ({ turn, text, directive: id, item: itemId }): Finding[] => {
      const directive = findDirective(profile, id ?? '')
      const item = id ? undefined : findItem(tacit, itemId ?? '')
      if (directive ? !isLive(directive) : !item || item.reason === 'outdated') return []
      const facts = {
        message: turn,
        // The second look is the check prompt's, and is not made here.
        lasting: !item || item.reason === 'second-look',
        ends: (item ?? directive)?.until ? 'until' : (item ?? directive)?.temporary ? 'temporary' : 'never',
        everywhere: !(item?.scope ?? directive?.workspace),
        sameAs: id && seeded.includes(id) ? id : undefined,
        verified: !item || ['noticed', 'conflict', 'second-look', 'from-answer'].includes(item.reason),
        inbox: item?.reason,
      }
      return [{ facts, text: directive?.text ?? text }]
    },
  )
  const isReplaced = (id: string): boolean => {
    const directive = findDirective(profile, id)
    const hasException = profile.directives.some((each) => isLive(each) && each.overrides?.includes(id))
    return !directive || !isLive(directive) || hasException || Boolean(directive.exceptIn)
  }
  return [...teachings, ...seeded.filter(isReplaced).map((id) => ({ facts: { replaces: id } }))]
}

/** A finding is a teaching, or a directive that was replaced. */
export const listening: Measure<ListeningCase> = {
  wanted: ({ teaches, replaces = [] }) => [
    ...teaches.map(({ message, lasting, everywhere, sameAs, ends = 'never', optional, ...words }) => ({
      facts: { message, lasting, everywhere, sameAs, ends, verified: true },
      words,
      optional,
    })),
    ...replaces.map((id) => ({ facts: { replaces: id } })),
  ],
  async ask(stage, { directives = [], messages }) {
    const { tacit, route } = stage
    const turns = messages.map((message) => (typeof message === 'string' ? { prompt: message } : message))
    await stage.seed(directives)
    stage.converse(turns)
    const { conversation } = await requireTimeline(tacit, SESSION)
    for (const [index, { prompt }] of turns.entries())
      await hear(tacit, conversation, { turn: index + 1, text: prompt, kind: 'prompt', route })
    const { failure } = await runQueues(tacit, [messageQueue(tacit)], { evenIfWaiting: true })
    if (failure) throw failure
    return findingsIn(stage, [...directives.keys()].map(seedId))
  },
}
