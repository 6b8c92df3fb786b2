import type { Tacit } from '../context.ts'
import { saysTheSame } from '../directives/wording.ts'
import { callModel } from '../model/call.ts'
import { editProfile, readProfile } from '../profile/profile.ts'
import { oneLine } from '../text/plain.ts'
import type { OpenRun } from '../usage/open-run.ts'
import type { Route } from '../usage/pricing.ts'
import { REASONS_PER_DISTILLATION, latestReasons } from './feedback.ts'
import { DISTIL_STYLE } from './prompts.ts'

const KEPT_RULES = 6

/** Turns the latest reasons for a thumbs-down into style rules. A rule that comes again moves to the end. */
export async function distilStyle(tacit: Tacit, run: OpenRun, route: Route): Promise<void> {
  const before = readProfile(tacit)
  const reasons = latestReasons(before)
  if (before.pendingDistill < REASONS_PER_DISTILLATION || reasons.length === 0) return
  const { answer } = await callModel(tacit, DISTIL_STYLE, { run, input: { reasons }, route })
  await tacit.store.write((tx) =>
    editProfile(tacit, tx, (profile) => {
      profile.pendingDistill = Math.max(0, profile.pendingDistill - before.pendingDistill)
      for (const rule of answer.rules.map(oneLine).filter(Boolean).slice(0, REASONS_PER_DISTILLATION)) {
        const others = profile.styleRules.filter((known) => !saysTheSame(known.rule, rule))
        profile.styleRules = [...others, { rule, createdAt: tacit.now() }].slice(-KEPT_RULES)
      }
    }),
  )
}
