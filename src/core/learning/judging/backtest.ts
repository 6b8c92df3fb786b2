// A judged check on past turns. Each one costs a call, so only the latest few are read.
import { Failure } from '../../base/failure.ts'
import { estimateTokens } from '../../base/text/tokens.ts'
import { zeroTokens } from '../../base/totals.ts'
import { pastConversations, placeOf, summarise } from '../../checks/backtest.ts'
import type { Backtest, PastMatch, PastTurn } from '../../checks/backtest.ts'
import { describeAction, maskedTo } from '../../checks/judged.ts'
import type { Tacit } from '../../context/tacit.ts'
import { applyingTo } from '../../directives/scopes.ts'
import { callModel, passGate } from '../../model/call.ts'
import type { Directive } from '../../records/profile/schema.ts'
import { settingsOf } from '../../records/settings/settings.ts'
import { directiveSource, turnSource } from '../../records/sources.ts'
import type { Source } from '../../records/sources.ts'
import type { Conversation } from '../../timeline/digest.ts'
import { nextModel } from '../../usage/estimate.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { ASSUMED_RATES } from '../../usage/price-cards.ts'
import { costOf } from '../../usage/pricing.ts'
import { JUDGE, judgeInput, verified } from './prompt.ts'
import type { JudgeInput } from './prompt.ts'

type Sendable = PastTurn & { input: JudgeInput; source: Source }

/** The latest turns in the directive's scope, newest first. It makes no call. */
async function pastTurns(tacit: Tacit, directive: Directive, atMost: number): Promise<Sendable[]> {
  passGate(tacit, { sources: [directiveSource(directive)], automatic: true })
  const settings = settingsOf(tacit)
  const { maxPromptChars, maxToolCallChars, maxToolCallsPerTurn } = settings
  // Twice the limit, so that a request that is over it is seen to be.
  const limits = { ...settings, maxPromptChars: 2 * maxPromptChars }
  const directives = [{ id: directive.id, text: directive.text }]
  const found: Sendable[] = []
  const isInScope = ({ cwd }: Conversation): boolean => applyingTo([directive], cwd).length > 0
  for await (const past of pastConversations(tacit, limits, isInScope)) {
    if (!past) continue
    for (const turn of past.turns.toReversed()) {
      // A log's digest has only the first message of a turn, and a later one may ask for what looks like a breach.
      if (turn.messages !== 1 || turn.endReason !== 'completed' || !turn.provider) continue
      const actions = past.actions
        .filter(({ time }) => time >= turn.startedAt && time <= turn.endedAt)
        .filter(
          ({ action, outcome }) => outcome === 'ran' || (outcome === 'failed' && action.kind === 'shell'),
        )
        .flatMap(({ action, overwrote }) =>
          describeAction(action, () => (overwrote ? undefined : ''), maxToolCallChars),
        )
        .map((text) => ({ text }))
      const request = maskedTo(turn.prompt, maxPromptChars)
      const input = judgeInput({ directives, request, actions, answer: turn.finalText }, maxToolCallsPerTurn)
      if (input) found.push({ ...turn, input, source: turnSource(past.conversation, turn) })
    }
    if (found.length >= atMost) break
  }
  return found.slice(0, atMost)
}

const MAX_PAST_TURNS = 20

/** What a backtest would send, and its cost with the longest answers and nothing cached. */
export async function planFor(tacit: Tacit, directive: Directive): Promise<{ turns: number; usd: number }> {
  const turns = await pastTurns(tacit, directive, MAX_PAST_TURNS)
  const sent = turns.map(({ input }) => JUDGE.system + JSON.stringify(input)).join('')
  const tokens = { inputTokens: estimateTokens(sent), outputTokens: turns.length * JUDGE.maxTokens }
  const usd = costOf({ ...zeroTokens(), ...tokens }, nextModel(tacit).rates ?? ASSUMED_RATES)
  return { turns: turns.length, usd }
}

export async function judgePast(
  tacit: Tacit,
  run: OpenRun,
  directive: Directive,
  agreed: number,
): Promise<Backtest> {
  const turns = await pastTurns(tacit, directive, Math.min(agreed, MAX_PAST_TURNS))
  const [read, matches]: [PastTurn[], PastMatch[]] = [[], []]
  for (const [index, past] of turns.entries()) {
    const { input, source, provider, model, sessionId } = past
    const origin = { sources: [source, directiveSource(directive)], automatic: false }
    const call = { run, input, origin, route: { provider, model }, sessionId }
    try {
      const [breach] = verified((await callModel(tacit, JUDGE, call)).answer.breaches, input)
      if (breach) matches.push({ ...placeOf(tacit, past), kind: 'text', what: breach.quote })
      read.push(past)
    } catch (error) {
      // What has been paid for is still shown.
      if (!(error instanceof Failure) || (read.length === 0 && error.code !== 'empty-response')) throw error
      run.stoppedEarly = true
      if (error.code !== 'empty-response') break
    }
    tacit.onProgress({ done: index + 1, total: turns.length })
  }
  return { ...summarise(read, matches), unjudged: turns.length - read.length }
}
