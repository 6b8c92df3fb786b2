import * as z from 'zod'
import { zoneName } from '../base/calendar.ts'
import { trendOf } from '../review/trend.ts'
import { nothing, operation } from './operation.ts'

export const stats = operation({
  input: z.object({ window: z.int().min(3).max(200).default(20).catch(20) }),
  run: (tacit, { window }) => ({ trend: trendOf(tacit, window) }),
})

export const weekly = operation({
  input: nothing,
  async run(tacit) {
    await (await import('../review/scan.ts')).fillRecentWeeks(tacit)
    return (await import('../review/weekly.ts')).weeklyReview(tacit)
  },
})

export const scan = operation({
  input: nothing,
  async run(tacit) {
    const logs = await (await import('../review/scan.ts')).scan(tacit)
    return { ...(await import('../review/overview.ts')).overviewOf(tacit), zone: zoneName(), logs }
  },
})
