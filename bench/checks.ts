// What checks add to a tool call. The plugin's real hooks and worker thread are driven by a minimal host, since
// the harness's own work on a call varies by more than the figure.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createTacit } from '../src/core/operations/create.ts'
import { dispatch } from '../src/core/operations/table.ts'
import type { Conditions } from '../src/core/records/profile/check.ts'
import { watchCalls } from '../src/plugin/checks.ts'
import { CoreThread } from '../src/plugin/core-thread.ts'
import type { Context, Events, ToolCall } from '../src/plugin/harness.ts'
import { hostOf } from '../src/plugin/host.ts'
import { WORKER, percentile, race, ratio, scratch } from './measure.ts'
import type { Result } from './measure.ts'
import { emptyRoundTrip } from './round-trip.ts'

const CALLS = 3000
const CALLS_IN_TURN = 30

const PATTERNS = [
  String.raw`:\s*any\b`,
  String.raw`console\.log\(`,
  '@ts-(ignore|nocheck)',
  String.raw`^\s*var\s`,
  'TODO|FIXME',
]

/** 25 of each kind. */
function conditionsAt(index: number): Partial<Conditions> {
  return [
    {
      commands: [
        `tool${index} install`,
        `git push --force${index}`,
        index === 0 ? 'npm install' : `npm x${index}`,
      ],
    },
    { paths: [`db/seeds${index}/**`, `**/*.gen${index}.ts`] },
    { text: `${PATTERNS[index % 5]}|legacy${index}\\(`, in: ['**/*.{ts,tsx}'] },
    { after: [`packages/p${index}/**`], run: `pnpm test${index}` },
  ][index % 4] as Partial<Conditions>
}

const code = (lines: number, name: string): string =>
  Array.from(
    { length: lines },
    (_, line) => `export const ${name}${line}: number = total(items, ${line}) // many\n`,
  ).join('')

/** Shell lines, edits of a 20 KB file, and new files of 3 KB. One call in 30 is turned back. */
function callAt(index: number): [name: string, args: object] {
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
  return [
    'bash',
    {
      command: `cd src && grep -rn "name${index}" . | sort -u | head -20 > /tmp/found.txt; git status --short`,
    },
  ]
}

async function addChecks(home: string, all: Partial<Conditions>[]): Promise<void> {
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

async function* hundredChecks(): AsyncGenerator<Result> {
  using folder = scratch()
  await using host = await hostWith(
    folder.path,
    Array.from({ length: 100 }, (_, index) => conditionsAt(index)),
  )
  const calls = []
  const pauses: number[] = []
  for (let index = 0; index < CALLS; index++) {
    if (index % CALLS_IN_TURN === 0) await host.step(1 + index / CALLS_IN_TURN)
    // The model thinks after a step begins and after a reminder, which is when the worker writes.
    pauses.push(index % CALLS_IN_TURN === 0 || calls.at(-1)?.turnedBack ? 50 : 1)
    await sleep(pauses.at(-1))
    calls.push(await host.call(...callAt(index)))
  }
  const turnedBack = calls.filter((call) => call.turnedBack).length
  if (turnedBack !== CALLS / CALLS_IN_TURN) throw new Error(`${turnedBack} calls were turned back.`)
  const times = calls.map(({ ms }) => ms)
  const note = `median ${percentile(times, 0.5).toFixed(2)} ms, first ${times[0]?.toFixed(1)} ms, ${CALLS} calls`
  yield {
    name: 'added to a tool call by 100 checks, 99th percentile',
    value: percentile(times, 0.99),
    unit: ' ms',
    atMost: 1,
    note,
  }
  yield await emptyRoundTrip(pauses)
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
