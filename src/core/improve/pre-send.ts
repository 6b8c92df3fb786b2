import { within } from '../base/deadline.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { loosens } from '../directives/policy.ts'
import { steer } from '../directives/steering.ts'
import { callModel } from '../model/call.ts'
import { isBackingOff } from '../records/failing-calls.ts'
import { readProfile, sendablePatterns } from '../records/profile/profile.ts'
import { sendingOn } from '../records/providers.ts'
import { isExcluded, isPaused, settingsOf } from '../records/settings/settings.ts'
import { directiveSource } from '../records/sources.ts'
import type { Conversation } from '../timeline/digest.ts'
import { CONTEXT_LABEL } from '../timeline/labels.ts'
import { latestTurns } from '../timeline/port.ts'
import { classify } from '../timeline/signals/classify.ts'
import { withRun } from '../usage/open-run.ts'
import { PRE_SEND } from './prompts.ts'
import { recentContext } from './recent.ts'

const WAIT_MS = 5000
const [MIN_CHARS, MAX_CHARS] = [8, 1500]

async function ask(
  tacit: Tacit,
  conversation: Conversation,
  turn: number,
  prompt: string,
  signal: AbortSignal,
): Promise<string> {
  if (isBackingOff(tacit)) return ''
  const deadline = performance.now() + WAIT_MS
  const settings = settingsOf(tacit)
  const directives = steer(tacit, conversation).rules
  const timeline = await tacit.conversations.read(conversation.id, settings, latestTurns(3))
  const ended = timeline?.turns.filter(({ endedAt }) => endedAt > 0) ?? []
  const recent = recentContext(tacit, timeline && { ...timeline, turns: ended })
  const last = ended.at(-1)
  const sending = await sendingOn(tacit, last)
  const examples = sendablePatterns(sending, readProfile(tacit).patterns.slice(0, 6), 160)
  const input = {
    directives: directives.map(({ text }) => text),
    patterns: examples.patterns,
    recentTurns: recent.turns,
    prompt: redactAndClip(prompt, MAX_CHARS),
  }
  const own = { cwd: conversation.cwd, sessionId: conversation.id, turn }
  const sources = [own, ...recent.sources, ...examples.sources, ...directives.map(directiveSource)]
  const call = { ...own, input, origin: { sources, automatic: true }, route: last, signal }
  const { answer } = await withRun(tacit, { ...own, type: 'prompt-enrichment', trigger: 'send' }, (run) =>
    callModel(tacit, PRE_SEND, { ...call, run, timeoutMs: Math.max(1, deadline - performance.now()) }),
  )
  return answer.note
}

/** The labelled note for a prompt, if one is wanted and comes in time. It never rejects. */
export async function preSendNote(
  tacit: Tacit,
  conversation: Conversation,
  turn: number,
  prompt: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const settings = settingsOf(tacit)
  const { length } = prompt.trim()
  if (!settings.enrichPrompts || length < MIN_CHARS || length > MAX_CHARS || conversation.subagent)
    return undefined
  if (isPaused(tacit) || isExcluded(settings, conversation.cwd) || classify(prompt).continuation)
    return undefined
  const asked = ask(tacit, conversation, turn, prompt, signal).catch((error) => {
    if (!signal.aborted) tacit.store.report(error)
  })
  const note = await within(WAIT_MS, asked, signal)
  return note && !loosens(note) ? `${CONTEXT_LABEL}\n${note}` : undefined
}
