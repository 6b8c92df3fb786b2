import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { audit, killWriters } from '../scripts/lab/writers.ts'
import { scratch } from './measure.ts'
import type { Result } from './measure.ts'

const KILLS = 200

export async function* kills(): AsyncGenerator<Result> {
  using home = scratch()
  mkdirSync(join(home.path, 'storages/tacit'), { recursive: true })
  writeFileSync(join(home.path, 'storages/tacit/config.patch.json'), '{"costLimitDailyUsd": 0}')
  const { acknowledged, interrupted, faults } = await audit(
    home.path,
    await killWriters(home.path, KILLS, 'bench'),
  )
  const note = [
    `${acknowledged} acknowledged writes`,
    `${interrupted} calls cut short`,
    ...faults.slice(0, 5),
  ].join(', ')
  yield { name: `faults after ${KILLS} kills`, value: faults.length, unit: '', atMost: 0, note }
}
