import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Lab, pack } from '../scripts/lab/lab.ts'
import { readHeader } from '../src/core/agents/dsh/events.ts'
import { steeringFor } from '../src/core/directives/steering.ts'
import { createTacit } from '../src/core/operations/create.ts'
import { writeHistory } from './data.ts'
import { percentile, race, ratio } from './measure.ts'
import type { Result } from './measure.ts'
import { stallsAtTurnEnds } from './stalls.ts'

/** Steps are spaced out, as real ones are, and one in fifty is a conversation's first. */
async function steeringTimes(home: string): Promise<number[]> {
  const tacit = createTacit({ home })
  const times: number[] = []
  for (let step = 0; step < 3000; step++) {
    const conversation = readHeader({ id: `new-${Math.floor(step / 50)}`, cwd: join(home, 'shop') })
    const startedAt = performance.now()
    if (steeringFor(tacit, conversation).held.length !== 8) throw new Error('The steering is not whole.')
    times.push(performance.now() - startedAt)
    await sleep(1)
  }
  await tacit.store.close()
  return times
}

async function bootTime(lab: Lab): Promise<number> {
  const startedAt = performance.now()
  const { child, finished } = lab.dsh(['web', '--no-open', '--port', '0'])
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (text: string) => text.includes('dsh web:') && resolve(text))
    void finished.then(({ stderr }) => reject(new Error(stderr)))
  })
  const ms = performance.now() - startedAt
  child.kill('SIGTERM')
  await finished
  return ms
}

export async function* harness(): AsyncGenerator<Result> {
  const [alone, lab] = [await Lab.create(), await Lab.create()]
  try {
    for (const { env } of [alone, lab]) delete env['NODE_COMPILE_CACHE']
    await lab.install('web', await pack(lab.folder))
    await writeHistory(lab.home, 365)
    yield {
      name: 'steering at a step, 99th percentile',
      value: percentile(await steeringTimes(lab.home), 0.99),
      unit: ' ms',
      atMost: 1,
    }
    yield* stallsAtTurnEnds(lab, alone)
    const ms = await race(40, { alone: () => bootTime(alone), tacit: () => bootTime(lab) })
    yield ratio('dsh web: boot with Tacit over boot without', ms.tacit, ms.alone, 1.05)
  } finally {
    await Promise.all([alone.dispose(), lab.dispose()])
  }
}
