import type { Command } from '../command.ts'
import { VERSION } from '../package.ts'
import { nextStep, readStatus, statusFields } from '../views/status.ts'

export const status: Command = async (cli) => {
  const { t } = cli
  const answer = await readStatus(cli)
  return {
    json: answer,
    text: (screen) => [
      ...screen.text(`Tacit ${VERSION}`, 'bold'),
      '',
      ...screen.fields(statusFields(t, answer)),
      '',
      // A command to copy stays on one line, however long.
      ...nextStep(t, answer)
        .split('\n')
        .flatMap((line, index) =>
          index === 0 ? screen.item(`${t('next')} `, line, undefined, 'cyan') : [`  ${line}`],
        ),
    ],
  }
}
