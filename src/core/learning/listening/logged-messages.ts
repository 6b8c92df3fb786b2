import { SECOND_HAND, keyOf, wordsKey } from '../../agents/messages.ts'
import type { PastMessage, Unread } from '../../agents/messages.ts'
import { readLogs } from '../../agents/read-logs.ts'
import { startOfDay } from '../../base/calendar.ts'
import type { Day } from '../../base/calendar.ts'
import { Failure } from '../../base/failure.ts'
import { remembered } from '../../base/remembered.ts'
import type { Tacit } from '../../context/tacit.ts'
import { forgottenTest } from '../../records/forgotten.ts'
import { heardKeys, waitingMessages } from '../../records/messages.ts'
import {
  insideTest,
  mayBeSent,
  requireReadableSettings,
  settingsOf,
} from '../../records/settings/settings.ts'
import { sourceOf } from '../../records/tellings.ts'
import { isOnlyContinuation } from '../../timeline/signals/classify.ts'
import { typedWords } from '../../timeline/signals/typed-words.ts'
import { promptKeys } from './waiting.ts'

export interface Selection {
  /** One of `LIVE_AGENTS`, or an absolute path. */
  from: string
  since?: Day | undefined
  workspace?: string | undefined
}

export interface Gathered {
  /** Still to be listened to, oldest first, in the words that will be sent. */
  messages: PastMessage[]
  files: number
  skippedRows: number
  skippedFiles: { path: string; reason: Unread }[]
  /** Messages of the selection that stay out. */
  leftOut: Record<'heard' | 'excluded' | 'forgotten' | 'copies' | 'scripted', number>
}

/** Returns a test for why a message may not be sent, as things stand now. */
export function barredTest(tacit: Tacit): (message: PastMessage) => 'excluded' | 'forgotten' | undefined {
  const [settings, forgotten] = [settingsOf(tacit), forgottenTest(tacit)]
  const maySend = remembered((cwd: string) => mayBeSent(settings, cwd))
  return (message) => {
    if (![message.cwd, ...(message.alsoIn ?? [])].every(maySend)) return 'excluded'
    return forgotten(sourceOf(message)) ? 'forgotten' : undefined
  }
}

/** The keys that record a message as seen or heard: as its own kind of record, or as one of `kinds`. */
export const keysOf = (message: PastMessage, kinds = [message.secondHand]): string[] => [
  message.key,
  ...(message.sameAs ?? []),
  ...kinds.flatMap((kind) => (message.aliases ?? []).map((alias) => (kind ? `${kind}:${alias}` : alias))),
]

/** Reads the logs, and keeps each message that a person typed, once. It makes no call and writes nothing. */
export async function gather(tacit: Tacit, { from, since, workspace }: Selection): Promise<Gathered> {
  requireReadableSettings(tacit)
  const gathered: Gathered = {
    messages: [],
    files: 0,
    skippedRows: 0,
    skippedFiles: [],
    leftOut: { heard: 0, excluded: 0, forgotten: 0, copies: 0, scripted: 0 },
  }
  const all: PastMessage[] = []
  for await (const [path, log] of readLogs(from, tacit.store.home, tacit.conversations)) {
    if (tacit.signal.aborted) throw new Failure('timeout', 'The reading was stopped.')
    if (typeof log === 'string') {
      gathered.skippedFiles.push({ path, reason: log })
      continue
    }
    gathered.files++
    gathered.skippedRows += log.skippedRows
    for (const message of log.messages) {
      const text = isOnlyContinuation(message.text) ? '' : typedWords(message.text)
      // The same task in many one-turn conversations is a script's, and is read once.
      const script = log.messages.length === 1 && message.turn === 1 && { task: keyOf('task', text) }
      if (text) all.push({ ...message, text, ...script })
    }
  }

  const earliest = since ? startOfDay(since) : -Infinity
  const isThere = remembered(workspace ? insideTest([workspace]) : () => true)
  const barred = barredTest(tacit)
  const heard = new Set([...heardKeys(tacit), ...promptKeys(waitingMessages(tacit))])
  const seen = new Set<string>()
  const bars = new Map(all.map((message) => [message, barred(message)]))
  // Originals come first, so that it is their copies which stay out. A fork's copy can have the same time, so of
  // two such messages the barred one counts as the original.
  for (const message of all.toSorted(
    (a, b) =>
      Number(!b.secondHand) - Number(!a.secondHand) ||
      a.saidAt - b.saidAt ||
      Number(!bars.get(a)) - Number(!bars.get(b)),
  )) {
    const otherKinds = [undefined, ...SECOND_HAND].filter((kind) => kind !== message.secondHand)
    const copies = keysOf(message, otherKinds)
    const isCopy = copies.some((key) => seen.has(key))
    // Even one that is left out hides its copies, which may stand under another folder.
    for (const key of keysOf(message)) seen.add(key)
    if (message.saidAt < earliest || !isThere(message.cwd)) continue
    const { task = message.key } = message
    const words = wordsKey(message.agent, message.sessionId, message.text)
    const wasHeard = [...copies, words].some((key) => heard.has(key))
    const reason =
      (isCopy && 'copies') || (message.scripted && 'scripted') || bars.get(message) || (wasHeard && 'heard')
    const isRepeat = !reason && task !== message.key && (seen.has(task) || heard.has(task))
    if (!reason) seen.add(task)
    if (reason || isRepeat) gathered.leftOut[reason || 'copies']++
    else gathered.messages.push(message)
  }
  gathered.messages.sort((a, b) => a.saidAt - b.saidAt)
  return gathered
}
