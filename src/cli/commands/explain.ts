import { plain } from '../../core/base/text/plain.ts'
import type { Command } from '../cli.ts'
import { note } from '../output.ts'
import { receiptBlocks, whyBlocks } from '../views/directives.ts'

export const receipt: Command = async (cli, [prefix = '']) => {
  const answer = await cli.ask('directive-receipt', { id: await cli.directiveId(prefix) })
  const { config } = await cli.ask('settings', {})
  return {
    json: answer,
    text: receiptBlocks(cli.t, answer.receipt, config.directiveTrialTurns),
  }
}

export const why: Command = async (cli, [prefix = '']) => {
  const answer = await cli.ask('directive-why', { id: await cli.directiveId(prefix) })
  return {
    json: answer,
    text: [{ text: answer.why.text, style: 'bold' }, ...whyBlocks(cli.t, answer.why)],
  }
}

/** Stdout gets only the steering text, exactly as the model gets it. Notes go to stderr. */
export const steering: Command = async (cli, _args, { workspace, json }) => {
  const { t } = cli
  const answer = await cli.ask('steering', { workspace })
  const { enabled, text, leftOut, provided } = answer.steering
  const none = workspace ? 'steering.noneThere' : 'steering.none'
  if (!json && provided.length > 0) note(t('steering.provided', { count: provided.length }))
  else if (!json && text === '') note(t(enabled ? none : 'steering.off'))
  for (const directive of leftOut) cli.warn(t('steering.leftOut', { ...directive }))
  return { json: answer, text: () => (text === '' ? [] : [plain(text)]) }
}
