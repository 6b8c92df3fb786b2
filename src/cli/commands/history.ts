import type { Command } from '../command.ts'
import { isoTime } from '../render/time.ts'
import { scopeNamer } from '../views/directives.ts'
import { historyBlock, undoBlocks } from '../views/history.ts'

export const history: Command = async (cli, [id], { limit = 20 }) => {
  const { t } = cli
  const answer = await cli.ask('directive-history', { id, limit })
  const { changes } = answer
  const nameOfScope = await scopeNamer(cli)
  const footer = changes.length === 0 ? t('changes.none') : changes.length === limit ? t('history.older') : ''
  return {
    json: answer,
    text: (screen) =>
      screen.blocks([
        ...changes.map((change) => historyBlock(t, change, nameOfScope)),
        { blocks: [{ text: footer }] },
      ]),
    csv: () => [
      [
        'change',
        'at',
        'by',
        'why',
        'undone',
        'directive',
        'textBefore',
        'text',
        'statusBefore',
        'status',
        'workspaceBefore',
        'workspace',
      ],
      ...changes.flatMap((change) => {
        const start = [change.id, isoTime(change.at), change.by, change.why, change.undone]
        const rows = change.edits.map(({ before, after }) => [
          after.id,
          before?.text,
          after.text,
          before?.status,
          after.status,
          before?.workspace,
          after.workspace,
        ])
        return (rows.length > 0 ? rows : [Array<string>(7).fill('')]).map((row) => [...start, ...row])
      }),
    ],
  }
}

export const undo: Command = async (cli, [id]) => {
  const { t } = cli
  const answer = await cli.ask('undo', { id })
  const nameOfScope = await scopeNamer(cli)
  const redo = answer.change ? t('undo.redo', { id: answer.change.id }) : ''
  return {
    json: answer,
    text: (screen) => screen.blocks([...undoBlocks(t, answer, nameOfScope), { text: redo, style: 'dim' }]),
  }
}
