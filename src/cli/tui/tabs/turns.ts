import { shortSessionId } from '../../../core/base/ids.ts'
import { describeMark } from '../../../core/operations/views/privacy.ts'
import type { Cli } from '../../cli.ts'
import { conversationsGrid, turnsGrid } from '../../commands/conversations.ts'
import { turnBlocks } from '../../commands/explain.ts'
import type { Page, Tab } from '../page.ts'

const LATEST = 50

async function turnsPage(cli: Cli, sessionId: string): Promise<Page> {
  const { t } = cli
  const conversation = await cli.ask('conversation', { sessionId })
  return {
    list: {
      title: shortSessionId(sessionId),
      besideFrom: 120,
      detailBelow: true,
      empty: t('none'),
      grid: turnsGrid(t, conversation),
      items: conversation.turns.map(({ turn, prompt }) => ({
        id: String(turn),
        title: `${t('column.turn')} ${turn}`,
        async detail() {
          const answer = await cli.attempt('turn-why', { sessionId, turn })
          return [{ text: prompt }, { blocks: answer.ok ? turnBlocks(t, answer.account) : [] }]
        },
        actions: [
          {
            key: 'm',
            label: 'key.mark',
            step: {
              run: async () => describeMark(t, await cli.ask('mark', { sessionId, turn, corrected: true })),
            },
          },
        ],
      })),
    },
    actions: [{ key: 't', label: 'key.conversations', step: { choose: { session: undefined } } }],
  }
}

/** The latest conversations, and what became of the rules in each of their turns. */
export const turnsTab: Tab = {
  name: 'column.turns',
  async load(cli, { session }) {
    if (session) return turnsPage(cli, session)
    const { t } = cli
    const { conversations } = await cli.ask('conversation-list', { limit: LATEST })
    return {
      list: {
        title: t('weekly.conversations'),
        besideFrom: Infinity,
        empty: t('scan.none', { home: cli.home }),
        grid: conversationsGrid(t, conversations),
        items: conversations.map(({ sessionId }) => ({
          id: sessionId,
          title: '',
          detail: () => [],
          actions: [{ key: 'enter', label: 'key.turns', step: { choose: { session: sessionId } } }],
        })),
      },
      actions: [],
    }
  },
}
