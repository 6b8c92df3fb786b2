// Takes the messages and the turns that were missed in an outage, from their conversations' logs.
import { turnKey } from '../agents/messages.ts'
import { asFailure, orUndefined } from '../base/failure.ts'
import {
  markerName,
  missedMarkers,
  saveMarker,
  settingsHash,
  settingsText,
  takeMarker,
} from '../store/missed.ts'
import type { Marker } from '../store/missed.ts'
import type { Settings } from '../base/settings.ts'
import type { Tacit } from '../context/tacit.ts'
import { isForgotten } from '../records/forgotten.ts'
import { allMessages, heardKeys } from '../records/messages.ts'
import { resolveSettings } from '../records/settings/resolve.ts'
import { isExcluded, isPaused, settingsOf } from '../records/settings/settings.ts'
import { turnSource } from '../records/sources.ts'
import { storeFailure } from '../store/database.ts'
import { hear } from './listening/hear.ts'
import { promptKeys } from './listening/waiting.ts'
import { onPrompt, recordTurnEnd } from './triggers.ts'

/** Undefined if they cannot be known for sure. Then nothing of that time is used. */
function settingsAt(tacit: Tacit, marker: Marker, saved: string): Settings | undefined {
  if (settingsHash(settingsText(tacit.store.home, tacit.row)) === marker.settings) return settingsOf(tacit)
  const then = orUndefined(() =>
    resolveSettings(...(JSON.parse(saved) as Parameters<typeof resolveSettings>)),
  )
  return then?.issues.length === 0 ? then.config : undefined
}

/** `text` is the message, if this process still has it. `others` are the markers of the same turn's messages. */
async function replay(
  tacit: Tacit,
  marker: Marker,
  then: Settings,
  text: string | undefined,
  others: Marker[],
): Promise<void> {
  const { sessionId, step, oneShot, at } = marker
  const now = settingsOf(tacit)
  const limits = { ...now, maxKeptTurns: Infinity, maxPromptChars: Number.MAX_SAFE_INTEGER }
  const timeline = await tacit.conversations.read(sessionId, limits)
  const index = timeline?.turns.findIndex(({ turn }) => turn === marker.turn) ?? -1
  const [turn, previous] = [timeline?.turns[index], timeline?.turns[index - 1]]
  if (!timeline || !turn) return
  const conversation = { ...timeline.conversation, oneShot }
  const wasExcluded = [conversation.cwd, ...(conversation.alsoIn ?? [])].some((cwd) => isExcluded(then, cwd))
  if (then.paused || wasExcluded || isForgotten(tacit, turnSource(conversation, turn))) return
  if (step === 0) return recordTurnEnd(tacit, { conversation, turn, previous })
  if (step === 1) await onPrompt(tacit, { conversation, turn, previous })

  const wasListening =
    then.autoAnalyze && then.autoDailyBudget > 0 && ['all', now.listen].includes(then.listen)
  const key = turnKey(conversation.agent, sessionId, turn.turn)
  const isHeard = step === 1 && (heardKeys(tacit).has(key) || promptKeys(allMessages(tacit)).includes(key))
  // The log has a turn's messages as one text, so it stands for them only if all were missed under these settings.
  const isWhole = others.filter(({ settings }) => settings === marker.settings).length === turn.messages
  const logged = step === 1 && isWhole ? [turn.prompt, turn.interruption].join('\n').trim() : undefined
  const words = text ?? logged
  if (!wasListening || isHeard || !words) return
  const kind = step > 1 ? 'mid-turn' : 'prompt'
  // As of when it was said, so that it does not overrule what the user has decided since.
  await hear({ ...tacit, now: () => at }, conversation, { turn: turn.turn, text: words, kind })
}

/** `texts` are the messages by their markers' names. It stops, and throws, while the store cannot be written. */
export async function catchUp(tacit: Tacit, texts: Record<string, string>): Promise<void> {
  const { home, root, problems } = tacit.store
  const markers = isPaused(tacit) ? [] : missedMarkers(home)
  const messages = markers.filter(({ step }) => step > 0)
  for (const marker of markers) {
    // Taken first, so that no other process replays it, and a message that crashes the worker does so only once.
    const saved = takeMarker(home, marker)
    if (saved === undefined) continue
    try {
      const then = settingsAt(tacit, marker, saved)
      const others = messages.filter(
        ({ sessionId, turn }) => sessionId === marker.sessionId && turn === marker.turn,
      )
      if (then) await replay(tacit, marker, then, texts[markerName(marker)], others)
    } catch (error) {
      if (asFailure(storeFailure(error, root)).code !== 'internal') saveMarker(home, marker, saved)
      throw error
    }
  }
  if (messages.length > 0) problems.record('outage-over', String(messages.length))
}
