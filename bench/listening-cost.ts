// What listening to 100 typical messages costs at list prices, from the requests that Tacit really builds.
import { meteredModel } from '../scripts/lab/instant-model.ts'
import { HARNESS } from '../src/core/agents/names.ts'
import { hear } from '../src/core/learning/listening/hear.ts'
import { createTacit } from '../src/core/operations/create.ts'
import { dispatch } from '../src/core/operations/table.ts'
import { scratch } from './measure.ts'
import type { Result } from './measure.ts'

const MESSAGES = 100
/** One in 25 teaches something, as in real histories. */
const TEACHES_EVERY = 25
export const OFF_PEAK = Date.parse('2026-12-26T12:00Z')

/** About 240 characters. */
export const messageOf = (n: number): string =>
  `Add a filter by status to the list on page ${n}, next to the search box. It should remember the last choice, work from the keyboard, and show how many rows are hidden. Have a look at the orders page for how we did it there.` +
  (n % TEACHES_EVERY === 0 ? ` From now on, describe change number ${n} in the changelog.` : '')

/** `rest` is what the same work spent on proposing checks, which it does once for each directive. */
async function costWith(directives: number, perCall: number): Promise<{ listening: number; rest: number }> {
  using folder = scratch()
  let now = OFF_PEAK
  const model = meteredModel()
  const tacit = createTacit({ home: folder.path, now: () => now++, model })
  const rules = Array.from(
    { length: directives },
    (_, n) => `- When changing module ${n}, run its own tests first and keep its exports as they are.`,
  )
  // Each scope has room for 100.
  await dispatch(tacit, 'directive-import', { text: rules.slice(0, 100).join('\n') })
  await dispatch(tacit, 'directive-import', { text: rules.slice(100).join('\n'), workspace: folder.path })
  const conversation = {
    id: 's',
    cwd: folder.path,
    parentId: '',
    subagent: false,
    inheritedSeq: 0,
    agent: HARNESS,
    oneShot: false,
    format: 0,
  }
  for (let n = 1; n <= MESSAGES; n++) {
    await hear(tacit, conversation, {
      turn: n,
      text: messageOf(n),
      kind: 'prompt',
      route: await model.defaultRoute(),
    })
    if (n % perCall === 0) await dispatch(tacit, 'learn', {})
  }
  const usage = await dispatch(tacit, 'usage', {})
  await tacit.store.close()
  const listening = usage.ok && usage.byType['listening']
  if (!listening || listening.billedCalls < MESSAGES / perCall)
    throw new Error('Not every message was listened to.')
  return { listening: listening.usdKnown, rest: usage.lifetime.usdKnown - listening.usdKnown }
}

export async function* listeningCost(): AsyncGenerator<Result> {
  for (const directives of [20, 200])
    for (const [perCall, how] of [
      [1, 'each in a call of its own'],
      [20, 'in batches of 20'],
    ] as const) {
      const { listening, rest } = await costWith(directives, perCall)
      yield {
        name: `100 messages, ${how}, with ${directives} directives`,
        value: listening,
        unit: ' USD',
        atMost: 0.02,
        note: `off-peak; peak is double. Proposing checks took $${rest.toFixed(4)} more`,
      }
    }
}
