import { MAX_TURNS } from '../../core/base/settings.ts'
import { isSkip } from '../../core/learning/analysis/bulk.ts'
import { OPERATIONS } from '../../core/operations/table.ts'
import type { Input, Success } from '../../core/operations/table.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import { success } from '../cli.ts'
import type { Cli, Command } from '../cli.ts'
import { explain, misuse } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { stdinText } from '../input.ts'
import { turnNumber } from '../options.ts'
import type { Options } from '../options.ts'
import { note } from '../output.ts'
import { describeEstimate, spend } from '../spend.ts'
import { directivesGrid, scopeNamer } from '../views/directives.ts'
import { learnedBlocks } from '../views/inbox.ts'
import { reportBlock } from './reports.ts'

function describePreview(
  t: T,
  { eligible, corrected, skipped, model, estimate }: Success<'bootstrap-preview'>,
): string[] {
  return eligible === 0
    ? [t('bootstrap.nothing')]
    : [
        t('bootstrap.plan', { eligible, corrected, skipped, model }),
        ...(corrected === 0 ? [t('bootstrap.scanFirst')] : []),
        describeEstimate(t, estimate),
      ]
}

async function selectionOf(cli: Cli, { limit, session }: Options): Promise<Input<'bootstrap'>> {
  return { limit, sessionId: session && (await cli.sessionId(session)) }
}

export const preview: Command = async (cli, _args, options) => {
  const answer = await cli.ask('bootstrap-preview', await selectionOf(cli, options))
  return { json: answer, text: describePreview(cli.t, answer) }
}

export const bootstrap: Command = async (cli, _args, options) => {
  const { t } = cli
  const selection = await selectionOf(cli, options)
  const plan = await cli.ask('bootstrap-preview', selection)
  if (plan.eligible === 0) {
    const directives = (await cli.ask('state', {})).profile.directives.length
    const json = success({ analyzed: 0, skipped: plan.skipped, failed: 0, directives, run: null })
    return { json, text: t('bootstrap.nothing') }
  }
  for (const line of describePreview(t, plan)) note(line)
  await cli.confirm(t('confirm.spend'), 'optional')
  const answer = await spend(cli, 'bootstrap', selection)
  const grid = await directivesGrid(cli, await cli.ask('directive-list', {}), t('bootstrap.noDirective'))
  const { analyzed, skipped, failed } = answer
  return { json: answer, text: [t('bootstrap.done', { analyzed, skipped, failed }), grid] }
}

export const analyze: Command = async (cli, [given = '', ...numbers], { force }) => {
  const { t } = cli
  const picked = [...new Set(numbers.map((number) => turnNumber(t, number)))]
  if (picked.length > MAX_TURNS) throw misuse(t('misuse.excess'), 'turns')
  const sessionId = await cli.sessionId(given)
  const { latestTurn } = await cli.ask('conversation', { sessionId })
  const turn = picked[0] ?? latestTurn ?? 1
  note(describeEstimate(t, (await cli.ask('estimate', { analyses: picked.length || 1 })).estimate))

  if (picked.length <= 1) {
    const answer = await spend(cli, 'analyze', { sessionId, turn, force })
    return { json: answer, text: [reportBlock(t, sessionId, answer.report)] }
  }
  const answer = await spend(cli, 'analyze-batch', { sessionId, turns: picked, force })
  for (const result of answer.results)
    if (!result.ok) cli.warn(`${t('column.turn')} ${result.turn}: ${explain(t, result)}`)
  return {
    json: answer,
    failed: answer.results.some(({ ok, code }) => !ok && !isSkip(code)),
    text: answer.results.flatMap(({ report }) => (report ? [reportBlock(t, sessionId, report)] : [])),
  }
}

export const learn: Command = async (cli) => {
  const { t } = cli
  const { queued, config } = await cli.ask('state', {})
  // `learn` also retries the messages that listening gave up on, which are in the inbox and not in the queue.
  const givenUp = (await cli.ask('inbox', {})).items.filter(({ action }) => action === 'retry')
  const messages = queued.messages + givenUp.length
  // With nothing to do there is no model call, so the harness need not start.
  if (queued.jobs + messages === 0 || config.paused)
    return { json: await cli.ask('learn', {}), text: t('learn.none') }
  const startedAt = Date.now()
  if (messages > 0) note(t('learn.messages', { count: messages }))
  if (queued.jobs > 0) {
    const { estimate } = await cli.ask('estimate', {
      analyses: Math.min(queued.jobs, 10_000),
      distillation: true,
    })
    note(`${t('learn.plan', { jobs: queued.jobs })} ${describeEstimate(t, estimate)}`)
  }
  const answer = await spend(cli, 'learn', {})
  const { listened, taught, analyzed, distilled, proposed, skipped, capped, waiting } = answer
  const { changes, items } = await cli.ask('learned', {})
  const isNew = ({ at }: { at: number }): boolean => at >= startedAt
  const learned = { changes: changes.filter(isNew), items: items.filter(isNew) }
  const nameOfScope = await scopeNamer(cli)
  const hadJobs = queued.jobs + analyzed + distilled + waiting > 0
  return {
    json: answer,
    text: [
      messages + listened > 0 && t('learn.listened', { listened, taught }),
      hadJobs && t('learn.done', { analyzed, distilled, skipped, capped, waiting }),
      proposed > 0 && t('learn.proposed', { count: proposed }),
      ...learnedBlocks(t, learned, nameOfScope),
    ],
  }
}

/** Stdout has the rewrite alone, so that it can be piped on. */
export const improve: Command = async (cli, words, { session, workspace = '.', json }) => {
  const { t } = cli
  const draft = (words.length === 0 || words.join() === '-' ? await stdinText(t) : words.join(' ')).trim()
  const input = {
    draft,
    sessionId: session && (await cli.sessionId(session)),
    workspace: absolutePath(workspace),
  }
  // Checked here too, as the harness takes seconds to start.
  if (!(await OPERATIONS.improve.load()).input.shape.draft.safeParse(draft).success)
    throw misuse(t('error.bad-request.draft'), 'draft')
  note(describeEstimate(t, (await cli.ask('estimate', {})).estimate))
  const answer = await spend(cli, 'improve', input)
  if (!json) note(answer.unchanged ? t('improve.complete') : answer.rationale)
  return { json: answer, text: { verbatim: answer.improved } }
}
