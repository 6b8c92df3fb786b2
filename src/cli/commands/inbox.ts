import { Failure } from '../../core/base/failure.ts'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import type { Output } from '../../core/operations/table.ts'
import { counted, sentences } from '../../core/operations/views/parts.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import { csvOf, success } from '../cli.ts'
import type { Cli, Command } from '../cli.ts'
import { CommandError, misuse } from '../errors.ts'
import { agrees, fileText, isInteractive } from '../input.ts'
import type { Options } from '../options.ts'
import { note, print } from '../output.ts'
import { isoTime } from '../render/format.ts'
import type { Block } from '../render/layout.ts'
import { terminalScreen } from '../render/screen.ts'
import { spend } from '../spend.ts'
import { scopeNamer, undoHint } from '../views/directives.ts'
import { actedBlocks, itemBlock } from '../views/inbox.ts'

export const list: Command = async (cli, _args, { workspace }) => {
  const { t } = cli
  const answer = await cli.ask('inbox', { workspace })
  const { items } = answer
  const nameOfScope = await scopeNamer(cli)
  return {
    json: answer,
    text: [
      ...items.map((item) => itemBlock(t, item, nameOfScope)),
      {
        blocks: [
          items.length > 0
            ? { text: t('inbox.dismissHint'), style: 'dim' }
            : { text: sentences(t, t('inbox.nothing'), t('inbox.about')) },
        ],
      },
    ],
    csv: () =>
      csvOf(
        ['id', 'at', 'reason', 'action', 'workspace', 'text', 'quote'],
        items.map((item) => ({
          ...item,
          at: isoTime(item.at),
          workspace: item.scope,
          quote: item.tellings[0]?.quote,
        })),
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
  const answer = await cli.ask('inbox-act', { action: 'keep', id, text, workspace: global ? '' : workspace })
  return {
    json: answer,
    text: [...actedBlocks(t, item, 'keep', answer), undoHint(t, answer.change)],
  }
}

export const dismiss: Command = async (cli, ids) => {
  const { t } = cli
  const done = []
  for (const item of await itemsNamed(cli, ids))
    done.push({ item, answer: await cli.ask('inbox-act', { action: 'dismiss', id: item.id }) })
  const blocks = done.map(({ item, answer }) => ({
    blocks: [...actedBlocks(t, item, 'dismiss', answer), undoHint(t, answer.change)],
  }))
  return {
    json: success({ dismissed: done.map(({ item, answer }) => ({ id: item.id, change: answer.change })) }),
    text: blocks,
  }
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
  const screen = terminalScreen(t)
  const show = (blocks: Block[]): void => print(`${screen.blocks(blocks).join('\n')}\n`)
  const nameOfScope = await scopeNamer(cli)
  const waiting = async (): Promise<InboxItem[]> =>
    (await cli.ask('inbox', {})).items.filter(({ id }) => proposed.some((each) => each.id === id))
  show([{ text: t('review.found', { n: proposed.length }) }])
  for (const { id } of proposed) {
    // An earlier fix may have settled this one too.
    const item = (await waiting()).find((each) => each.id === id)
    if (!item) continue
    print('\n')
    show([itemBlock(t, item, nameOfScope, false)])
    if (!(await agrees(t, t('review.accept')))) continue
    try {
      const result = await cli.ask('inbox-act', { action: 'keep', id })
      show([...actedBlocks(t, item, 'keep', result), undoHint(t, result.change)])
    } catch (error) {
      if (!(error instanceof CommandError)) throw error
      cli.warn(error.message)
    }
  }
  const { length } = await waiting()
  if (length > 0) show([{ text: t('review.left', { count: length }), style: 'dim' }])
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
  return {
    json: answer,
    text: [
      {
        text:
          items.length > 0 ? t('review.found', { n: items.length }) : unusable === 0 ? t('review.clean') : '',
      },
      ...items.map((item) => itemBlock(t, item, nameOfScope)),
    ],
  }
}
