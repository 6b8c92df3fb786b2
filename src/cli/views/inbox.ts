import type { InboxItem } from '../../core/directives/inbox-list.ts'
import type { Input, Output, Success } from '../../core/operations/table.ts'
import { withValidity } from '../../core/operations/views/directive.ts'
import type { ScopeName } from '../../core/operations/views/directive.ts'
import {
  doneWith,
  isCurrent,
  itemHeadline,
  learnedDetails,
  learnedHeadline,
} from '../../core/operations/views/learned.ts'
import { dismissedView } from '../../core/operations/views/outcome.ts'
import { joined, sentences } from '../../core/operations/views/parts.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { itemView } from '../../core/operations/views/teaching.ts'
import { scopeOf } from '../../core/records/profile/status.ts'
import type { Cli, Result } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { formatTime } from '../render/format.ts'
import { bullet, indented, section } from '../render/layout.ts'
import type { Block, Field } from '../render/layout.ts'
import { cyan, dim, green, styled, yellow } from '../render/style.ts'
import { directiveBlocks, undoHint } from './directives.ts'

/** The command that does an item's one action. */
function commandFor(t: T, { id, action }: InboxItem): string {
  if (action === 'dismiss') return `tacit inbox dismiss ${id}`
  return `tacit inbox keep ${id}${action === 'edit' ? ` "<${t('inbox.wording')}>"` : ''}`
}

/** The user's words, and why the item waits. Only the latest `shown` tellings are quoted. */
export function itemFields(t: T, item: InboxItem, scope: string, shown = Infinity): Field[] {
  const { reason, notes } = itemView(t, item)
  const earlier = item.tellings.length - shown
  return [
    [t('column.scope'), scope],
    [
      t('why.said'),
      ...item.tellings.slice(0, shown).map(({ quote, saidAt }) => `${quote} (${formatTime(saidAt)})`),
      earlier > 0 && dim(t('inbox.saidMore', { n: earlier })),
    ],
    [t('inbox.why'), reason, ...notes.map(yellow)],
  ]
}

/** An item as a command lists it. `scope` is the name of its scope, or '' under a heading that has it. */
export function itemBlock(t: T, item: InboxItem, scope: string, withCommand = true): Block {
  const { title, action, dismiss } = itemView(t, item)
  const commands: Field[] = [
    [action, cyan(commandFor(t, item))],
    [dismiss, item.finding && cyan(`tacit inbox dismiss ${item.id}`)],
  ]
  return section(
    { lead: `${item.id}  `, leadStyle: 'dim', text: title, style: 'bold' },
    { fields: [...itemFields(t, item, scope, 3), ...(withCommand ? commands : [])] },
  )
}

/** Keeps or dismisses an item, and says what that did. */
export async function act(
  cli: Cli,
  item: InboxItem,
  input: Omit<Input<'inbox-act'>, 'id'>,
): Promise<Result & { json: Success<'inbox-act'> }> {
  const { t } = cli
  const answer = await cli.ask('inbox-act', { ...input, id: item.id })
  const [done, kept] = [doneWith(t, item, input.action), input.action === 'keep']
  const text = [
    ...(kept && answer.directive
      ? directiveBlocks(t, { text: done, tone: 'good' }, answer.directive)
      : [green(`${done} ${item.id}`), indented(itemView(t, item).title)]),
    ...item.replaces.map(
      (old) => kept && item.reason !== 'unshared' && t('learned.replaces', { text: old.text }),
    ),
    ...sideEffects(t, answer).map(yellow),
  ]
  return { json: answer, text, hint: undoHint(t, answer.change) }
}

export async function dismissAll(cli: Cli, items: readonly InboxItem[]): Promise<Result> {
  const answer = await cli.ask('inbox-dismiss', { ids: items.map(({ id }) => id) })
  const { done, notes } = dismissedView(cli.t, answer)
  return { json: answer, text: [styled(done), ...notes.map(yellow)], hint: undoHint(cli.t, answer.change) }
}

/** Names the command that lists the entries for which a short list had no room. */
export const more = (t: T, count: number, command: string): Block =>
  count > 0 && dim(t('more', { count, command }))

const under = (text: string): Block => indented(text, 'dim')

/** What listening has just changed, and what waits in the inbox: the first `shown` of each. */
export function learnedBlocks(
  t: T,
  { changes, items }: Pick<Output<'learned'>, 'changes' | 'items'>,
  nameOfScope: ScopeName,
  shown = Infinity,
): Block[] {
  // A directive that was told twice is listed once.
  const standing = changes
    .filter((change) => !change.undone && isCurrent(change))
    .filter(
      ({ directive }, index, all) =>
        !directive || all.findIndex((each) => each.directive?.id === directive.id) === index,
    )
  const learned = standing.slice(0, shown).flatMap((change): Block[] => {
    const { id, directive } = change
    const { lead, text } = learnedHeadline(t, change)
    return [
      bullet(sentences(t, lead, text)),
      ...learnedDetails(t, change).map(under),
      under(joined(directive && nameOfScope(scopeOf(directive)), directive?.id, `tacit undo ${id}`)),
    ]
  })
  const leftOut = standing.find((change) => change.leftOut.length > 0)?.leftOut ?? []
  const waiting = items.slice(0, shown).flatMap((item): Block[] => {
    const { lead, text } = itemHeadline(t, item)
    const { title, reason, notes } = itemView(t, item)
    return [
      bullet(withValidity(t, { ...item, text: item.action === 'accept' ? title : sentences(t, lead, text) })),
      under(reason),
      // The command below would turn on someone else's check, so that is shown first.
      ...(item.reason === 'shared' ? notes.map(under) : []),
      under(joined(nameOfScope(item.scope), commandFor(t, item))),
    ]
  })
  const noRoom = sideEffects(t, { leftOut: leftOut.slice(0, shown) }).map(yellow)
  return [
    { title: t('inbox.waiting'), blocks: [...waiting, more(t, items.length - shown, 'inbox')] },
    {
      title: t('status.learned'),
      blocks: [...learned, more(t, standing.length - shown, 'directives history'), ...noRoom],
    },
  ]
}
