import type { Tacit } from '../../context/tacit.ts'
import { latestChanges } from '../../records/history.ts'
import { addItem, findItem, named, openItems, setItemOpen, updateItem } from '../../records/inbox.ts'
import type { Item } from '../../records/inbox.ts'
import { readProfile } from '../../records/profile/profile.ts'
import type { Directive } from '../../records/profile/schema.ts'
import { isTaught } from '../../records/profile/status.ts'
import { isExcluded, settingsOf } from '../../records/settings/settings.ts'
import { tellingsOf } from '../../records/tellings.ts'
import { findDirective } from '../lifecycle.ts'
import type { Editing } from '../recorder.ts'
import { workspaceAt } from '../scopes.ts'
import { MAX_ENDED, teach } from '../teach.ts'
import { isNear, takenOutBy } from './match.ts'

// The second look is the call that proposes a rule's check. It gets the rule without its message, so pasted text
// around the rule cannot mislead it.

export type Flag = Directive['flagged']

/** The items of the workspace at `cwd` that wait for it. One whose look gave no usable answer is left to the user. */
export function awaitingLook(tacit: Tacit, cwd: string): Item[] {
  return openItems(tacit).filter(
    ({ reason, detail, scope }) =>
      reason === 'second-look' &&
      !detail &&
      isNear(scope, workspaceAt(readProfile(tacit), cwd)) &&
      !isExcluded(settingsOf(tacit), scope),
  )
}

/** Teaches the item's rule, unless it was flagged. Returns the id of its directive. */
export function afterLook(editing: Editing, item: Item, flag: Flag): string | undefined {
  const { tacit, tx } = editing
  const [telling] = tellingsOf(tacit, 'item', item.id)
  if (flag || !telling) {
    updateItem(tx, { ...item, reason: flag ?? 'noticed' })
    return undefined
  }
  const taught = teach(editing, {
    text: item.text,
    lasting: true,
    everywhere: false,
    folder: item.scope,
    limits: { until: item.until, branch: item.branch, temporary: item.temporary },
    pasted: 'looked',
    sameAs: item.id,
    replaces: takenOutBy(tacit, item),
    refusal: undefined,
    telling,
  })
  if (findItem(tacit, item.id)?.reason === 'second-look') setItemOpen(tx, item.id, false)
  return taught && findDirective(editing.profile, taught)?.id
}

/** Makes flagged directives wait in the inbox. `risky` only doubts whose words they are, so it spares what the user typed or kept. */
export function holdFlagged(editing: Editing, flags: ReadonlyMap<string, Flag>): void {
  const { tacit, tx, profile, now, history } = editing
  const isOnlyHeard = ({ id, origin }: Directive): boolean =>
    origin === 'said' && latestChanges(tacit, -1, id).every(({ by }) => by !== 'user')
  const flagged = profile.directives.filter((directive) => {
    const flag = isTaught(directive) && flags.get(directive.id)
    return flag === 'loosens' || (flag === 'risky' && isOnlyHeard(directive))
  })
  if (flagged.length > MAX_ENDED)
    return void addItem(tacit, tx, { reason: 'too-many', text: '', scope: '', replaces: flagged.map(named) })
  for (const each of flagged)
    Object.assign(each, { status: 'queued', flagged: flags.get(each.id), approvedAt: 0, updatedAt: now })
  history.record({ by: 'tacit', why: 'flagged' })
}
