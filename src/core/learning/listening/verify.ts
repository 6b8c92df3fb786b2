import { resolve as resolvePath } from 'node:path'
import * as z from 'zod'
import { dayOf } from '../../base/calendar.ts'
import { orUndefined } from '../../base/failure.ts'
import { oneLine } from '../../base/text/plain.ts'
import { isRiskyOrder, loosens } from '../../directives/policy.ts'
import { covers, scopeFor } from '../../directives/scopes.ts'
import type { Teaching } from '../../directives/teaching/match.ts'
import { MAX_TAUGHT_CHARS, isSameText, wordingOf } from '../../directives/wording.ts'
import type { Reason } from '../../records/inbox.ts'
import { isFolder } from '../../store/files.ts'
import { workspaceOf } from '../../store/workspaces.ts'
import { findQuote, isLongEnough, mayHidePasted } from '../../timeline/signals/typed-words.ts'
import type { Answered } from './prompt.ts'
import { refOf } from './request.ts'
import type { Entry, ListeningInput, Said } from './request.ts'

// Code checks the facts of an answer: the quote, the ids, the length and the limits. What fails goes to the inbox.

export interface Verified extends Teaching {
  /** Stands for this teaching in the `sameAs` and `replaces` of later ones, until it is stored and has an id. */
  key: string
}

/** A teaching of the answer, with the message that it is from. */
interface Located extends Entry {
  answer: Answered
  message: Said
  index: number
  hasKnownRef: boolean
}

/** "m2", "M2" and "2" all mean the second message. Returns -1 for anything else. */
const indexOfRef = (ref: string): number => Number(/^m?(\d+)$/i.exec(ref)?.[1] ?? 0) - 1

/** In the order of the messages. A teaching with an unknown ref is filed under the message that has its quote. */
function locate(answers: readonly Answered[], batch: readonly Said[]): Located[] {
  return answers
    .flatMap((answer, position) => {
      const named = indexOfRef(answer.ref)
      const hasKnownRef = named in batch
      const isQuoted = ({ text }: Said): unknown => findQuote(text, answer.quote)
      const index = hasKnownRef ? named : Math.max(0, batch.findIndex(isQuoted))
      const message = batch[index]
      const text = wordingOf(answer.text ?? '')
      return message ? [{ id: `#${position}`, text, answer, message, index, hasKnownRef }] : []
    })
    .toSorted((a, b) => a.index - b.index)
}

/**
 * What a name in `sameAs` or `replaces` stands for: an entry of the request, or an earlier teaching of the
 * answer. The ref of a message that taught several things names none of them.
 */
function resolve(name: string, sent: readonly Entry[], earlier: readonly Located[]): Entry | undefined {
  const fromMessage = earlier.filter(({ index }) => refOf(index) === name)
  return (
    sent.find(({ id }) => id === name) ??
    earlier.findLast(({ text }) => text !== '' && isSameText(text, name)) ??
    (fromMessage.length === 1 ? fromMessage[0] : undefined)
  )
}

/** The scope of a folder in the workspace of `cwd`, named from there or from the workspace's root. */
function folderAt(cwd: string, name: string): string | undefined {
  if (!cwd) return undefined
  const root = workspaceOf(cwd)
  return [resolvePath(cwd, name), resolvePath(root, name.replace(/^\//, ''))]
    .filter((path) => orUndefined(() => isFolder(path)))
    .map(scopeFor)
    .find((scope) => covers(root, scope))
}

/** The limits of an answer that are so, and whether it had one that is not. */
function limitsOf({ answer, message }: Located): [Pick<Teaching, 'limits' | 'folder'>, boolean] {
  const day = z.iso.date().safeParse(answer.until).data
  const until = day && day >= dayOf(message.saidAt) ? day : undefined
  const branch = (answer.thisBranch && message.branch) || undefined
  const folder = answer.folder ? folderAt(message.cwd, answer.folder) : undefined
  const isFalse = (answer.until && !until) || (answer.thisBranch && !branch) || (answer.folder && !folder)
  const limits = {
    ...(until && { until }),
    ...(branch && { branch }),
    ...(answer.temporary && { temporary: true }),
  }
  return [{ limits, folder }, Boolean(isFalse)]
}

function check(located: Located, sent: Entry[], earlier: Located[], runId: string): Verified {
  const { answer, message } = located
  const { lastToolCalls: _calls, contextFrom: _from, lastAnswer, branch, text: words, ...place } = message
  const found = findQuote(words, answer.quote)
  const quote = found && isLongEnough(found) ? found : undefined
  const replaced = (answer.replaces ?? []).map((name) => resolve(name, sent, earlier))
  const same = answer.sameAs ? resolve(answer.sameAs, sent, earlier) : undefined
  const hasUnknownId = !located.hasKnownRef || replaced.includes(undefined) || Boolean(answer.sameAs && !same)
  // An entry that is named in both fields is replaced. Otherwise a change of mind would count as saying it again.
  const repeated = replaced.includes(same) ? undefined : same
  // With no text and nothing to withdraw, the user's words stand in for the text, and the user decides.
  const isBare = !located.text && !repeated && replaced.length === 0
  const text = isBare ? oneLine(quote ?? '') : located.text || (repeated?.text ?? '')
  const [limited, hasFalseLimit] = limitsOf(located)
  // Code cannot tell what the model took from the answer, so only a rule that the message spells out is the user's alone.
  const isFromAnswer = Boolean(lastAnswer) && !findQuote(words, text)
  const mayBePasted = mayHidePasted(words)
  const isLocal = mayBePasted || isFromAnswer || answer.folder || answer.thisBranch
  const refusals: [boolean | undefined, Reason][] = [
    [answer.loosens || loosens(text), 'loosens'],
    [quote === undefined, 'unverified-quote'],
    [hasUnknownId, 'unknown-id'],
    [text.length > MAX_TAUGHT_CHARS, 'too-long'],
    [hasFalseLimit, 'unverified-limit'],
    [answer.risky || isRiskyOrder(text), 'risky'],
    [isFromAnswer, 'from-answer'],
  ]
  return {
    key: located.id,
    text,
    lasting: Boolean(answer.lasting) && !isBare,
    everywhere: isLocal ? false : answer.everywhere,
    ...limited,
    saidOn: branch,
    pasted: mayBePasted ? 'maybe' : undefined,
    sameAs: repeated?.id,
    replaces: replaced.flatMap((entry) => entry?.id ?? []),
    refusal: refusals.find(([applies]) => applies)?.[1],
    // Without a verified quote, the inbox shows the whole message.
    telling: { ...place, quote: quote ?? words, text, runId },
  }
}

/** Returns the teachings in the order of the messages, so that a later change of mind wins. */
export function verify(answers: Answered[], input: ListeningInput, batch: Said[], runId: string): Verified[] {
  const sent = [...input.directives, ...input.noticed, ...(input.removed ?? [])]
  return locate(answers, batch).map((located, at, all) => check(located, sent, all.slice(0, at), runId))
}
