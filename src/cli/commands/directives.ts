import type { Input } from '../../core/operations/table.ts'
import { sentences } from '../../core/operations/views/parts.ts'
import type { Validity } from '../../core/records/profile/schema.ts'
import { csvOf } from '../cli.ts'
import type { Cli, Command, Result } from '../cli.ts'
import { misuse } from '../errors.ts'
import { confirm, fileText, isInteractive } from '../input.ts'
import type { Options } from '../options.ts'
import { isoTime } from '../render/format.ts'
import {
  changeBlocks,
  directivesGrid,
  historyBlock,
  scopeNamer,
  undoBlocks,
  undoHint,
  warningsFor,
} from '../views/directives.ts'
import type { Rewording } from '../views/directives.ts'
import { addLines } from './transfer.ts'

const LONG_LIST = 20

export const list: Command = async (cli, _args, { workspace, scope, global, search }) => {
  const { t } = cli
  const answer = await cli.ask('directive-list', { workspace, scope: global ? '' : scope, search })
  const { directives, leftOut } = answer
  const isNarrowed = Boolean(scope ?? global ?? search)
  const grid = await directivesGrid(cli, answer)
  return {
    json: answer,
    text: (screen) =>
      directives.length === 0
        ? screen.text(t(isNarrowed ? 'directives.noMatch' : 'directives.none'))
        : [
            ...screen.table(grid),
            ...(leftOut.length > 0 ? screen.text(t('directives.leftOut'), 'yellow') : []),
            ...(directives.length > LONG_LIST && !isNarrowed
              ? screen.text(t('directives.narrow', { count: directives.length }), 'dim')
              : []),
          ],
    csv: () =>
      csvOf(
        [
          'id',
          'text',
          'status',
          'enabled',
          'source',
          'workspace',
          'notWorking',
          'leftOut',
          'version',
          'createdAt',
          'until',
          'branch',
        ],
        directives.map((each) => ({
          ...each,
          notWorking: each.notWorking ?? false,
          leftOut: leftOut.includes(each.id),
          createdAt: isoTime(each.createdAt),
        })),
      ),
  }
}

async function change(cli: Cli, input: Input<'directives'>, hint = ''): Promise<Result> {
  const answer = await cli.ask('directives', input)
  return {
    json: answer,
    text: [
      ...changeBlocks(cli.t, input, answer),
      { text: hint, style: 'dim' },
      undoHint(cli.t, answer.change),
    ],
  }
}

/** Warns first. Only a terminal is asked whether to go on: a script goes on, because the change can be undone. */
async function warnAndChange(cli: Cli, input: Rewording, options: Options): Promise<Result> {
  const warnings = await warningsFor(cli, input)
  for (const warning of warnings) cli.warn(warning)
  if (warnings.length > 0 && isInteractive()) await confirm(cli.t, options, cli.t('confirm.spend'))
  return change(cli, input)
}

const validityOf = ({ until, branch }: Options): Validity => ({
  until: until === 'none' ? '' : until,
  branch: branch === 'none' ? '' : branch,
})

export const add: Command = (cli, words, options) => {
  const { workspace, until, branch } = options
  if (words.join() !== '-') {
    const hint = cli.t(workspace ? 'add.onlyHere' : 'add.everywhere')
    return change(cli, { action: 'add', text: words.join(' '), workspace, ...validityOf(options) }, hint)
  }
  if (until ?? branch) throw misuse(cli.t('misuse.oneLimited'), until ? 'until' : 'branch')
  return addLines(cli, workspace)
}

export const edit: Command = async (cli, [prefix = '', ...words], options) => {
  if (words.length === 0 && !(options.until ?? options.branch))
    throw misuse(cli.t('misuse.nothingToEdit'), 'text')
  const id = await cli.directiveId(prefix)
  const text =
    words.join() === '-' ? await fileText(cli.t, '-') : words.length > 0 ? words.join(' ') : undefined
  return warnAndChange(cli, { action: 'edit', id, text, ...validityOf(options) }, options)
}

export const enable: Command = async (cli, [prefix = '']) =>
  change(cli, { action: 'toggle', id: await cli.directiveId(prefix), enabled: true })

export const disable: Command = async (cli, [prefix = '']) =>
  change(cli, { action: 'toggle', id: await cli.directiveId(prefix), enabled: false })

export const rescope: Command = async (cli, [prefix = '', dir], options) => {
  const { workspace, global } = options
  if ([dir, workspace, global].filter(Boolean).length !== 1) throw misuse(cli.t('misuse.scope'), 'workspace')
  return warnAndChange(
    cli,
    {
      action: 'rescope',
      id: await cli.directiveId(prefix),
      workspace: dir || workspace || '',
    },
    options,
  )
}

export const remove: Command = async (cli, [prefix = ''], options) => {
  const { id, text } = (await cli.ask('directive-find', { prefix })).directive
  await confirm(cli.t, options, cli.t('confirm.directive', { text }))
  return change(cli, { action: 'remove', id })
}

export const startTrial: Command = async (cli, [prefix = '']) =>
  change(cli, { action: 'start-trial', id: await cli.directiveId(prefix) })

export const test: Command = async (cli, [prefix = ''], options) => {
  const { id, text } = (await cli.ask('directive-find', { prefix })).directive
  if (options.stop) return change(cli, { action: 'stop-test', id })
  const input = { action: 'start-test', id, workspace: process.cwd() } as const
  // A test that would be refused needs no question.
  await cli.ask('directives', { ...input, dryRun: true })
  const { t } = cli
  await confirm(t, options, sentences(t, text, t('test.about'), t('action.start-test.question')))
  return change(cli, input)
}

export const history: Command = async (cli, [id], { limit = 20 }) => {
  const { t } = cli
  const answer = await cli.ask('directive-history', { id, limit })
  const { changes } = answer
  const nameOfScope = await scopeNamer(cli)
  const footer = changes.length === 0 ? t('changes.none') : changes.length === limit ? t('history.older') : ''
  return {
    json: answer,
    text: [...changes.map((change) => historyBlock(t, change, nameOfScope)), { blocks: [{ text: footer }] }],
    csv: () =>
      csvOf(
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
        changes.flatMap((change) =>
          (change.edits.length > 0 ? change.edits : [undefined]).map((edit) => ({
            ...change,
            change: change.id,
            at: isoTime(change.at),
            directive: edit?.id,
            textBefore: edit?.before?.text,
            text: edit?.after.text,
            statusBefore: edit?.before?.status,
            status: edit?.after.status,
            workspaceBefore: edit?.before?.workspace,
            workspace: edit?.after.workspace,
          })),
        ),
      ),
  }
}

export const undo: Command = async (cli, [id]) => {
  const { t } = cli
  const answer = await cli.ask('undo', { id })
  const nameOfScope = await scopeNamer(cli)
  const redo = answer.change ? t('undo.redo', { id: answer.change.id }) : ''
  return {
    json: answer,
    text: [...undoBlocks(t, answer, nameOfScope), { text: redo, style: 'dim' }],
  }
}
