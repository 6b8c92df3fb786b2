// Offers in the inbox the rules and checks that teammates have shared. Nothing here makes a directive or arms a check.
import { dirname } from 'node:path'
import { harness } from '../agents/registry.ts'
import { orUndefined } from '../base/failure.ts'
import { clip } from '../base/text/clip.ts'
import { plain } from '../base/text/plain.ts'
import type { Tacit } from '../context/tacit.ts'
import { currentCheck } from '../directives/check-state.ts'
import { loosens } from '../directives/policy.ts'
import { applyingTo, isSameScope, scopeFor } from '../directives/scopes.ts'
import { hashOfCheck, isTeamFile, sharingOf } from '../directives/sharing/draft.ts'
import { Block, blockAt, checksPathOf, hashOf, itemOf, readChecks } from '../directives/sharing/files.ts'
import type { SharedCheck } from '../directives/sharing/files.ts'
import { ruleFileAt } from '../directives/sharing/share.ts'
import { isSameText, wordingOf } from '../directives/wording.ts'
import { addItem, allItems, deleteItem, distinctNamed, idsOf, named, openItems } from '../records/inbox.ts'
import type { Item } from '../records/inbox.ts'
import { conditionsOf } from '../records/profile/check.ts'
import type { Conditions } from '../records/profile/check.ts'
import { profileDamage, readProfile } from '../records/profile/profile.ts'
import { isLive, scopeOf } from '../records/profile/status.ts'
import { saveSharing, storedSharing } from '../records/rule-files.ts'
import type { Sharing } from '../records/rule-files.ts'
import { isExcluded, isPaused, settingsOf } from '../records/settings/settings.ts'
import type { Transaction } from '../store/store.ts'
import { badFile } from '../store/user-files.ts'
import { normalisePath } from '../store/workspaces.ts'

/** As for an import. The time to read a list grows with the square of its length. */
const MAX_ENTRIES = 2000

interface Rule {
  text: string
  hash: string
  /** The lines around it that may change its meaning. */
  context: string
  shared: SharedCheck | undefined
  /** Undefined if `shared` is invalid or unsafe. */
  check: Conditions | undefined
}

const lineHash = (text: string): string => hashOf(itemOf(text))
const isSameCheck = (a?: Conditions, b?: Conditions): boolean =>
  JSON.stringify(a && conditionsOf(a)) === JSON.stringify(b && conditionsOf(b))

/** For each new line that stands where another was, that other one. */
function predecessors(before: readonly string[], after: readonly string[]): Map<string, string> {
  const placed = (lines: readonly string[], others: readonly string[]): Map<string, string> => {
    let [anchor, count] = ['', 0]
    const places = new Map<string, string>()
    for (const line of lines) {
      if (others.includes(line)) [anchor, count] = [line, 0]
      else places.set(`${anchor} ${count++}`, line)
    }
    return places
  }
  const gone = placed(before, after)
  return new Map([...placed(after, before)].map(([place, line]) => [line, gone.get(place) ?? '']))
}

function offer(tacit: Tacit, tx: Transaction, path: string, block: Block, rules: Rule[]): Sharing {
  const sharing = sharingOf(tacit, path, block)
  const scope = scopeFor(dirname(path))
  const directives = applyingTo(readProfile(tacit).directives.filter(isLive), dirname(path))
  const hashes = rules.map(({ hash }) => hash)
  const previous = predecessors(sharing.seen, hashes)
  const isOurs = (hash: string): boolean => sharing.ours.includes(hash)
  const isOffer = (item: Item, rule: Rule): boolean =>
    item.text === rule.text && isSameCheck(item.check, rule.check)
  const earlier = allItems(tacit).filter((item) => item.reason === 'shared' && item.scope === scope)

  for (const rule of rules) {
    const { text, hash, context, shared, check } = rule
    const old = previous.get(hash) ?? ''
    if (!isOurs(hash)) sharing.theirs = [...new Set([...sharing.theirs, hash, old].filter(Boolean))]
    const twin = directives.find((each) => isSameText(each.text, text))
    const hasNewCheck =
      shared && check && !isOurs(hashOfCheck(shared)) && !isSameCheck(check, twin && currentCheck(twin))
    if (!(hasNewCheck || (!twin && !isOurs(hash))) || loosens(text)) continue
    if (earlier.some((item) => isOffer(item, rule))) continue
    const replaces = distinctNamed([
      ...directives.filter((each) => lineHash(each.text) === old),
      // An offer that was never answered hands on what it would have replaced.
      ...earlier.filter((item) => [old, hash].includes(lineHash(item.text))).flatMap((item) => item.replaces),
    ]).filter(({ id }) => id !== twin?.id)
    const [file, checkRefused] = [{ path, quote: context }, shared && !check]
    addItem(tacit, tx, { reason: 'shared', text, scope, replaces, file, check, checkRefused })
  }
  const isOver = (item: Item): boolean =>
    item.reason === 'shared'
      ? !rules.some((rule) => isOffer(item, rule))
      : item.reason === 'unshared' && item.replaces.some(({ text }) => hashes.includes(lineHash(text)))
  for (const item of openItems(tacit)) if (item.file?.path === path && isOver(item)) deleteItem(tx, item.id)

  // A kept rule is the user's own, so they are asked, once, unless an offer would have taken it out.
  const asked = allItems(tacit).flatMap(({ reason, replaces }) =>
    reason === 'shared' || reason === 'unshared' ? idsOf(replaces) : [],
  )
  for (const directive of directives) {
    const hash = lineHash(directive.text)
    const wasKept = directive.origin === 'imported' && isSameScope(scopeOf(directive), scope)
    if (!wasKept || !sharing.theirs.includes(hash) || hashes.includes(hash) || asked.includes(directive.id))
      continue
    const file = { path, quote: '' }
    addItem(tacit, tx, { reason: 'unshared', text: '', scope, replaces: [named(directive)], file })
  }
  return { ...sharing, seen: hashes }
}

async function lookAt(tacit: Tacit, path: string): Promise<void> {
  if (!isTeamFile(path) || isExcluded(settingsOf(tacit), dirname(path))) return
  // A block that has gone has no lines. Of one that cannot be read, as in a merge conflict, nothing is known.
  const block = storedSharing(tacit)[path]?.seen?.length ? orUndefined(() => new Block(path)) : blockAt(path)
  if (!block || block.items.length > MAX_ENTRIES) return
  const checks = readChecks(path)?.checks
  const stamp = hashOf(block.text + JSON.stringify(checks))
  if (storedSharing(tacit)[path]?.stamp === stamp) return
  if (!checks) tacit.store.report(badFile('bad-checks', checksPathOf(path)))
  const { readList } = await import('../directives/import/read-list.ts')
  const matcher = checks?.length ? await import('../checks/try.ts') : undefined
  const rules = readList(plain(block.text)).flatMap(({ text: written, skipped, context = [] }): Rule[] => {
    const text = wordingOf(written)
    if (!text || (skipped && skipped !== 'unclear')) return []
    const shared = checks?.find(({ rule }) => isSameText(rule, written))
    const check = shared && matcher?.importable(shared, text)
    return [{ text, hash: lineHash(text), context: clip(wordingOf(context.join(' … ')), 400), shared, check }]
  })
  await tacit.store.write((tx) =>
    saveSharing(tacit, tx, path, { ...offer(tacit, tx, path, block, rules), stamp }),
  )
}

/** Looks at the rule files of a conversation at `cwd`, and at `others`. It never fails, and writes only if a block has changed. */
export async function noticeShared(
  tacit: Tacit,
  cwd: string,
  others: readonly string[] = tacit.store.attempt(() => Object.keys(storedSharing(tacit))) ?? [],
): Promise<void> {
  if (tacit.store.attempt(() => isPaused(tacit) || profileDamage(tacit) !== undefined) ?? true) return
  const here = tacit.store.attempt(() => (cwd ? harness.ruleFiles.at(normalisePath(cwd)) : [])) ?? []
  for (const path of new Set([...here.map((file) => ruleFileAt(file.path)), ...others]))
    await lookAt(tacit, path).catch((error) => tacit.store.report(error))
}
