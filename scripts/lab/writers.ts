import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createTacit } from '../../src/core/operations/create.ts'
import { claimsUnder } from '../../src/core/records/claims.ts'
import type { Profile } from '../../src/core/records/profile/schema.ts'
import { listDays } from '../../src/core/records/usage/day-index.ts'
import type { DayFile, Summary } from '../../src/core/records/usage/files.ts'
import { keepHouse } from '../../src/core/upkeep/housekeeping.ts'
import { start, until } from './processes.ts'
import type { Finished, Started } from './processes.ts'
import { seededRandom } from './random.ts'

export function startWriter(home: string, name: string, rounds: number): Started {
  return start(process.execPath, [
    '--disable-warning=ExperimentalWarning',
    join(import.meta.dirname, 'writer.ts'),
    home,
    name,
    String(rounds),
  ])
}

/** Keeps three writers at work, and kills each at a random moment after its first write, `kills` times in all. */
export async function killWriters(home: string, kills: number, seed: string): Promise<Finished[]> {
  const random = seededRandom(seed)
  const delays = Array.from({ length: kills }, () => random() * 120)
  const ended: Finished[] = []
  const lane = async (): Promise<void> => {
    for (let delay = delays.pop(); delay !== undefined; delay = delays.pop()) {
      const { child, output, finished } = startWriter(home, `w${delays.length}`, Infinity)
      await until('a first write', () => output.stdout || child.exitCode !== null)
      await sleep(delay)
      child.kill('SIGKILL')
      ended.push(await finished)
    }
  }
  await Promise.all([lane(), lane(), lane()])
  return ended
}

export interface Audit {
  acknowledged: number
  /** The calls that a kill cut short. */
  interrupted: number
  faults: string[]
}

/** Opens the store as the next process would, and checks that every acknowledged write is in its files. */
export async function audit(home: string, writers: readonly Finished[]): Promise<Audit> {
  const tacit = createTacit({ home })
  const { store } = tacit
  const read = <T>(name: string): T => JSON.parse(readFileSync(store.path(name), 'utf8')) as T
  await keepHouse(tacit)

  const files = readdirSync(store.root, { recursive: true, encoding: 'utf8' })
  for (const name of files) if (name.endsWith('.json')) read(name)
  const runs = listDays(store).flatMap((day) => read<DayFile>(`usage/${day}.json`).runs)
  const attempts = runs.flatMap((run) => run.attempts)
  const { lifetime } = read<Summary>('usage/summary.json')
  const present = new Set([
    ...files.flatMap((name) => /^reports\/(.+)\/1\.json$/.exec(name)?.[1] ?? []).map((id) => `report ${id}`),
    ...runs.filter(({ status }) => status === 'success').map(({ runId }) => `run ${runId}`),
    ...read<Profile>('profile.json').directives.map(({ text }) => `directive ${text}`),
  ])
  const acknowledged = writers.flatMap(({ stdout }) => stdout.split('\n').filter(Boolean))
  const usd = attempts.reduce((sum, { priced }) => sum + (priced?.usd ?? 0), 0)
  const faults = [
    ...writers.flatMap(({ stderr }) => stderr || []),
    ...acknowledged.filter((line) => !present.has(line)).map((line) => `lost: ${line}`),
    ...runs.filter(({ status }) => status === 'running').map(({ runId }) => `still running: ${runId}`),
    ...claimsUnder(tacit, '').map(({ key }) => `stuck claim: ${key}`),
    ...store.problems.list().map(({ code, detail }) => `${code}: ${detail}`),
    ...(lifetime.attempts === attempts.length && Math.abs(lifetime.usdKnown - usd) < 1e-9
      ? []
      : [`the summary has ${lifetime.attempts} attempts, the days ${attempts.length}`]),
  ]
  await store.close()
  return {
    acknowledged: acknowledged.length,
    interrupted: attempts.filter(({ code }) => code === 'INTERRUPTED').length,
    faults,
  }
}
