import { paths } from '../base/paths.ts'
import type { Tacit } from '../context/tacit.ts'
import { traceDirectives } from '../directives/erase.ts'
import type { Traced } from '../directives/erase.ts'
import { entriesTest, erasedTest } from '../records/forgotten.ts'
import type { Entry } from '../records/forgotten.ts'
import type { Named } from '../records/inbox.ts'
import { readProfile } from '../records/profile/profile.ts'
import { reasonsAndRules } from '../records/profile/reasons.ts'
import { isLive } from '../records/profile/status.ts'
import { insideTest } from '../records/settings/settings.ts'
import type { Source } from '../records/sources.ts'

// Which directives and reasons go with forgotten turns. A backup has its own, so it is planned for too.

export interface DirectiveFates {
  /** Deleted for good, with their history and quotes. */
  deleted: Named[]
  /** Distilled from forgotten turns and from others. They stay unless `withDirectives`. */
  kept: Named[]
  /** Those that stay because they were typed or said elsewhere too, or because their origin is not known. */
  others: Named[]
}

export interface Plan {
  directives: DirectiveFates
  /** The ids of the reasons that go, and how many reasons and style rules that is. */
  reasons: { ids: string[]; count: number }
  /** Every wording that came from there, even one that a directive still has. */
  wordings: string[]
  /** The directives that came partly from forgotten turns, with the part of `from` that is left. */
  from: Map<string, Source[]>
}

const named = (list: readonly Traced[]): Named[] => list.map(({ directive: { id, text } }) => ({ id, text }))

export function planForget(tacit: Tacit, entries: readonly Partial<Entry>[], withDirectives = false): Plan {
  const folders = entries.flatMap(({ cutOffs = [] }) => cutOffs).map(({ key }) => key)
  const isThere = insideTest(folders.filter(paths.isAbsolute))
  const [isNamed, wasErased] = [entriesTest(entries), erasedTest(tacit)]
  // What has no turn is known by its conversation or its folder.
  const isHere = (source: Source): boolean =>
    !source.directiveId && (isNamed(source) || (source.turn === undefined && isThere(source.cwd)))
  const isGone = (source: Source): boolean => isHere(source) || (!source.directiveId && wasErased(source))

  const all = traceDirectives(tacit)
  const touched = all.filter(({ said, distilled }) => [...said, ...distilled.flat()].some(isHere))
  const goes = (each: Traced): boolean =>
    isNamed({ directiveId: each.directive.id }) ||
    (touched.includes(each) &&
      ((!each.typed && each.said.every(isGone) && each.distilled.every((report) => report.some(isGone))) ||
        (withDirectives && each.distilled.flat().some(isHere))))
  const [deleted, staying] = [all.filter(goes), all.filter((each) => !goes(each))]
  const kept = staying.filter(({ distilled }) => distilled.flat().some(isHere))
  const forgetsTurns =
    folders.length > 0 || entries.some(({ conversations = [] }) => conversations.length > 0)
  const isInDoubt = ({ directive, typed, said, distilled }: Traced): boolean =>
    isLive(directive) &&
    (isThere(directive.workspace) || (forgetsTurns && !typed && said.length + distilled.length === 0))
  const others = staying.filter((each) => !kept.includes(each) && (touched.includes(each) || isInDoubt(each)))

  const inUse = new Set(staying.map(({ directive }) => directive.text))
  const wordings = deleted.flatMap((each) => each.wordings).filter((text) => !inUse.has(text))
  const reasons = reasonsAndRules(readProfile(tacit)).map(({ text, from }) => {
    const repeats = wordings.some((wording) => text.includes(wording))
    return from?.filter(({ sessionId, cwd }) => repeats || isHere({ sessionId, cwd }))
  })
  const partly = touched.filter((each) => !each.typed && !goes(each))
  return {
    directives: { deleted: named(deleted), kept: named(kept), others: named(others) },
    reasons: {
      ids: reasons.flatMap((from = []) => from.map(({ id }) => id)),
      count: reasons.filter((from) => from?.length !== 0).length,
    },
    wordings: [...wordings, ...partly.flatMap((each) => each.wordings)],
    from: new Map(
      partly.map(({ directive: { id, from = [] } }) => [id, from.filter((each) => !isHere(each))]),
    ),
  }
}
