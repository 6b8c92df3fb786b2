import type { Success } from '../../core/operations/table.ts'
import { success } from '../command.ts'
import type { Command } from '../command.ts'
import type { T } from '../i18n/words.ts'
import { confirm, isInteractive } from '../input.ts'
import { note } from '../output.ts'
import { describeEstimate, spend } from '../spend.ts'
import { directivesGrid } from '../views/directives.ts'

function describePreview(
  t: T,
  { eligible, corrected, skipped, model, estimate }: Success<'bootstrap-preview'>,
): string[] {
  return eligible === 0
    ? [t('bootstrap.none')]
    : [
        t('bootstrap.plan', { eligible, corrected, skipped, model }),
        ...(corrected === 0 ? [t('bootstrap.scanFirst')] : []),
        describeEstimate(t, estimate),
      ]
}

export const preview: Command = async (cli, _args, { limit, session }) => {
  const answer = await cli.ask('bootstrap-preview', {
    limit,
    sessionId: session && (await cli.sessionId(session)),
  })
  return {
    json: answer,
    text: (screen) => describePreview(cli.t, answer).flatMap((line) => screen.text(line)),
  }
}

export const bootstrap: Command = async (cli, _args, options) => {
  const { t } = cli
  const selection = {
    limit: options.limit,
    sessionId: options.session && (await cli.sessionId(options.session)),
  }
  const plan = await cli.ask('bootstrap-preview', selection)
  if (plan.eligible === 0) {
    const { profile } = await cli.ask('state', {})
    const json = success({
      analyzed: 0,
      skipped: plan.skipped,
      failed: 0,
      directives: profile.directives.length,
      run: null,
    })
    return { json, text: (screen) => screen.text(t('bootstrap.none')) }
  }
  for (const line of describePreview(t, plan)) note(line)
  if (isInteractive()) await confirm(t, options, t('confirm.spend'))
  const answer = await spend(cli, 'bootstrap', selection)
  const list = await cli.ask('directive-list', {})
  const grid = await directivesGrid(cli, list)
  const { analyzed, skipped, failed } = answer
  return {
    json: answer,
    text: (screen) => [
      ...screen.text(t('bootstrap.done', { analyzed, skipped, failed })),
      ...(list.directives.length > 0 ? screen.table(grid) : screen.text(t('bootstrap.noDirective'))),
    ],
  }
}
