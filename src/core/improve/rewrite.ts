import { Failure } from '../base/failure.ts'
import { clip } from '../base/text/clip.ts'
import { plain } from '../base/text/plain.ts'
import { maskReversibly } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { callModel } from '../model/call.ts'
import { isOffered } from '../records/profile/patterns.ts'
import { readProfile, sendablePatterns } from '../records/profile/profile.ts'
import { latestReasons } from '../records/profile/reasons.ts'
import { isExcluded, settingsOf } from '../records/settings/settings.ts'
import { withRun } from '../usage/open-run.ts'
import type { RunSummary } from '../usage/open-run.ts'
import { lossIn } from './faithful.ts'
import { keepRewrite } from './feedback.ts'
import { REWRITE } from './prompts.ts'
import { recentContext } from './recent.ts'

/** A longer draft hardly fits in an answer, so a second call would be cut off like the first. */
const REPAIRED_CHARS = 6000

export interface Improved {
  improved: string
  /** The draft needed nothing, and `improved` is the draft. */
  unchanged: boolean
  rationale: string
  rewriteId: string
  patternsUsed: string[]
}

/** The conversation need not exist yet; `workspace` then says where the draft is being written. */
export async function improve(
  tacit: Tacit,
  sessionId: string,
  draft: string,
  workspace = '',
): Promise<Improved & { run: RunSummary | null }> {
  const settings = settingsOf(tacit)
  const timeline = sessionId ? await tacit.conversations.read(sessionId, settings) : null
  const cwd = timeline?.conversation.cwd || workspace
  if (isExcluded(settings, cwd)) throw new Failure('excluded-workspace')
  const recent = recentContext(tacit, timeline)
  const last = timeline?.turns.at(-1)
  const route = last && { provider: last.provider, model: last.model }
  const profile = readProfile(tacit)
  const offered = profile.patterns.filter((pattern) => pattern.count > 0 && isOffered(pattern))
  const examples = sendablePatterns(tacit, offered, 200)
  const masked = maskReversibly(draft)
  const input = {
    styleRules: profile.styleRules.map(({ rule }) => clip(rule, 300)),
    rejectedBecause: latestReasons(profile),
    patterns: examples.patterns,
    recentTurns: recent.turns,
    draft: masked.text,
  }
  const origin = { sources: [{ cwd }, ...recent.sources, ...examples.sources], automatic: false }
  return withRun(tacit, { type: 'improve', trigger: 'manual', sessionId, cwd }, async (run) => {
    const check = ({ improved }: { improved: string }): string | undefined =>
      lossIn(masked.text, improved, masked.masks)
    const prompt = { ...REWRITE, repair: draft.length <= REPAIRED_CHARS }
    const { answer } = await callModel(tacit, prompt, { run, input, origin, route, sessionId, check })
    const rewritten = plain(answer.improved)
    const unchanged = rewritten === plain(masked.text).trim()
    const patternsUsed = unchanged
      ? []
      : offered.map(({ kind }) => kind).filter((kind) => answer.patternsUsed?.includes(kind) ?? true)
    return {
      improved: unchanged ? draft : masked.restore(rewritten),
      unchanged,
      rationale: answer.rationale,
      rewriteId: keepRewrite(tacit, patternsUsed, route),
      patternsUsed,
    }
  })
}
