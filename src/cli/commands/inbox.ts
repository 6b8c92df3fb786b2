import { Failure } from '../../core/base/failure.ts'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import { sentences } from '../../core/operations/views/parts.ts'
import type { Cli } from '../cli.ts'
import { success } from '../command.ts'
import type { Command } from '../command.ts'
import { fileText } from '../input.ts'
import { misuse } from '../refusal.ts'
import { isoTime } from '../render/time.ts'
import { undoHint } from '../views/change.ts'
import { scopeNamer } from '../views/directives.ts'
import { actedBlocks, itemBlock } from '../views/inbox.ts'

export const list: Command = async (cli, _args, { workspace }) => {
  const { t } = cli
  const answer = await cli.ask('inbox', { workspace })
  const { items } = answer
  const nameOfScope = await scopeNamer(cli)
  return {
    json: answer,
    text: (screen) =>
      screen.blocks([
        ...items.map((item) => itemBlock(t, item, nameOfScope)),
        {
          blocks: [
            items.length > 0
              ? { text: t('inbox.dismissHint'), style: 'dim' }
              : { text: sentences(t, t('inbox.nothing'), t('inbox.about')) },
          ],
        },
      ]),
    csv: () => [
      ['id', 'at', 'reason', 'action', 'workspace', 'text', 'quote'],
      ...items.map(({ id, at, reason, action, scope, text, tellings }) => [
        id,
        isoTime(at),
        reason,
        action,
        scope,
        text,
        tellings[0]?.quote,
      ]),
    ],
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
    text: (screen) => screen.blocks([...actedBlocks(t, item, 'keep', answer), undoHint(t, answer.change)]),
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
    text: (screen) => screen.blocks(blocks),
  }
}
