import { shortSessionId } from '../../../core/base/ids.ts'
import type { Cli } from '../../cli.ts'
import { conversationColumns, markAs, turnColumns, turnRows } from '../../commands/conversations.ts'
import { turnBlocks } from '../../commands/explain.ts'
import { section } from '../../render/layout.ts'
import { listOf } from '../page.ts'
import type { Load, Page } from '../page.ts'

const LATEST = 50

async function turnsPage(cli: Cli, sessionId: string): Promise<Page> {
  const { t } = cli
  const rows = turnRows(await cli.ask('conversation', { sessionId }))
  const about = { title: shortSessionId(sessionId), empty: t('none') }
  const list = listOf(about, rows, turnColumns(t), ({ turn, prompt }) => ({
    id: String(turn),
    title: `${t('column.turn')} ${turn}`,
    async detail() {
      const answer = await cli.attempt('turn-why', { sessionId, turn })
      return [prompt, answer.ok && section(...turnBlocks(t, answer.account))]
    },
    actions: [{ key: 'm', label: 'key.mark', step: () => markAs(cli, { sessionId, turn, corrected: true }) }],
  }))
  return { list }
}

/** The latest conversations, and what became of the rules in each of their turns. */
export const turnsTab: Load = async (cli) => {
  const { t, home } = cli
  const { conversations } = await cli.ask('conversation-list', { limit: LATEST })
  const about = { title: t('weekly.conversations'), empty: t('scan.none', { home }) }
  const list = listOf(about, conversations, conversationColumns(t), ({ sessionId }) => ({
    id: sessionId,
    actions: [{ key: 'enter', label: 'key.turns', step: { open: () => turnsPage(cli, sessionId) } }],
  }))
  return { list }
}
