import type { Command } from '../command.ts'
import { receiptBlocks, whyBlocks } from '../views/directives.ts'

export const receipt: Command = async (cli, [prefix = '']) => {
  const answer = await cli.ask('directive-receipt', { id: await cli.directiveId(prefix) })
  const { config } = await cli.ask('settings', {})
  return {
    json: answer,
    text: (screen) => screen.blocks(receiptBlocks(cli.t, answer.receipt, config.directiveTrialTurns)),
  }
}

export const why: Command = async (cli, [prefix = '']) => {
  const answer = await cli.ask('directive-why', { id: await cli.directiveId(prefix) })
  return {
    json: answer,
    text: (screen) =>
      screen.blocks([{ text: answer.why.text, style: 'bold' }, ...whyBlocks(cli.t, answer.why)]),
  }
}
