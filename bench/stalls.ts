import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Lab, pack } from '../scripts/lab/lab.ts'
import { succeed } from '../scripts/lab/processes.ts'
import type { Web } from '../scripts/lab/web.ts'
import { writeHistory } from './data.ts'
import { percentile, shown } from './measure.ts'
import type { Result } from './measure.ts'

/** Loaded into the harness. It records the start and length of each gap between the ticks of a 1 ms timer. */
const PROBE = `
import { writeFileSync } from 'node:fs'
import { isMainThread } from 'node:worker_threads'
if (isMainThread) {
  const [gaps, path] = [[], process.env.STALLS]
  let last = performance.now()
  setInterval(() => {
    const gap = performance.now() - last
    if (gap > 1.3) gaps.push([Date.now() - gap, gap])
    last = performance.now()
  }, 1).unref()
  delete process.env.NODE_OPTIONS
  process.on('exit', () => writeFileSync(path, JSON.stringify(gaps)))
}`

const PROMPTS = [
  'Add lodash',
  'Summarise missing.txt',
  'Describe the parser in src/parse.ts',
  "No, that's wrong. From now on always use pnpm",
  '把导出改成流式写入',
  '还是不行',
]
/** A 90th percentile of fewer than 100 turns is mostly noise. */
const CONVERSATIONS = 20
/** Long enough for a turn, and for the listening, analysis and distillation that follow it. */
const TURN_MS = 1500
const TARGET_MS = 5

/** A harness under the probe, and the time span of each turn that it has played. */
interface Side {
  lab: Lab
  web: Web
  spans: { from: number; turnEnd: number; to: number }[]
}

async function boot(lab: Lab): Promise<Side> {
  const probe = join(lab.folder, 'probe.mjs')
  writeFileSync(probe, PROBE)
  Object.assign(lab.env, { NODE_OPTIONS: `--import=${probe}`, STALLS: join(lab.folder, 'stalls.json') })
  return { lab, web: await lab.web(), spans: [] }
}

async function playTurn({ web, spans }: Side, sessionId: string, prompt: string): Promise<void> {
  const from = Date.now()
  await web.send(sessionId, prompt)
  await sleep(TURN_MS)
  const to = Date.now()
  const turnEnd = (await web.events(sessionId)).findLast(({ type }) => type === 'turn/end')?.time ?? 0
  if (turnEnd < from || turnEnd > to) throw new Error('The turn did not end in time. Is the machine busy?')
  spans.push({ from, turnEnd, to })
}

/** For each turn, the longest stall that began during it, and the longest that began after its end. */
async function longestStalls({ lab, web, spans }: Side): Promise<Record<'during' | 'after', number[]>> {
  await web.stop()
  const gaps = JSON.parse(readFileSync(join(lab.folder, 'stalls.json'), 'utf8')) as [number, number][]
  const longest = (from: number, to: number): number =>
    Math.max(1, ...gaps.filter(([start]) => start >= from && start < to).map(([, length]) => length))
  return {
    during: spans.map(({ from, turnEnd }) => longest(from - 2, turnEnd)),
    after: spans.map(({ turnEnd, to }) => longest(turnEnd, to)),
  }
}

function added(name: string, withTacit: number, without: number, atMost?: number): Result {
  const note = `${shown(withTacit)} ms with Tacit, ${shown(without)} ms without`
  return { name, value: withTacit - without, unit: ' ms', note, ...(atMost !== undefined && { atMost }) }
}

/** Two harnesses, one with Tacit and a year of its data, take turns at the same conversations. */
export async function* stalls(): AsyncGenerator<Result> {
  const [lab, bare] = [await Lab.create(), await Lab.create()]
  try {
    await lab.install('web', await pack(lab.folder))
    await writeHistory(lab.home, 365)
    // Otherwise Tacit's writes would queue behind the data that was just written.
    await succeed('sync', [])
    const [ours, theirs] = [await boot(lab), await boot(bare)]
    await ours.web.ask('config', { patch: { autoDailyBudget: 1000 } })
    await sleep(TURN_MS)
    for (let round = 0; round < CONVERSATIONS; round++) {
      const [a, b] = [await ours.web.open(lab.workspace()), await theirs.web.open(bare.workspace())]
      for (const prompt of PROMPTS) {
        await playTurn(ours, a, prompt)
        await playTurn(theirs, b, prompt)
      }
    }
    if (lab.model.tacitCalls.length === 0) throw new Error('Tacit did no work.')
    const [withTacit, without] = [await longestStalls(ours), await longestStalls(theirs)]
    for (const phase of ['during', 'after'] as const) {
      const [a, b] = [withTacit[phase], without[phase]]
      const name = `added to the longest stall ${phase} a turn`
      yield added(`${name}, median of ${a.length}`, percentile(a, 0.5), percentile(b, 0.5), TARGET_MS)
      yield added(`${name}, 90th percentile`, percentile(a, 0.9), percentile(b, 0.9), TARGET_MS)
      // One sample on each side, so it has no target.
      yield added(`${name}, maximum`, Math.max(...a), Math.max(...b))
    }
  } finally {
    await Promise.all([lab.dispose(), bare.dispose()])
  }
}
