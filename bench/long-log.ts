import { statSync } from 'node:fs'
import { writeLog } from '../scripts/lab/logs.ts'
import { conversationsOnDisk } from '../src/core/agents/dsh/logs.ts'
import { resolveSettings } from '../src/core/records/settings/resolve.ts'
import { latestTurns } from '../src/core/timeline/port.ts'
import { conversation } from './data.ts'
import { race, ratio, scratch } from './measure.ts'
import type { Result } from './measure.ts'

const [SHORT, LONG] = [100, 10_000]

export async function* longLog(): AsyncGenerator<Result> {
  using home = scratch()
  writeLog(home.path, conversation('short', SHORT, 1))
  const megabytes = statSync(writeLog(home.path, conversation('long', LONG, 1))).size / 1e6
  const limits = resolveSettings(undefined, {}).config
  const latest = (id: string) => () => conversationsOnDisk(home.path).read(id, limits, latestTurns(2))
  const ms = await race(21, { short: latest('short'), long: latest('long') })
  yield ratio(`the last two turns, as for Improve: of ${LONG} turns over ${SHORT}`, ms.long, ms.short, 1.25)

  const conversations = conversationsOnDisk(home.path)
  for (const name of ['first', 'later']) {
    const startedAt = performance.now()
    const timeline = await conversations.read('long', limits)
    if (timeline?.turns.length !== LONG) throw new Error('The log was not read whole.')
    const note = `${Math.round(megabytes)} MB compressed`
    yield {
      name: `all ${LONG} turns, a process's ${name} read`,
      value: performance.now() - startedAt,
      unit: ' ms',
      note,
    }
  }
}
