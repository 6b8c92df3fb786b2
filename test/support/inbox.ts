import { addItem } from '../../src/core/records/inbox.ts'
import { addTelling } from '../../src/core/records/tellings.ts'

/** Puts `count` findings in the inbox, dealt out to the workspaces in turn. */
export const fillInbox = (tacit, workspaces, count) =>
  tacit.store.write((tx) => {
    for (let n = 0; n < count; n++) {
      const [cwd, text] = [workspaces[n % workspaces.length], `Mind rule ${n}.`]
      const { id: item } = addItem(tacit, tx, { reason: 'found', text, scope: cwd, replaces: [] })
      const place = { sessionId: 'past', turn: n + 1, cwd, saidAt: tacit.now(), repliesTo: 0 }
      const heard = { quote: `mind rule ${n}`, text, correction: 0, agent: 'dsh', runId: '' } as const
      addTelling(tx, { ...place, ...heard, item, directive: null })
    }
  })
