import { shortSessionId } from '../../core/base/ids.ts'
import type { ShownChange } from '../../core/operations/history.ts'
import type { Input, Success } from '../../core/operations/table.ts'
import { describeTags, directiveView, scopeNames, standingOf } from '../../core/operations/views/directive.ts'
import type { ScopeName, Standing } from '../../core/operations/views/directive.ts'
import { outcomeView } from '../../core/operations/views/outcome.ts'
import { joined } from '../../core/operations/views/parts.ts'
import type { Toned } from '../../core/operations/views/parts.ts'
import { whyView } from '../../core/operations/views/receipt.ts'
import type { Why } from '../../core/operations/views/receipt.ts'
import { changeView } from '../../core/operations/views/teaching.ts'
import type { Directive } from '../../core/records/profile/schema.ts'
import type { Cli, Result } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { formatTime } from '../render/format.ts'
import { gridOf, indented, section } from '../render/layout.ts'
import type { Block, Grid } from '../render/layout.ts'
import { dim, styled } from '../render/style.ts'

/** The status and the flags as one text, in the tone of the first flag if there is one. */
const inOneText = ({ status, flags }: Standing): Toned => ({
  text: [status, ...flags].map(({ text }) => text).join(', '),
  tone: (flags[0] ?? status).tone,
})

export const scopeNamer = async (cli: Cli): Promise<ScopeName> =>
  scopeNames(cli.t, await cli.ask('state', {}))

export const fullPaths = (t: T): ScopeName => scopeNames(t, { workspaces: [] })

export async function directivesGrid(
  cli: Cli,
  list: Success<'directive-list'>,
  empty?: string,
): Promise<Grid> {
  const { t } = cli
  const state = await cli.ask('state', {})
  const views = list.directives.map((directive) => directiveView(t, directive, list, state))
  const grid = gridOf(views, [
    { title: 'ID', cell: ({ id }) => id },
    { title: t('column.status'), min: 9, cell: (view) => styled(inOneText(view)) },
    { title: t('column.scope'), min: 10, cell: ({ tags }) => joined(...tags.map(({ text }) => text)) },
    { title: t('column.source'), shed: 2, cell: ({ source }) => source },
    { title: t('column.directive'), min: 40, cell: ({ text, check }) => joined(text, check?.text) },
  ])
  return { ...grid, empty }
}

export function whyBlocks(t: T, why: Why): Block[] {
  const { quotes, note } = whyView(t, why, formatTime)
  return [
    ...quotes.map(({ sessionId, turn, about, facts }) =>
      section(dim(joined(about, t('turnOf', { session: shortSessionId(sessionId), turn }))), {
        fields: facts,
      }),
    ),
    section(note),
  ]
}

/** What was done to a directive, and how it stands now. */
export function directiveBlocks(t: T, done: Toned, directive: Directive | null): Block[] {
  if (!directive) return [styled(done)]
  const about = joined(inOneText(standingOf(t, directive)).text, describeTags(t, directive, fullPaths(t)))
  return [styled({ ...done, text: `${done.text} ${directive.id} (${about})` }), indented(directive.text)]
}

export const undoHint = (t: T, change: string | null | undefined): string =>
  change ? t('undo.hint', { id: change }) : ''

export async function change(cli: Cli, input: Input<'directives'>): Promise<Result> {
  const { t } = cli
  const answer = await cli.ask('directives', input)
  // `warnOf` has said that an edit suspends the directive's own check.
  const unchecked = answer.unchecked.filter(({ id }) => input.action !== 'edit' || id !== input.id)
  const { done, notes } = outcomeView(t, input, { ...answer, unchecked })
  const text = [...directiveBlocks(t, done, answer.directive), ...notes]
  return { json: answer, text, hint: undoHint(t, answer.change) }
}

/** Warns of what edits or moves would cost, such as a test. A script goes on, because they can be undone. */
export async function warnOf(cli: Cli, ...inputs: Input<'directives'>[]): Promise<void> {
  const warnings: Success<'directives'>['warnings'] = []
  for (const input of inputs)
    if (input.action === 'edit' || input.action === 'rescope')
      warnings.push(...(await cli.ask('directives', { ...input, dryRun: true })).warnings)
  for (const warning of new Set(warnings)) cli.warn(cli.t(`warning.${warning}`))
  if (warnings.length > 0) await cli.confirm(cli.t('confirm.spend'), 'optional')
}

export const bullets = (lines: string[]): Block[] => lines.map((text) => ({ lead: '  • ', text }))

export function historyBlock(t: T, shown: ShownChange, nameOfScope: ScopeName): Block {
  const { title, lines } = changeView(t, shown, nameOfScope)
  const [text, style] = [joined(formatTime(shown.at), title), shown.undone ? 'dim' : 'bold'] as const
  return section({ lead: `${shown.id}  `, leadStyle: 'cyan', text, style }, ...bullets(lines))
}
