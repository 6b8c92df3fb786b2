import type { Tacit } from '../context/tacit.ts'
import { syncBlocks } from '../directives/agents-md.ts'
import { reviewDirectives } from '../directives/settle.ts'
import { watchSettings } from '../records/settings/watch.ts'
import type { Hooks } from '../store/store.ts'

/** What must follow a write, so that no caller has to remember it. */
export function writeHooks(tacit: Tacit, wake?: (urgent: boolean) => void): Hooks {
  return {
    // Trials, tests and recurrence are counted from the journal, so they follow it in the same transaction.
    beforeCommit(tx, changed) {
      if (changed.has('journal') || changed.has('uncorrected-turn'))
        reviewDirectives(tacit, tx, changed.has('journal'))
    },
    afterCommit(changed) {
      if (changed.has('settings')) watchSettings(tacit, tacit.now())
      if (changed.has('directives')) tacit.store.attempt(() => syncBlocks(tacit))
      if (changed.has('queue') || changed.has('settings') || changed.has('urgent'))
        wake?.(changed.has('urgent'))
    },
  }
}
