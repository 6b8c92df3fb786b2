import type { Input, Output } from '../../core/operations/table.ts'
import { describeTags, standingOf } from '../../core/operations/views/directive.ts'
import { outcomeView } from '../../core/operations/views/outcome.ts'
import type { Toned } from '../../core/operations/views/parts.ts'
import type { Directive } from '../../core/records/profile/schema.ts'
import type { Cli } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import type { Block } from '../render/blocks.ts'
import { TONE_STYLES } from '../render/style.ts'
import { standingCell } from './directives.ts'

/** What was done to a directive, and how it stands now. */
export function directiveBlocks(t: T, done: Toned, directive: Directive | null): Block[] {
  const about = directive
    ? ` ${directive.id} (${standingCell(standingOf(t, directive)).text} · ${describeTags(t, directive, (scope) => scope || t('scope.global'))})`
    : ''
  return [
    { text: done.text + about, style: TONE_STYLES[done.tone] },
    { lead: '  ', text: directive?.text },
  ]
}

export function changeBlocks(t: T, input: Input<'directives'>, result: Output<'directives'>): Block[] {
  const { done, notes } = outcomeView(t, input, result)
  return [...directiveBlocks(t, done, result.directive), ...notes.map((text) => ({ text }))]
}

export const undoHint = (t: T, change: string | null): Block => ({
  text: change ? t('undo.hint', { id: change }) : '',
  style: 'dim',
})

export type Rewording = Extract<Input<'directives'>, { action: 'edit' | 'rescope' }>

/** What an edit or a move would cost the directive, such as its test. Throws if the change would be refused. */
export async function warningsFor(cli: Cli, input: Rewording): Promise<string[]> {
  const { warnings } = await cli.ask('directives', { ...input, dryRun: true })
  return warnings.map((warning) => cli.t(`warning.${warning}`))
}
