import { logOf } from '../scripts/lab/logs.ts'
import { readEvent } from '../src/core/agents/dsh/events.ts'
import { redact } from '../src/core/base/text/redact.ts'
import { excerptLimits } from '../src/core/timeline/digest.ts'
import { fold, initialState } from '../src/core/timeline/fold.ts'
import { classify } from '../src/core/timeline/signals/classify.ts'
import { PROMPTS } from './data.ts'
import { percentile, race, ratio } from './measure.ts'
import type { Result } from './measure.ts'

const HOSTILE = [
  'a',
  ' ',
  'token=',
  'password: "',
  '://a:',
  'eyJaaaaaaaa',
  'Bearer ',
  '\\',
  'A+/=',
  '密码是',
  'not ',
  '```\n',
  '"',
  'at f (a:1)\n',
]
/** Passes the quick pre-check of every kind of secret, so that each full pattern runs. */
const HINTS = '\n\nPRIVATE KEY eyJ sk- bearer :// token 密码'

function foldPrompt(prompt: string): void {
  const events = logOf({ id: 's', startAt: 1, turns: [{ prompt }] }).writes.flat()
  events.reduce((state, event) => fold(state, readEvent(event), excerptLimits(60)), initialState())
}

export async function* text(): AsyncGenerator<Result> {
  const times = Array.from({ length: 20_000 }, (_, index) => {
    const startedAt = performance.now()
    classify(PROMPTS[index % PROMPTS.length] ?? '', PROMPTS[(index + 1) % PROMPTS.length])
    return performance.now() - startedAt
  })
  yield {
    name: 'the detector on a typical message, 99th percentile',
    value: percentile(times, 0.99),
    unit: ' ms',
    atMost: 1,
  }

  const typical = await race(200, {
    mask: () => PROMPTS.map(redact),
    classify: () => PROMPTS.map((prompt) => classify(prompt)),
  })
  yield ratio('masking typical messages over classifying them', typical.mask, typical.classify)

  const results: Result[] = []
  let slowestFold = 0
  for (const unit of HOSTILE) {
    const [small, large] = [1e6, 1e7].map((size) =>
      Buffer.from(unit.repeat(size / unit.length) + HINTS).toString(),
    ) as [string, string]
    const ms = await race(3, {
      small: () => redact(small),
      large: () => redact(large),
      fold: () => foldPrompt(large),
    })
    results.push(
      ratio(
        `masking 10 MB over 1 MB, worst of ${HOSTILE.length} hostile texts; linear is 10`,
        ms.large,
        ms.small,
        20,
      ),
    )
    slowestFold = Math.max(slowestFold, ms.fold)
  }
  yield* results.toSorted((a, b) => b.value - a.value).slice(0, 1)
  yield { name: 'folding a 10 MB prompt, worst of the same', value: slowestFold, unit: ' ms' }
}
