import { itemHeadline } from '../../src/core/operations/views/learned.ts'
import { JUDGED_LABEL } from '../../src/core/timeline/labels.ts'
import { readEvent } from '../../src/core/agents/dsh/events.ts'
import { until } from '../lab/processes.ts'
import { heading, line, play, t, tell } from './stage.ts'
import type { Stage } from './stage.ts'

export async function judgeTurn({ lab, web }: Stage): Promise<void> {
  const sessionId = await web.open(lab.workspace('site'))
  const read = async (): Promise<ReturnType<typeof readEvent>[]> =>
    (await web.events(sessionId)).map(readEvent)
  const showAnswer = async (): Promise<void> =>
    line('agent', (await read()).findLast((event) => event?.kind === 'answer')?.text ?? '')

  heading('A rule that no pattern can test is said twice')
  await tell(web, sessionId, 'Always keep changes small.')
  await tell(web, sessionId, 'I mean it. Always keep changes small.')

  heading('A turn breaks it, and the model that reads the turn must quote the breach')
  line('you', 'Fix the typo in the title')
  await play(web, sessionId, 'Fix the typo in the title')
  await showAnswer()
  const { directives } = await web.ask('directive-list', {})
  const id = directives.find(({ check }) => check?.judge)?.id
  if (!id) return line('Tacit', 'did not hear the rule as a repeat, so nothing is judged')
  await until('the verdict', async () => (await web.ask('directive-check', { id })).check?.counts.since.turns)
  const item = (await web.ask('learned', { sessionId })).items.find(({ finding }) => finding)
  // A real model may well keep the rule.
  if (!item?.finding) return line('Tacit', 'found no breach')
  line('strip', Object.values(itemHeadline(t, item)).join(' '))
  line('', t('judged.quote', { turn: item.finding.turn, quote: item.finding.quote }))

  heading('Tell the agent sends it')
  line('you', `[${t('inbox.action.tell')}]`)
  const ended = async (): Promise<number> =>
    (await web.events(sessionId)).filter(({ type }) => type === 'turn/end').length
  const before = await ended()
  await web.ask('inbox-act', { action: 'keep', id: item.id })
  await until('the agent to answer', async () => (await ended()) > before, 600_000)
  const sent = (await web.events(sessionId)).flatMap(({ type, data }) =>
    type === 'user/message' ? (data['content'] as { text: string }[]) : [],
  )
  for (const text of sent
    .find((each) => each.text.startsWith(JUDGED_LABEL))
    ?.text.split('\n')
    .slice(1, -1) ?? [])
    line('note', text)
  await showAnswer()
}
