import { joined, sentences } from '../../core/operations/views/parts.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { changeView } from '../../core/operations/views/teaching.ts'
import type { Validity } from '../../core/records/profile/schema.ts'
import { csvOf } from '../cli.ts'
import type { Command } from '../cli.ts'
import { misuse } from '../errors.ts'
import { fileText } from '../input.ts'
import type { Options } from '../options.ts'
import { section } from '../render/layout.ts'
import { green, yellow } from '../render/style.ts'
import { bullets, change, directivesGrid, historyBlock, scopeNamer, warnOf } from '../views/directives.ts'
import { addLines } from './transfer.ts'

const LONG_LIST = 20

export const list: Command = async (cli, _args, { workspace, scope, global, search }) => {
  const { t } = cli
  const answer = await cli.ask('directive-list', { workspace, scope: global ? '' : scope, search })
  const { directives, leftOut } = answer
  const isNarrowed = Boolean(scope ?? global ?? search)
  const grid = await directivesGrid(cli, answer, t(isNarrowed ? 'directives.noMatch' : 'directives.none'))
  const standing = ['status', 'enabled', 'source', 'workspace', 'notWorking', 'leftOut'] as const
  const noRoom = t('named', { name: t('directive.leftOut'), text: t('directive.noRoom') })
  return {
    json: answer,
    text: [grid, directives.length > 0 && leftOut.length > 0 && yellow(noRoom)],
    hint:
      directives.length > LONG_LIST && !isNarrowed && t('directives.narrow', { count: directives.length }),
    csv: csvOf(
      ['id', 'text', ...standing, 'version', 'createdAt', 'until', 'branch'],
      directives.map((each) => ({ notWorking: false, ...each, leftOut: leftOut.includes(each.id) })),
    ),
  }
}

const validityOf = ({ until, branch }: Options): Validity => ({
  until: until === 'none' ? '' : until,
  branch: branch === 'none' ? '' : branch,
})

export const add: Command = async (cli, words, options) => {
  const { workspace, until, branch } = options
  if (words.join() === '-') {
    if (until ?? branch) throw misuse(cli.t('misuse.oneLimited'), until ? 'until' : 'branch')
    return addLines(cli, workspace)
  }
  const added = await change(cli, { action: 'add', text: words.join(' '), workspace, ...validityOf(options) })
  return { ...added, hint: `${cli.t(workspace ? 'add.onlyHere' : 'add.everywhere')}\n${added.hint}`.trim() }
}

export const edit: Command = async (cli, [prefix = '', ...words], options) => {
  if (words.length === 0 && !(options.until ?? options.branch))
    throw misuse(cli.t('misuse.nothingToEdit'), 'text')
  const id = await cli.directiveId(prefix)
  const text =
    words.join() === '-' ? await fileText(cli.t, '-') : words.length > 0 ? words.join(' ') : undefined
  const input = { action: 'edit', id, text, ...validityOf(options) } as const
  await warnOf(cli, input)
  return change(cli, input)
}

const acting =
  (input: { action: 'toggle'; enabled: boolean } | { action: 'start-trial' }): Command =>
  async (cli, [prefix = '']) =>
    change(cli, { ...input, id: await cli.directiveId(prefix) })

export const enable = acting({ action: 'toggle', enabled: true })
export const disable = acting({ action: 'toggle', enabled: false })
export const startTrial = acting({ action: 'start-trial' })

export const rescope: Command = async (cli, [prefix = '', dir], { workspace, global }) => {
  if ([dir, workspace, global].filter(Boolean).length !== 1) throw misuse(cli.t('misuse.scope'), 'workspace')
  const input = {
    action: 'rescope',
    id: await cli.directiveId(prefix),
    workspace: dir || workspace || '',
  } as const
  await warnOf(cli, input)
  return change(cli, input)
}

export const remove: Command = async (cli, [prefix = '']) => {
  const { id, text } = (await cli.ask('directive-find', { prefix })).directive
  await cli.confirm(cli.t('confirm.directive', { text }))
  return change(cli, { action: 'remove', id })
}

export const test: Command = async (cli, [prefix = ''], { stop }) => {
  const { t } = cli
  const { id, text } = (await cli.ask('directive-find', { prefix })).directive
  if (stop) return change(cli, { action: 'stop-test', id })
  const input = { action: 'start-test', id, workspace: process.cwd() } as const
  // A test that would be refused needs no question.
  await cli.ask('directives', { ...input, dryRun: true })
  await cli.confirm(sentences(t, text, t('test.about'), t('action.start-test.question')))
  return change(cli, input)
}

export const history: Command = async (cli, [id], { limit = 20 }) => {
  const { t } = cli
  const answer = await cli.ask('directive-history', { id, limit })
  const { changes } = answer
  const nameOfScope = await scopeNamer(cli)
  const footer = changes.length === 0 ? t('changes.none') : changes.length === limit && t('history.older')
  const edited = ['textBefore', 'text', 'statusBefore', 'status', 'workspaceBefore', 'workspace'] as const
  const rows = changes.flatMap((each) =>
    (each.edits.length > 0 ? each.edits : [undefined]).map((edit) => ({
      ...edit?.after,
      ...each,
      change: each.id,
      directive: edit?.id,
      textBefore: edit?.before?.text,
      statusBefore: edit?.before?.status,
      workspaceBefore: edit?.before?.workspace,
    })),
  )
  return {
    json: answer,
    text: [...changes.map((each) => historyBlock(t, each, nameOfScope)), section(footer)],
    csv: csvOf(['change', 'at', 'by', 'why', 'undone', 'directive', ...edited], rows),
  }
}

/** Says which change was undone, and what that did to each directive. */
export const undo: Command = async (cli, [id]) => {
  const { t } = cli
  const answer = await cli.ask('undo', { id })
  const nameOfScope = await scopeNamer(cli)
  const was = answer.undone && changeView(t, { ...answer.undone, undone: false }, nameOfScope)
  const now = answer.change && changeView(t, answer.change, nameOfScope)
  return {
    json: answer,
    text: [
      green(joined(t('history.why.undone', { id: answer.undone?.id ?? '' }), was?.title)),
      ...bullets(now?.lines.length ? now.lines : (was?.lines ?? [])),
      ...sideEffects(t, answer).map(yellow),
    ],
    hint: answer.change ? t('undo.redo', { id: answer.change.id }) : '',
  }
}
