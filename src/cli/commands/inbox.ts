import { Failure } from '../../core/base/failure.ts'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import type { Output } from '../../core/operations/table.ts'
import { byWorkspace } from '../../core/operations/views/learned.ts'
import { counted, sentences } from '../../core/operations/views/parts.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import { blocksOf, csvOf, success } from '../cli.ts'
import type { Cli, Command } from '../cli.ts'
import { CommandError, misuse } from '../errors.ts'
import { agrees, fileText, isInteractive } from '../input.ts'
import type { Options } from '../options.ts'
import { note, print } from '../output.ts'
import { section } from '../render/layout.ts'
import type { Block } from '../render/layout.ts'
import { render } from '../render/screen.ts'
import { dim } from '../render/style.ts'
import { spend } from '../spend.ts'
import { scopeNamer } from '../views/directives.ts'
import { act, dismissAll, itemBlock } from '../views/inbox.ts'

const PAGE_SIZE = 10

/** A person reads one page. JSON and CSV have every item, unless a page is asked for. */
export const list: Command = async (cli, _args, { workspace, page, pageSize }) => {
  const { t } = cli
  const answer = await cli.ask('inbox', { workspace, cwd: process.cwd() })
  const [total, size] = [answer.items.length, pageSize ?? PAGE_SIZE]
  const pages = Math.max(1, Math.ceil(total / size))
  const at = page ?? 1
  const shown = byWorkspace(answer.items).slice((at - 1) * size, at * size)
  const items = (page ?? pageSize) ? shown : answer.items
  const nameOfScope = await scopeNamer(cli)
  const counts = Map.groupBy(answer.items, ({ scope }) => scope)
  return {
    json: { ...answer, items, total },
    text: [
      ...[...Map.groupBy(shown, ({ scope }) => scope)].map(([scope, own]) => ({
        title: `${nameOfScope(scope)} (${counts.get(scope)?.length})`,
        blocks: own.map((item) => itemBlock(t, item, '')),
      })),
      section(
        (pages > 1 || at > 1) &&
          sentences(
            t,
            t('paging', { page: at, pages, total }),
            at < pages && t('runs.more', { next: at + 1 }),
          ),
        total === 0 && sentences(t, t('inbox.nothing'), t('inbox.about')),
      ),
    ],
    hint: total > 0 && t('inbox.dismissHint'),
    csv: csvOf(
      ['id', 'at', 'reason', 'action', 'workspace', 'text', 'quote'],
      items.map((item) => ({ ...item, workspace: item.scope, quote: item.tellings[0]?.quote })),
    ),
  }
}

/** Throws before anything is done if one of the ids is not in the inbox. */
async function itemsNamed(cli: Cli, ids: string[]): Promise<InboxItem[]> {
  const { items } = await cli.ask('inbox', {})
  return [...new Set(ids)].map((id) => {
    const item = items.find((each) => each.id === id)
    if (!item) throw new Failure('unknown-item', id)
    return item
  })
}

export const keep: Command = async (cli, [id = '', ...words], { workspace, global }) => {
  const { t } = cli
  const [item] = (await itemsNamed(cli, [id])) as [InboxItem]
  const text = words.join() === '-' ? await fileText(t, '-') : words.join(' ') || undefined
  if (item.action === 'edit' && text === undefined) throw misuse(t('inbox.needsText', { id }), 'text')
  return act(cli, item, { action: 'keep', text, workspace: global ? '' : workspace })
}

export const dismiss: Command = async (cli, ids, { all, workspace }) => {
  const { t } = cli
  if (all ? ids.length > 0 : ids.length === 0 || workspace) throw misuse(t('inbox.dismissWhich'), 'items')
  if (all) {
    const { items } = await cli.ask('inbox', { workspace })
    // The inbox of a workspace also lists the global items, which are not that workspace's to dismiss.
    const own = items.filter(({ scope }) => scope || !workspace)
    return dismissAll(cli, own)
  }
  const [dismissed, text]: [{ id: string; change: unknown }[], Block[]] = [[], []]
  for (const item of await itemsNamed(cli, ids)) {
    const result = await act(cli, item, { action: 'dismiss' })
    dismissed.push({ id: item.id, change: result.json.change })
    text.push(section(...blocksOf(result)))
  }
  return { json: success({ dismissed }), text }
}

/** A rule file is sent only after a yes: typed for that file, or given for all of them as `--yes`. */
async function agreedFiles(
  { t }: Cli,
  files: Output<'directive-review-preview'>['files'],
  { yes }: Options,
): Promise<string[]> {
  const agreed: string[] = []
  for (const { path, bytes } of files) {
    if (yes) note(t('review.sending', { path, bytes }))
    else if (!isInteractive()) note(t('review.notSent', { path }))
    if (yes || (isInteractive() && (await agrees(t, t('review.send', { path, bytes }))))) agreed.push(path)
  }
  return agreed
}

/** Shows each fix and asks. One that is declined stays in the inbox. */
async function acceptOneByOne(cli: Cli, proposed: InboxItem[]): Promise<void> {
  const { t } = cli
  const nameOfScope = await scopeNamer(cli)
  const waiting = async (): Promise<InboxItem[]> =>
    (await cli.ask('inbox', {})).items.filter(({ id }) => proposed.some((each) => each.id === id))
  print(render([t('review.found', { n: proposed.length })]))
  for (const { id } of proposed) {
    // An earlier fix may have settled this one too.
    const item = (await waiting()).find((each) => each.id === id)
    if (!item) continue
    print(`\n${render([itemBlock(t, item, nameOfScope(item.scope), false)])}`)
    if (!(await agrees(t, t('review.accept')))) continue
    try {
      print(render(blocksOf(await act(cli, item, { action: 'keep' }))))
    } catch (error) {
      if (!(error instanceof CommandError)) throw error
      cli.warn(error.message)
    }
  }
  const { length } = await waiting()
  if (length > 0) print(render([dim(t('review.left', { count: length }))]))
}

/** `--yes` agrees to send the rule files. It never accepts a fix. */
export const review: Command = async (cli, _args, options) => {
  const { t } = cli
  const workspace = absolutePath(options.workspace ?? '.')
  const plan = await cli.ask('directive-review-preview', { workspace })
  if (plan.directives > 0)
    note(t('review.plan', { count: counted(t, 'directive', plan.directives), folder: workspace }))
  const files = plan.directives > 0 ? await agreedFiles(cli, plan.files, options) : []
  if (plan.directives + files.length < 2) {
    return {
      json: success({ items: [], unusable: 0, run: null }),
      text: t('review.tooFew', { folder: workspace }),
    }
  }
  const answer = await spend(cli, 'directive-review', { workspace, files })
  const { items, unusable } = answer
  if (unusable > 0) cli.warn(t('review.unusable', { n: unusable }))
  if (items.length > 0 && isInteractive() && process.stdout.isTTY && !options.json && !options.yes) {
    await acceptOneByOne(cli, items)
    return 0
  }
  const nameOfScope = await scopeNamer(cli)
  const found =
    items.length > 0 ? t('review.found', { n: items.length }) : unusable === 0 && t('review.clean')
  return { json: answer, text: [found, ...items.map((item) => itemBlock(t, item, nameOfScope(item.scope)))] }
}
