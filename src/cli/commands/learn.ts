import type { Command } from '../command.ts'
import { note } from '../output.ts'
import { describeEstimate, spend } from '../spend.ts'
import { scopeNamer } from '../views/directives.ts'
import { learnedBlocks } from '../views/learned.ts'

export const learn: Command = async (cli) => {
  const { t } = cli
  const { queued, config } = await cli.ask('state', {})
  // `learn` also retries the messages that listening gave up on, which are in the inbox and not in the queue.
  const givenUp = (await cli.ask('inbox', {})).items.filter(({ action }) => action === 'retry')
  const messages = queued.messages + givenUp.length
  // With nothing to do there is no model call, so the harness need not start.
  const idle = queued.jobs + messages === 0 || config.paused
  const startedAt = Date.now()
  if (!idle && messages > 0) note(t('learn.messages', { count: messages }))
  if (!idle && queued.jobs > 0) {
    const { estimate } = await cli.ask('estimate', {
      analyses: Math.min(queued.jobs, 10_000),
      distillation: true,
    })
    note(`${t('learn.plan', { jobs: queued.jobs })} ${describeEstimate(t, estimate)}`)
  }
  const answer = idle ? await cli.ask('learn', {}) : await spend(cli, 'learn', {})
  if (idle) return { json: answer, text: (screen) => screen.text(t('learn.none')) }
  const { listened, taught, analyzed, distilled, proposed, skipped, capped, waiting } = answer
  const { changes, items } = await cli.ask('learned', {})
  const isNew = ({ at }: { at: number }): boolean => at >= startedAt
  const learned = { changes: changes.filter(isNew), items: items.filter(isNew) }
  const nameOfScope = await scopeNamer(cli)
  const hadJobs = queued.jobs + analyzed + distilled + waiting > 0
  return {
    json: answer,
    text: (screen) =>
      screen.blocks([
        { text: messages + listened > 0 ? t('learn.listened', { listened, taught }) : '' },
        { text: hadJobs ? t('learn.done', { analyzed, distilled, skipped, capped, waiting }) : '' },
        { text: proposed > 0 ? t('learn.proposed', { count: proposed }) : '' },
        ...learnedBlocks(t, learned, nameOfScope),
      ]),
  }
}
