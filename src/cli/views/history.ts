import type { ShownChange } from '../../core/operations/history.ts'
import type { Output } from '../../core/operations/table.ts'
import { joined } from '../../core/operations/views/parts.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { changeView } from '../../core/operations/views/teaching.ts'
import type { T } from '../i18n/words.ts'
import type { Block } from '../render/blocks.ts'
import { formatTime } from '../render/time.ts'
import type { ScopeName } from '../../core/operations/views/directive.ts'

const bullets = (lines: string[]): Block[] => lines.map((text) => ({ lead: '  • ', text }))

export function historyBlock(t: T, change: ShownChange, nameOfScope: ScopeName): Block {
  const { title, lines } = changeView(t, change, nameOfScope)
  return {
    blocks: [
      {
        lead: `${change.id}  `,
        leadStyle: 'cyan',
        text: joined(formatTime(change.at), title),
        style: change.undone ? 'dim' : 'bold',
      },
      ...bullets(lines),
    ],
  }
}

/** Which change was undone, and what that did to each directive. */
export function undoBlocks(t: T, result: Output<'undo'>, nameOfScope: ScopeName): Block[] {
  const { undone, change } = result
  const was = undone && changeView(t, { ...undone, undone: false }, nameOfScope)
  const now = change && changeView(t, change, nameOfScope)
  return [
    { text: joined(t('history.why.undone', { id: undone?.id ?? '' }), was?.title), style: 'green' },
    ...bullets(now?.lines.length ? now.lines : (was?.lines ?? [])),
    ...sideEffects(t, result).map((text) => ({ text, style: 'yellow' as const })),
  ]
}
