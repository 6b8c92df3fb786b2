// A judged check on past turns. Each one costs a call, so only the latest few are read.
import { Failure } from '../../base/failure.ts'
import type { Route } from '../../base/route.ts'
import { estimateTokens } from '../../base/text/tokens.ts'
import { zeroTokens } from '../../base/totals.ts'
import type { Backtest, PastMatch } from '../../checks/backtest.ts'
import { describeAction, maskedTo } from '../../checks/judged.ts'
import type { Tacit } from '../../context/tacit.ts'
import { applyingTo } from '../../directives/scopes.ts'
import { callModel, passGate } from '../../model/call.ts'
import { withoutForgotten } from '../../records/forgotten.ts'
import { journalRow } from '../../records/journal/turns.ts'
import type { Directive } from '../../records/profile/schema.ts'
import { isExcluded, settingsOf } from '../../records/settings/settings.ts'
import { directiveSource, turnSource } from '../../records/sources.ts'
import type { Source } from '../../records/sources.ts'
import { detectedCorrection, isOwn } from '../../timeline/digest.ts'
import { nextModel } from '../../usage/estimate.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { ASSUMED_RATES } from '../../usage/price-cards.ts'
import { costOf } from '../../usage/pricing.ts'
import { JUDGE, judgeInput, verified } from './prompt.ts'
import type { JudgeInput } from './prompt.ts'

interface PastTurn extends Pick<PastMatch, 'sessionId' | 'turn' | 'time' | 'corrected'> {
  input: JudgeInput
  source: Source
  route: Route
}

/** The latest turns in the directive's scope, newest first. It makes no call. */
export async function pastTurns(tacit: Tacit, directive: Directive, atMost: number): Promise<PastTurn[]> {
  passGate(tacit, { sources: [directiveSource(directive)], automatic: true })
  const settings = settingsOf(tacit)
  const directives = [{ id: directive.id, text: directive.text }]
  const found: PastTurn[] = []
  for (const log of await tacit.conversations.list()) {
    if (found.length >= atMost || tacit.signal.aborted) break
    // Twice the limit, so that a request that is over it is seen to be.
    const read = await tacit.conversations.readListed(log, {
      ...settings,
      maxPromptChars: 2 * settings.maxPromptChars,
    })
    if (read.outcome !== 'read') continue
    const { conversation, turns } = read.timeline
    if (isExcluded(settings, conversation.cwd) || applyingTo([directive], conversation.cwd).length === 0)
      continue
    const logged = await tacit.conversations.readActions(log)
    for (const each of withoutForgotten(tacit, conversation, turns).toReversed()) {
      const { turn, startedAt, endedAt, provider, model } = each
      // A log's digest has only the first message of a turn, and a later one may ask for what looks like a breach.
      if (!isOwn(conversation, each) || each.messages > 1 || each.endReason !== 'completed' || !provider)
        continue
      const actions = logged
        .filter(({ time }) => time >= startedAt && time <= endedAt)
        .filter(
          ({ action, outcome }) => outcome === 'ran' || (outcome === 'failed' && action.kind === 'shell'),
        )
        .flatMap(({ action, overwrote }) =>
          describeAction(action, () => (overwrote ? undefined : ''), settings.maxToolCallChars),
        )
        .map((text) => ({ text }))
      const request = maskedTo(each.prompt, settings.maxPromptChars)
      const input = judgeInput(
        { directives, request, actions, answer: each.finalText },
        settings.maxToolCallsPerTurn,
      )
      const verdict = journalRow(tacit, conversation.id, turn)?.corrected ?? null
      const corrected =
        verdict === null ? detectedCorrection(each, turns[turns.indexOf(each) + 1]) : verdict === 1
      const place = { sessionId: conversation.id, turn, time: endedAt, corrected }
      if (input)
        found.push({ ...place, input, source: turnSource(conversation, each), route: { provider, model } })
    }
  }
  return found.slice(0, atMost)
}

/** With the longest answers, and nothing cached. */
export function usdFor(tacit: Tacit, turns: readonly PastTurn[]): number {
  const sent = turns.map(({ input }) => JUDGE.system + JSON.stringify(input)).join('')
  const tokens = { inputTokens: estimateTokens(sent), outputTokens: turns.length * JUDGE.maxTokens }
  return costOf({ ...zeroTokens(), ...tokens }, nextModel(tacit).rates ?? ASSUMED_RATES)
}

export async function judgePast(
  tacit: Tacit,
  run: OpenRun,
  directive: Directive,
  atMost: number,
): Promise<Backtest> {
  const turns = await pastTurns(tacit, directive, atMost)
  const read: PastTurn[] = []
  const matches: PastMatch[] = []
  for (const [index, past] of turns.entries()) {
    const { input, source, route, ...place } = past
    const origin = { sources: [source, directiveSource(directive)], automatic: false }
    try {
      const { answer } = await callModel(tacit, JUDGE, {
        run,
        input,
        origin,
        route,
        sessionId: place.sessionId,
      })
      const [breach] = verified(answer.breaches, input)
      if (breach) matches.push({ ...place, kind: 'text', what: breach.quote, turnedBack: false })
      read.push(past)
    } catch (error) {
      // What has been paid for is still shown.
      if (!(error instanceof Failure) || (read.length === 0 && error.code !== 'empty-response')) throw error
      run.stoppedEarly = true
      if (error.code !== 'empty-response') break
    }
    tacit.onProgress({ done: index + 1, total: turns.length })
  }
  return {
    conversations: new Set(read.map(({ sessionId }) => sessionId)).size,
    turns: read.length,
    broken: matches.length,
    corrected: matches.filter(({ corrected }) => corrected).length,
    before: 0,
    since: 0,
    matches,
    omitted: 0,
    unreadable: 0,
    unjudged: turns.length - read.length,
  }
}
