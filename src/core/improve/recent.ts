import type { Tacit } from '../context/tacit.ts'
import { withoutForgotten } from '../records/forgotten.ts'
import { turnSource } from '../records/sources.ts'
import type { Source } from '../records/sources.ts'
import { briefly } from '../timeline/digest.ts'
import type { Timeline } from '../timeline/digest.ts'

/** The last two turns as context for a call, without any that were forgotten. */
export function recentContext(
  tacit: Tacit,
  timeline: Timeline | null,
): { turns: { prompt: string; answer: string }[]; sources: Source[] } {
  if (!timeline) return { turns: [], sources: [] }
  const turns = withoutForgotten(tacit, timeline.conversation, timeline.turns.slice(-2))
  return { turns: turns.map(briefly), sources: turns.map((turn) => turnSource(timeline.conversation, turn)) }
}
