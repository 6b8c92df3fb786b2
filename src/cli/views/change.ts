import type { Input, Output } from '../../core/operations/table.ts'
import { outcomeView } from '../../core/operations/views/outcome.ts'
import type { T } from '../i18n/words.ts'
import type { Block } from '../render/blocks.ts'
import { TONE_STYLES } from '../render/style.ts'
import { standingCell } from './directives.ts'

export function changeBlocks(t: T, input: Input<'directives'>, result: Output<'directives'>): Block[] {
  const { directive } = result
  const { done, notes } = outcomeView(t, input, result)
  const about = directive
    ? ` ${directive.id} (${standingCell(t, directive).text} · ${directive.workspace ?? t('scope.global')})`
    : ''
  return [
    { text: done.text + about, style: TONE_STYLES[done.tone] },
    { lead: '  ', text: directive?.text },
    ...notes.map((text) => ({ text })),
  ]
}
