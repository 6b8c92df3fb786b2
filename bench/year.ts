import { writeHistory } from './data.ts'
import { TACIT, node, race, ratio, scratch } from './measure.ts'
import type { Result } from './measure.ts'

export async function* year(): AsyncGenerator<Result> {
  using small = scratch()
  using large = scratch()
  await writeHistory(small.path, 30)
  await writeHistory(large.path, 365)
  for (const command of ['reports list', 'stats', 'weekly']) {
    const on = (home: string) => (): string =>
      node([TACIT, ...command.split(' '), '--json'], { DSH_HOME: home })
    const ms = await race(15, { month: on(small.path), year: on(large.path) })
    yield ratio(`tacit ${command}: a year of data over a month's`, ms.year, ms.month, 2)
  }
}
