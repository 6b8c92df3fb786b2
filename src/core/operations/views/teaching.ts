import type { InboxItem } from '../../directives/inbox-list.ts'
import type { Edit } from '../../records/history.ts'
import type { Directive } from '../../records/profile/schema.ts'
import type { ShownChange } from '../history.ts'
import { describeCheckEdit, nameConditions } from './check.ts'
import { counted, joined, lastName, present, sentences } from './parts.ts'
import type { T, Toned } from './parts.ts'
import { explainFailure } from './sentences.ts'
import { describeTags, describeValidity, standingOf, tagsOf, testResult } from './directive.ts'
import type { ScopeName, Tagged } from './directive.ts'

export interface ItemView {
  /** The directive that it would make, or what it would do. */
  title: string
  /** Why it is in the inbox. */
  reason: string
  /** What else keeping it would do, and what a review found. */
  notes: string[]
  /** The label of its one action. */
  action: string
  dismiss: string
}

export function itemView(t: T, item: InboxItem): ItemView {
  const { reason, text, keeps, replaces, file, finding, detail = '' } = item
  const cause =
    reason === 'not-heard' || (reason === 'second-look' && detail)
      ? explainFailure(t, { code: detail, detail })
      : detail
  const takenOut = replaces
    .filter((old) => reason !== 'everywhere' || old.text !== keeps?.text)
    .map((old) => t('inbox.replaces', { text: old.text }))
  // Under the rule's own words, `tacit inbox keep` would seem to keep the rule.
  const title = reason === 'unshared' ? takenOut.shift() : text || keeps?.text
  const isMessage = reason === 'not-heard' || reason === 'refused'
  return {
    title: title || t(isMessage ? 'inbox.title.message' : 'inbox.title.withdraw'),
    reason: sentences(
      t,
      item.distilled && t('inbox.distilled'),
      t(`inbox.reason.${reason}`),
      item.was && t(`inbox.reason.${item.was}`),
    ),
    notes: present(
      finding && t('judged.quote', { turn: finding.turn, quote: finding.quote }),
      describeValidity(t, item),
      keeps && text && t('inbox.rewords', { text: keeps.text }),
      item.workspaces && t('inbox.workspaces', { names: item.workspaces.join(', ') }),
      ...takenOut,
      file?.quote && t('inbox.file', { file: lastName(file.path), quote: file.quote }),
      cause,
      finding?.told && t('judged.reminded'),
      finding?.last && t('judged.last'),
      item.check && `${t('check')}: ${nameConditions(t, item.check)}`,
      item.checkRefused && t('note.check-refused'),
    ),
    action: t(`inbox.action.${item.action}`),
    dismiss: t(finding ? 'judged.notBroken' : 'inbox.action.dismiss'),
  }
}

/** Each tag that an edit added, dropped or replaced. */
function tagChanges(t: T, before: Directive, after: Directive, scopeName: ScopeName): string[] {
  const [old, now] = [tagsOf(t, before, scopeName), tagsOf(t, after, scopeName)]
  const only = (tags: Toned[], others: Toned[]): string =>
    joined(...tags.map(({ text }) => !others.some((other) => other.text === text) && text))
  return (Object.keys(now) as (keyof Tagged)[]).map((field) => {
    const [from, to] = [only(old[field], now[field]), only(now[field], old[field])]
    return from && to ? `${from} → ${to}` : to || (from && t('tag.dropped', { tag: from }))
  })
}

function editLines(t: T, { before, after }: Edit, scopeName: ScopeName): string[] {
  if (!before) return [t('history.new', { text: after.text, scope: describeTags(t, after, scopeName) })]
  const changed = (name: (directive: Directive) => string): string =>
    name(before) === name(after) ? '' : `${name(before)} → ${name(after)}`
  const what = joined(
    changed((directive) => standingOf(t, directive).status.text),
    ...tagChanges(t, before, after, scopeName),
    changed(({ source }) => t(`source.${source}`)),
  )
  const lostEvidence = after.evidence.length === 0 ? before.evidence.length : 0
  return present(
    (before.text === after.text ? after.text : `${before.text} → ${after.text}`) + (what && ` (${what})`),
    describeCheckEdit(t, before, after),
    before.test && !after.test && t('history.test', { result: testResult(t, before.test).verdict.text }),
    lostEvidence > 0 && t('history.evidence', { count: counted(t, 'turn', lostEvidence) }),
  )
}

/** One change can dismiss thousands. */
const NAMED_ITEMS = 10

/** Who did what, and each directive before and after. */
export function changeView(
  t: T,
  change: ShownChange,
  scopeName: ScopeName,
): { title: string; lines: string[] } {
  const { by, why, edits, items, undoes = '', undone } = change
  const [named, others] = [items.slice(0, NAMED_ITEMS), items.length - NAMED_ITEMS]
  return {
    title: joined(
      t(`history.why.${why}`, { id: undoes }),
      t(`history.by.${by}`),
      undone && t('history.undone'),
    ),
    lines:
      edits.length > 0
        ? edits.flatMap((edit) => editLines(t, edit, scopeName))
        : present(...named.map(({ text }) => text), others > 0 && t('history.others', { n: others })),
  }
}
