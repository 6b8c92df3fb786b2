import type { Command } from '../command.ts'
import { receiptLines, whyLines } from '../views/directives.ts'

export const receipt: Command = async (cli, [prefix = '']) => {
  const answer = await cli.ask('directive-receipt', { id: await cli.directiveId(prefix) })
  const { config } = await cli.ask('settings', {})
  return { json: answer, text: (screen) => receiptLines(screen, answer.receipt, config.directiveTrialTurns) }
}

export const why: Command = async (cli, [prefix = '']) => {
  const answer = await cli.ask('directive-why', { id: await cli.directiveId(prefix) })
  return {
    json: answer,
    text: (screen) => [...screen.text(answer.why.text, 'bold'), '', ...whyLines(screen, answer.why)],
  }
}
