import type { Command } from '../command.ts'
import { note } from '../output.ts'
import { describeEstimate, spend } from '../spend.ts'

export const learn: Command = async (cli) => {
  const { t } = cli
  const { queued, config } = await cli.ask('state', {})
  // With nothing to do no call is made, and so no harness is needed to say so.
  const idle = queued.jobs === 0 || config.paused
  if (!idle) {
    const { estimate } = await cli.ask('estimate', {
      analyses: Math.min(queued.jobs, 10_000),
      distillation: true,
    })
    note(`${t('learn.plan', { jobs: queued.jobs })} ${describeEstimate(t, estimate)}`)
  }
  const answer = idle ? await cli.ask('learn', {}) : await spend(cli, 'learn', {})
  const { analyzed, distilled, skipped, capped, waiting } = answer
  return {
    json: answer,
    text: (screen) =>
      screen.text(
        idle ? t('learn.none') : t('learn.done', { analyzed, distilled, skipped, capped, waiting }),
      ),
  }
}
