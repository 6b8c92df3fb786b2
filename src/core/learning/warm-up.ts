import { setImmediate as nextTick } from 'node:timers/promises'
import * as z from 'zod'
import { dayOf } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import { SUMMARY_FILE, dayFile } from '../records/usage/files.ts'
import { classify } from '../timeline/signals/classify.ts'
import { statesStandingRule } from '../timeline/signals/standing-rule.ts'
import { DIAGNOSE } from './analysis/prompts.ts'

/** Does, a piece at a time, what is slow only the first time. Together it would stall the end of the first turn. */
export async function warmUp(tacit: Tacit): Promise<void> {
  // A regular expression is compiled at its first use, and again, to machine code, at its second.
  const texts = ['A sample line', 'A second one', '一行示例', '另一行示例']
  const pieces = [
    () => tacit.store.read(dayFile(dayOf(tacit.now()))),
    () => tacit.store.read(SUMMARY_FILE),
    () => z.toJSONSchema(DIAGNOSE.answer, { io: 'input' }),
    ...texts.flatMap((text) => [() => classify(text), () => statesStandingRule(text)]),
  ]
  for (const piece of pieces) {
    await nextTick()
    if (!tacit.signal.aborted) piece()
  }
}
