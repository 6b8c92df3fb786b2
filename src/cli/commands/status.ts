import type { Command } from '../command.ts'
import { VERSION } from '../package.ts'
import { namerOf } from '../views/directives.ts'
import { learnedBlocks } from '../views/learned.ts'
import { SHOWN_IN_STATUS, nextStep, readStatus, statusFields } from '../views/status.ts'

export const status: Command = async (cli) => {
  const { t } = cli
  const answer = await readStatus(cli)
  return {
    json: answer,
    text: (screen) => [
      ...screen.text(`Tacit ${VERSION}`, 'bold'),
      '',
      ...screen.blocks([
        { fields: statusFields(t, answer) },
        ...learnedBlocks(t, answer.learned, namerOf(t, answer.workspaces), SHOWN_IN_STATUS),
      ]),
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
