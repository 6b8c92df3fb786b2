import { oneLine } from '../../base/text/plain.ts'
import { isRiskyOrder, loosens } from '../../directives/policy.ts'
import type { Teaching } from '../../directives/teach.ts'
import { MAX_TAUGHT_CHARS, wordingOf } from '../../directives/wording.ts'
import type { Reason } from '../../records/inbox.ts'
import { findQuote } from '../../timeline/signals/typed-words.ts'
import type { Answered } from './prompt.ts'
import { refOf } from './request.ts'
import type { ListeningInput, Said } from './request.ts'

// Code checks the facts of an answer: the quote, the ids and the length. What fails goes to the inbox.

export interface Verified extends Teaching {
  /** The message that it is from. */
  ref: string
}

/** In the order of the messages, so that a later change of mind wins. */
export function verify(
  answers: readonly Answered[],
  input: ListeningInput,
  batch: readonly Said[],
  runId: string,
): Verified[] {
  const ids = new Set([...input.directives, ...input.noticed, ...(input.removed ?? [])].map(({ id }) => id))
  const refs = input.messages.map(({ ref }) => ref)
  const verified = answers.flatMap((answer): [number, Verified][] => {
    const named = refs.indexOf(answer.ref)
    const index =
      named >= 0
        ? named
        : Math.max(
            0,
            batch.findIndex((message) => findQuote(message.text, answer.quote)),
          )
    const message = batch[index]
    if (!message) return []
    const { lastToolCalls: _calls, toolCallsFrom: _from, text: words, ...place } = message
    const quote = findQuote(words, answer.quote)
    const sameAs = answer.sameAs || undefined
    const replaces = answer.replaces?.filter(Boolean) ?? []
    const text = wordingOf(answer.text) || (sameAs || replaces.length > 0 ? '' : oneLine(quote ?? ''))
    const refusals: [boolean | undefined, Reason][] = [
      [answer.loosens || loosens(text), 'loosens'],
      [quote === undefined, 'unverified-quote'],
      [
        named < 0 || [sameAs ?? [], replaces].flat().some((id) => !ids.has(id) && !refs.includes(id)),
        'unknown-id',
      ],
      [text.length > MAX_TAUGHT_CHARS, 'too-long'],
      [answer.risky || isRiskyOrder(text), 'held'],
    ]
    const teaching = {
      ref: refOf(index),
      text,
      lasting: answer.lasting && (text === '' || wordingOf(answer.text) !== ''),
      everywhere: answer.everywhere,
      sameAs,
      replaces,
      refusal: refusals.find(([applies]) => applies)?.[1],
      // Without a true quote, the inbox shows the whole message.
      telling: { ...place, quote: quote ?? words, text, runId },
    }
    return [[index, teaching]]
  })
  return verified.toSorted(([a], [b]) => a - b).map(([, teaching]) => teaching)
}
