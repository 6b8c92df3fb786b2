// What checks add to a tool call. The plugin's real hooks and worker thread are driven by a minimal host, since
// the harness's own work on a call varies by more than the figure. The real harness then gives the scale.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Lab } from '../scripts/lab/lab.ts'
import { createTacit } from '../src/core/operations/create.ts'
import { dispatch } from '../src/core/operations/table.ts'
import type { Conditions } from '../src/core/records/profile/check.ts'
import { watchCalls } from '../src/plugin/checks.ts'
import { CoreThread } from '../src/plugin/core-thread.ts'
import type { Context, Events, ToolCall } from '../src/plugin/harness.ts'
import { hostOf } from '../src/plugin/host.ts'
import { WORKER, percentile, race, ratio, scratch, shown } from './measure.ts'
import type { Result } from './measure.ts'

const CALLS = 1500
const HARNESS_CALLS = 21
const CALLS_IN_TURN = 30

const PATTERNS = [
  String.raw`:\s*any\b`,
  String.raw`console\.log\(`,
  '@ts-(ignore|nocheck)',
  String.raw`^\s*var\s`,
  'TODO|FIXME',
]

/** 20 of each kind. Half of those for commands and paths have a condition. */
export function conditionsAt(index: number): Partial<Conditions> {
  return [
    {
      commands: [
        `tool${index} install`,
        `git push --force${index}`,
        index === 0 ? 'npm install' : `npm x${index}`,
      ],
      ...(index % 2 === 1 && { unless: '--offline', branch: 'main' }),
    },
    { paths: [`db/seeds${index}/**`, `**/*.gen${index}.ts`], existing: index % 2 === 1 },
    { read: [`**/.env${index}`] },
    { text: `${PATTERNS[Math.floor(index / 5) % 5]}|legacy${index}\\(`, in: ['**/*.{ts,tsx}'] },
    { after: [`packages/p${index}/**`], run: `pnpm test${index}` },
  ][index % 5] as Partial<Conditions>
}

export const code = (lines: number, name: string): string =>
  Array.from(
    { length: lines },
    (_, line) => `export const ${name}${line}: number = total(items, ${line}) // many\n`,
  ).join('')

const shellLine = (index: number): string =>
  `cd src && grep -rn "name${index}" . | sort -u | head -20 > ../found.txt; git status --short`

/** Shell lines, reads, edits of a 20 KB file, and new files of 3 KB. One call in 30 is turned back. */
export function callAt(index: number): [name: string, args: object] {
  if (index % CALLS_IN_TURN === 7) return ['bash', { command: `cd web && npm install left-pad@${index}` }]
  if (index % 10 === 0) return ['write', { file_path: `src/new${index}.ts`, content: code(50, 'fresh') }]
  if (index % 10 < 4)
    return [
      'edit',
      {
        file_path: 'src/a.ts',
        old_string: 'export const kept150:',
        new_string: `${code(5, 'added')}export const kept150:`,
      },
    ]
  if (index % 10 === 4) return ['read', { file_path: 'src/a.ts' }]
  return ['bash', { command: shellLine(index) }]
}

export async function addChecks(home: string, all: Partial<Conditions>[]): Promise<void> {
  const tacit = createTacit({ home })
  for (const [index, conditions] of all.entries()) {
    const added = await dispatch(tacit, 'directives', { action: 'add', text: `Keep rule ${index}.` })
    const set = await dispatch(tacit, 'check-set', {
      id: (added.ok && added.directive?.id) || '',
      conditions,
      state: 'armed',
    })
    if (!set.ok) throw new Error(`${set.code}: ${set.detail}`)
  }
  await tacit.store.close()
}

interface Host extends AsyncDisposable {
  step(turn: number): Promise<unknown>
  /** How long the call waited for Tacit, and for how much of that this thread was busy. */
  call(name: string, args: object): Promise<{ ms: number; busyMs: number; turnedBack: boolean }>
}

async function hostWith(folder: string, conditions: Partial<Conditions>[]): Promise<Host> {
  const [home, cwd] = [join(folder, 'home'), join(folder, 'project')]
  mkdirSync(join(cwd, 'src'), { recursive: true })
  writeFileSync(join(cwd, 'src', 'a.ts'), code(320, 'kept'))
  await addChecks(home, conditions)
  process.env['DSH_HOME'] = home
  const hooks = {} as Events
  const ctx = {
    get: () => undefined,
    on: (name: string, hook: unknown) => Reflect.set(hooks, name, hook),
  } as unknown as Context
  const core = new CoreThread(hostOf(ctx), undefined, WORKER)
  watchCalls(ctx, core)
  const { signal } = new AbortController()
  const agent = { session: { id: 's1', header: { id: 's1', cwd } }, steer() {} }
  return {
    step: (turn) =>
      hooks['agent/pre-step']({ agent, turn, step: 1, messages: [], signal }, async () => ({
        kind: 'enter',
      })),
    async call(name, args) {
      const call: ToolCall = { name, arguments: args, agent, signal }
      const [start, before] = [performance.now(), performance.eventLoopUtilization()]
      const { kind } = await hooks['tools/pre-execute'](call, async () => ({ kind: 'allow' }))
      await hooks['tools/post-execute'](call, { isError: kind === 'deny' }, async () => ({}))
      return {
        ms: performance.now() - start,
        busyMs: performance.eventLoopUtilization(before).active,
        turnedBack: kind === 'deny',
      }
    },
    [Symbol.asyncDispose]: () => core.stop(),
  }
}

/** The median time from a `bash` call to its result in the log of a real harness that has no Tacit. */
async function harnessCallMs(): Promise<number> {
  const lab = await Lab.create()
  try {
    const cwd = lab.workspace()
    mkdirSync(join(cwd, 'src'))
    writeFileSync(join(cwd, 'src', 'a.ts'), code(320, 'kept'))
    let made = 0
    lab.model.respond = ({ kind }) =>
      kind === 'agent' && made < HARNESS_CALLS
        ? { tool: { name: 'bash', args: { command: shellLine(made++), description: 'Search' } } }
        : undefined
    const web = await lab.web()
    const sessionId = await web.open(cwd)
    await web.say(sessionId, 'Search the code')
    const events = await web.events(sessionId)
    const timesOf = (wanted: string): number[] =>
      events.filter(({ type }) => type === wanted).map(({ time }) => time)
    const [starts, ends] = [timesOf('tool/call'), timesOf('tool/result')]
    if (ends.length !== HARNESS_CALLS || !existsSync(join(cwd, 'found.txt')))
      throw new Error('The harness did not run the commands.')
    return percentile(
      ends.map((end, index) => end - (starts[index] ?? end)),
      0.5,
    )
  } finally {
    await lab.dispose()
  }
}

async function* hundredChecks(): AsyncGenerator<Result> {
  using folder = scratch()
  await using host = await hostWith(
    folder.path,
    Array.from({ length: 100 }, (_, index) => conditionsAt(index)),
  )
  const calls: Awaited<ReturnType<Host['call']>>[] = []
  for (let index = 0; index < CALLS; index++) {
    if (index % CALLS_IN_TURN === 0) await host.step(1 + index / CALLS_IN_TURN)
    // The model thinks after a step begins and after a reminder, which is when the worker writes.
    await sleep(index % CALLS_IN_TURN === 0 || calls.at(-1)?.turnedBack ? 50 : 1)
    calls.push(await host.call(...callAt(index)))
  }
  const turnedBack = calls.filter((call) => call.turnedBack).length
  if (turnedBack !== CALLS / CALLS_IN_TURN) throw new Error(`${turnedBack} calls were turned back.`)
  const times = calls.map(({ ms }) => ms)
  const [median, bashMs] = [percentile(times, 0.5), await harnessCallMs()]
  const note = `first ${times[0]?.toFixed(1)} ms, ${CALLS} calls`
  yield { name: 'added to a tool call by 100 checks, median', value: median, unit: ' ms', atMost: 1, note }
  yield {
    name: "that, as a share of the harness's own bash call",
    value: (100 * median) / bashMs,
    unit: '%',
    note: `${shown(median)} ms / ${shown(bashMs)} ms`,
  }
  const big = { file_path: 'src/big.ts', content: code(160_000, 'big') }
  const { write } = await race(9, { write: async () => (await host.call('write', big)).ms })
  yield {
    name: 'added to a 10 MB write, whose text is not read, median',
    value: write,
    unit: ' ms',
    atMost: 5,
  }
  const stall = Math.max(...calls.map(({ busyMs }) => busyMs))
  yield { name: "longest that one call kept the harness's thread busy", value: stall, unit: ' ms', atMost: 5 }
}

async function* backtracking(): AsyncGenerator<Result> {
  using folder = scratch()
  await using host = await hostWith(folder.path, [{ text: String.raw`^(a+)+\b$` }])
  await host.step(1)
  const timeOf = async (size: number): Promise<number> => {
    const times = []
    for (let round = 0; round < 9; round++)
      times.push((await host.call('write', { file_path: 'a.txt', content: `${'a'.repeat(size - 1)}!` })).ms)
    return percentile(times, 0.5)
  }
  const [large, small] = [await timeOf(200_000), await timeOf(20_000)]
  yield ratio('a pattern built to backtrack, on ten times the text', large, small, 15)
}

export async function* checks(): AsyncGenerator<Result> {
  yield* hundredChecks()
  yield* backtracking()
}
