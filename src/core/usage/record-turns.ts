import type { Tacit } from '../context/tacit.ts'
import { writeFact } from '../records/facts.ts'
import { forgottenTest } from '../records/forgotten.ts'
import { insertTurn, journalRow } from '../records/journal/turns.ts'
import { noteProviders } from '../records/providers.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { turnSource } from '../records/sources.ts'
import type { Transaction } from '../store/store.ts'
import { canonicalPath } from '../store/workspaces.ts'
import { detectedCorrection, isOwn } from '../timeline/digest.ts'
import type { Conversation, Timeline, TurnSummary } from '../timeline/digest.ts'
import { noteRoute } from './estimate.ts'
import { costOf, quoteFor } from './pricing.ts'

/** Enters consecutive turns in the journal, each priced as of its start. */
export function recordTurns(
  tacit: Tacit,
  tx: Transaction,
  conversation: Conversation,
  turns: readonly TurnSummary[],
): void {
  const { prices } = settingsOf(tacit)
  const place = { id: conversation.id, cwd: conversation.cwd && canonicalPath(conversation.cwd) }
  const forgotten = forgottenTest(tacit)
  noteProviders(tacit, tx, conversation.cwd, turns)
  for (const [index, turn] of turns.entries()) {
    if (!turn.finished || !isOwn(conversation, turn) || forgotten(turnSource(conversation, turn))) continue
    const quote = quoteFor(prices, tacit.prices, turn, turn.startedAt)
    const usd = quote && costOf(turn.usage, quote.rates)
    if (index === turns.length - 1) noteRoute(tacit, tx, turn, turn.startedAt, quote)
    insertTurn(tx, place, turn, usd, detectedCorrection(turn, turns[index + 1]))
  }
}

/**
 * Gives a turn that Tacit did not watch its row, together with the rest of its conversation. With rows
 * only for the turns that were marked or analysed, every correction rate would be too high.
 */
export function ensureJournalled(
  tacit: Tacit,
  tx: Transaction,
  { conversation, turns }: Timeline,
  turn: TurnSummary,
): void {
  if (journalRow(tacit, conversation.id, turn.turn)) return noteProviders(tacit, tx, conversation.cwd, turns)
  recordTurns(tacit, tx, conversation, turns)
  // Other conversations of that time may be missing too.
  writeFact(tx, 'recentLogsRead', '')
}
