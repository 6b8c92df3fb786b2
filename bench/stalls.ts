import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Lab } from '../scripts/lab/lab.ts'
import { succeed } from '../scripts/lab/processes.ts'
import type { Web } from '../scripts/lab/web.ts'
import type { Result } from './measure.ts'

/** Loaded into the harness: notes when each gap between the beats of a 1 ms timer began, and its length. */
const PROBE = `
import { appendFileSync } from 'node:fs'
let last = performance.now()
setInterval(() => {
  const gap = performance.now() - last
  if (gap > 3) appendFileSync(process.env.STALLS, JSON.stringify([Date.now() - gap, gap]) + '\\n')
  last = performance.now()
}, 1).unref()`

const TURNS = [
  'Add lodash',
  'Summarise missing.txt',
  'Describe the parser in src/parse.ts',
  "No, that's wrong. Use pnpm",
  '把导出改成流式写入',
  '还是不行',
]
/** Long enough for the queued analysis and a distillation. The harness is asked nothing meanwhile. */
const QUIET_MS = 1500

/** Each window runs from a turn's end until Tacit's work on it is done. */
async function playTurns(web: Web, workspace: string): Promise<[number, number][]> {
  const windows: [number, number][] = []
  for (let round = 0; round < 4; round++) {
    const sessionId = await web.open(workspace)
    for (const prompt of TURNS) {
      await web.send(sessionId, prompt)
      await sleep(QUIET_MS)
      const until = Date.now()
      const endedAt = (await web.events(sessionId)).findLast(({ type }) => type === 'turn/end')?.time
      if (!endedAt || endedAt < until - QUIET_MS - 50) throw new Error('The turn did not end in time.')
      windows.push([endedAt, until])
    }
  }
  return windows
}

async function longestStall(lab: Lab, prepare?: (web: Web) => Promise<unknown>): Promise<number> {
  const [probe, log] = [join(lab.folder, 'probe.mjs'), join(lab.folder, 'stalls.jsonl')]
  writeFileSync(probe, PROBE)
  Object.assign(lab.env, { NODE_OPTIONS: `--import=${probe}`, STALLS: log })
  const web = await lab.web()
  delete lab.env['NODE_OPTIONS']
  await prepare?.(web)
  await sleep(QUIET_MS)
  const windows = await playTurns(web, lab.workspace())
  await web.stop()
  const stalls = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as [number, number])
  // Only the part after the turn's end counts, but all of it, whether it is Tacit's or the harness's own.
  const lengths = stalls.flatMap(([start, gap]) =>
    windows.map(([from, to]) => Math.min(to, start + gap) - Math.max(from, start)),
  )
  return Math.max(0, ...lengths)
}

/** `alone` has no Tacit, and shows how much of the figure is the harness and the machine. */
export async function* stallsAtTurnEnds(lab: Lab, alone: Lab): AsyncGenerator<Result> {
  // Or Tacit's writes would queue behind the year of data that the benchmark has just written.
  await succeed('sync', [])
  const value = await longestStall(lab, (web) => web.ask('config', { patch: { autoDailyBudget: 1000 } }))
  const calls = lab.model.tacitCalls.length
  if (calls === 0) throw new Error('Tacit did no work.')
  yield {
    name: "longest stall of the event loop after a turn's end",
    value,
    unit: ' ms',
    atMost: 20,
    note: `${calls} calls by Tacit`,
  }
  yield { name: 'the same without Tacit', value: await longestStall(alone), unit: ' ms' }
}
