import type { Tacit } from '../context/tacit.ts'
import { reviewDirectives } from '../directives/settle.ts'
import { syncBlocks } from '../directives/sharing/share.ts'
import { watchSettings } from '../records/settings/watch.ts'
import type { Hooks } from '../store/store.ts'

/** What must follow a write, so that no caller has to remember it. */
export function writeHooks(tacit: Tacit, wake?: (urgent: boolean) => void): Hooks {
  return {
    // Trials, tests and recurrence are counted from the journal, so they follow it in the same transaction.
    beforeCommit(tx, changed) {
      if (changed.has('journal') || changed.has('uncorrected-turn'))
        reviewDirectives(tacit, tx, changed.has('journal'))
      // Under the lock, so that what Tacit remembers of a block commits with the change.
      if (changed.has('directives')) tx.afterFiles(() => tacit.store.attempt(() => syncBlocks(tacit, tx)))
    },
    afterCommit(changed) {
      if (changed.has('settings')) watchSettings(tacit, tacit.now())
      if (changed.has('queue') || changed.has('settings') || changed.has('urgent'))
        wake?.(changed.has('urgent'))
    },
  }
}
