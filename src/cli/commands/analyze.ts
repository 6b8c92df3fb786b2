import { MAX_TURNS } from '../../core/base/sizes.ts'
import { isSkip } from '../../core/learning/analysis/bulk.ts'
import type { Command } from '../command.ts'
import { turnNumber } from '../options.ts'
import { note } from '../output.ts'
import { explain, misuse } from '../refusal.ts'
import { describeEstimate, spend } from '../spend.ts'
import { reportBlock } from '../views/reports.ts'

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
    return { json: answer, text: (screen) => screen.blocks([reportBlock(t, sessionId, answer.report)]) }
  }
  const answer = await spend(cli, 'analyze-batch', { sessionId, turns: picked, force })
  for (const result of answer.results)
    if (!result.ok) cli.warn(`${t('column.turn')} ${result.turn}: ${explain(t, result)}`)
  return {
    json: answer,
    failed: answer.results.some(({ ok, code }) => !ok && !isSkip(code)),
    text: (screen) =>
      screen.blocks(
        answer.results.flatMap(({ report }) => (report ? [reportBlock(t, sessionId, report)] : [])),
      ),
  }
}
