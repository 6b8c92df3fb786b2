import { readEvent } from '../src/core/agents/dsh/events.ts'
import { resolveSettings } from '../src/core/records/settings/resolve.ts'
import { excerptLimits } from '../src/core/timeline/digest.ts'
import type { Limits } from '../src/core/timeline/digest.ts'
import { fold, initialState } from '../src/core/timeline/fold.ts'
import { conversation, linesOf } from './data.ts'
import { race, ratio } from './measure.ts'
import type { Result } from './measure.ts'

export async function* folding(): AsyncGenerator<Result> {
  const [short, long] = [100, 10_000].map((turns) => linesOf(conversation('s', turns, 1))) as [
    string[],
    string[],
  ]
  const parse = (lines: string[]): unknown[] => lines.map((line): unknown => JSON.parse(line))
  const [few, many] = [parse(short), parse(long)]
  const foldAll = (events: unknown[], limits: Limits): unknown =>
    events.reduce<ReturnType<typeof fold>>(
      (state, event) => fold(state, readEvent(event), limits),
      initialState(),
    )
  const [view, full] = [excerptLimits(60), resolveSettings(undefined, {}).config]
  const ms = await race(21, {
    // Each result is dropped at once, so that a growing heap does not slow the baseline.
    parse: () => long.forEach((line) => void JSON.parse(line)),
    many: () => foldAll(many, view),
    few: () => Array.from({ length: 100 }, () => foldAll(few, view)),
    full: () => foldAll(many, full),
  })
  yield ratio("the projection's fold over JSON.parse, 10,000 turns", ms.many, ms.parse, 1)
  yield ratio('the fold with full digests over JSON.parse', ms.full, ms.parse, 1)
  yield ratio('one log of 10,000 turns over 100 logs of 100', ms.many, ms.few, 1.25)
}
