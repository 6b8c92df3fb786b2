import { HARNESS } from '../agents/names.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import type { Message, Place } from './messages.ts'
import type { Source } from './sources.ts'

/** One time that the user said a rule. It belongs to a directive, to an item of the inbox, or to both once that is kept. */
export interface Telling extends Place, Pick<Message, 'repliesTo' | 'correction'> {
  id: number
  directive: string | null
  item: string | null
  /** The user's own words, masked. */
  quote: string
  /** The rule as the model worded it that time. */
  text: string
  /** The agent that they said it to. */
  agent: string
  /** The listening run that heard it. */
  runId: string
}

/** A telling as it is shown. */
export type Told = Pick<Telling, 'quote' | 'sessionId' | 'turn' | 'cwd' | 'saidAt' | 'agent'> & {
  correction: boolean
}

export function toldOf(telling: Pick<Telling, keyof Told>): Told {
  const { quote, sessionId, turn, cwd, saidAt, agent, correction } = telling
  return { quote, sessionId, turn, cwd, saidAt, agent, correction: correction === 1 }
}

export const sourceOf = ({
  sessionId,
  turn,
  cwd,
  saidAt,
  agent = HARNESS,
  lastAt,
  alsoIn,
}: Place & Pick<Source, 'agent' | 'lastAt' | 'alsoIn'>): Source => ({
  sessionId,
  turn,
  cwd,
  at: saidAt,
  ...(lastAt && { lastAt }),
  ...(alsoIn && { alsoIn }),
  ...(agent !== HARNESS && { agent }),
})

export function addTelling(tx: Transaction, telling: Omit<Telling, 'id'>): void {
  tx.save('tellings', { ...telling, id: null })
}

/** Newest first. */
export function tellingsOf({ store }: Tacit, owner: 'directive' | 'item', id: string): Telling[] {
  return store.all(`SELECT * FROM tellings WHERE ${owner} = ? ORDER BY saidAt DESC, id DESC`, id)
}

/** Newest first. */
export function allTellings({ store }: Tacit): Telling[] {
  return store.all('SELECT * FROM tellings ORDER BY saidAt DESC, id DESC')
}

export function tellingsIn({ store }: Tacit, sessionId: string): Telling[] {
  return store.all('SELECT * FROM tellings WHERE sessionId = ?', sessionId)
}

/** The tellings of an inbox item become a directive's too. */
export function attachTellings(tx: Transaction, item: string, directive: string): void {
  tx.run('UPDATE tellings SET directive = ? WHERE item = ?', directive, item)
}

/** For two directives that become one. The first keeps its tellings, in case the change is undone. */
export function copyTellings(tx: Transaction, from: string, to: string): void {
  tx.run(
    `INSERT INTO tellings SELECT NULL, ?2, NULL, sessionId, turn, cwd, saidAt, repliesTo, correction, quote, text, agent, runId
     FROM tellings t WHERE directive = ?1 AND NOT EXISTS
       (SELECT 1 FROM tellings WHERE directive = ?2 AND sessionId = t.sessionId AND saidAt = t.saidAt)`,
    from,
    to,
  )
}

export function deleteTelling(tx: Transaction, id: number): void {
  tx.run('DELETE FROM tellings WHERE id = ?', id)
}
