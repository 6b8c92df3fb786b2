import { Failure } from '../base/failure.ts'
import type { Route } from '../base/route.ts'
import { plain } from '../base/text/plain.ts'
import { maskReversibly } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { callModel } from '../model/call.ts'
import { isOffered } from '../records/profile/patterns.ts'
import { readProfile, sendablePatterns } from '../records/profile/profile.ts'
import { latestReasons, reasonSource, sendableStyleRules } from '../records/profile/reasons.ts'
import { sendingOn } from '../records/providers.ts'
import { isExcluded, settingsOf } from '../records/settings/settings.ts'
import { latestTurns } from '../timeline/port.ts'
import { withRun } from '../usage/open-run.ts'
import type { WithRun } from '../usage/open-run.ts'
import { lossInSpans, lossInWords } from './faithful.ts'
import { keepRewrite } from './feedback.ts'
import { REWRITE } from './prompts.ts'
import type { RewriteAnswer } from './prompts.ts'
import { recentContext } from './recent.ts'
import { hideSpans, restoreSpans } from './spans.ts'
import type { Reference } from './spans.ts'

/** Fenced code and URLs do not count, since the model does not have to write them out again. */
const MAX_PROSE_CHARS = 10_000

/** The prompt's token limit and the call's timeout allow for a draft of this size. A longer one raises both. */
const USUAL_DRAFT_TOKENS = 300
const MS_PER_TOKEN = 40

export interface Improved {
  improved: string
  /** The draft needed nothing, and `improved` is the draft. */
  unchanged: boolean
  /** Where the draft's references stand in `improved`, in their order. */
  references: Reference[]
  rationale: string
  rewriteId: string
  patternsUsed: string[]
}

interface Wanted {
  sessionId: string
  draft: string
  references: Reference[]
  workspace?: string | undefined
  /** The model that the user has picked for the draft. Without it, the conversation's last is used. */
  route?: Route | undefined
}

/** The conversation need not exist yet; `workspace` then says where the draft is being written. */
export async function improve(
  tacit: Tacit,
  { sessionId, draft, workspace = '', references, route: picked }: Wanted,
): Promise<WithRun<Improved>> {
  const settings = settingsOf(tacit)
  const timeline = sessionId ? await tacit.conversations.read(sessionId, settings, latestTurns(2)) : null
  const cwd = timeline?.conversation.cwd || workspace
  if (isExcluded(settings, cwd)) throw new Failure('excluded-workspace')
  const recent = recentContext(tacit, timeline)
  const last = timeline?.turns.at(-1)
  const route = picked ?? (last && { provider: last.provider, model: last.model })
  const profile = readProfile(tacit)
  const offered = profile.patterns.filter((pattern) => pattern.count > 0 && isOffered(pattern))
  const sending = await sendingOn(tacit, route)
  const examples = sendablePatterns(sending, offered, 200)
  const hidden = hideSpans(draft, references)
  // A draft that is too long to come back is refused before a call is paid for it.
  if (hidden.text.length > MAX_PROSE_CHARS)
    throw new Failure('too-large', String(MAX_PROSE_CHARS), { reason: 'long-draft' })
  const masked = maskReversibly(hidden.text)
  const sent = plain(masked.text)
  const check = ({ improved, asksQuestion }: RewriteAnswer): string | undefined =>
    lossInWords(sent, plain(improved), asksQuestion ?? false) ??
    lossInSpans(hidden, masked.restore(plain(improved)))
  const [style, reasons] = [sendableStyleRules(sending, profile), latestReasons(sending, profile)]
  const input = {
    styleRules: style.texts,
    rejectedBecause: reasons.texts,
    patterns: examples.patterns,
    recentTurns: recent.turns,
    draft: sent,
  }
  const fromReasons = [...style.from, ...reasons.from].map(reasonSource)
  const sources = [{ cwd }, ...recent.sources, ...examples.sources, ...fromReasons]
  // Half as much again, since a rewrite is usually longer than its draft. A token is about three bytes.
  const extra = Math.ceil(1.5 * Math.max(0, Math.ceil(Buffer.byteLength(sent) / 3) - USUAL_DRAFT_TOKENS))
  const prompt = { ...REWRITE, maxTokens: REWRITE.maxTokens + extra }
  const timeoutMs = settings.callTimeoutSeconds * 1000 + extra * MS_PER_TOKEN
  const call = { input, origin: { sources, automatic: false }, route, sessionId, check, timeoutMs }

  return withRun(tacit, { type: 'improve', trigger: 'manual', sessionId, cwd }, async (run) => {
    const { answer } = await callModel(tacit, prompt, { ...call, run })
    const rewrite = plain(answer.improved)
    const unchanged = rewrite === sent.trim()
    const restored = unchanged
      ? { text: draft, references }
      : restoreSpans(masked.restore(rewrite), hidden.spans)
    const patternsUsed = unchanged
      ? []
      : offered.map(({ kind }) => kind).filter((kind) => answer.patternsUsed?.includes(kind) ?? true)
    return {
      improved: restored.text,
      unchanged,
      references: restored.references,
      rationale: answer.rationale,
      rewriteId: keepRewrite(tacit, { kinds: patternsUsed, route, sessionId, cwd }),
      patternsUsed,
    }
  })
}
