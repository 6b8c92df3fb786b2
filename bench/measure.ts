import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { temporaryFolder } from '../scripts/lab/lab.ts'
import { root } from '../scripts/set-up.js'

export interface Result {
  name: string
  value: number
  unit: string
  atMost?: number
  atLeast?: number
  /** The figures that a ratio was made of. */
  note?: string
}

export const TACIT = join(root, 'bin', 'tacit.js')

/** The worker thread as it ships. */
export const WORKER = join(root, 'dist', 'worker.js')

export function percentile(values: readonly number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ??
    Number.NaN
  )
}

/** Work that times itself returns its milliseconds. */
type Work = () => unknown

/** The median time of each piece of work. They alternate, so that a busy machine slows them all alike. The first round only warms up. */
export async function race<Name extends string>(
  rounds: number,
  work: Record<Name, Work>,
): Promise<Record<Name, number>> {
  const times = new Map(Object.keys(work).map((name) => [name as Name, [] as number[]]))
  for (let round = 0; round <= rounds; round++) {
    for (const [name, list] of times) {
      const startedAt = performance.now()
      const own = await work[name]()
      if (round > 0) list.push(typeof own === 'number' ? own : performance.now() - startedAt)
    }
  }
  return Object.fromEntries([...times].map(([name, list]) => [name, percentile(list, 0.5)])) as Record<
    Name,
    number
  >
}

export const shown = (value: number): string => String(Number(value.toPrecision(3)))

export function ratio(name: string, ms: number, baseMs: number, atMost?: number): Result {
  return {
    name,
    value: ms / baseMs,
    unit: '×',
    ...(atMost !== undefined && { atMost }),
    note: `${shown(ms)} ms / ${shown(baseMs)} ms`,
  }
}

/** Runs Node to its end, and returns its stdout. */
export function node(args: string[], env: NodeJS.ProcessEnv = {}): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  })
  if (status !== 0)
    throw new Error(`node ${args.join(' ')} ended with ${status}\n${stdout.slice(0, 500)}${stderr}`)
  return stdout
}

/** Read from Linux's /proc, because a child's `resourceUsage` starts at its parent's peak. */
export function peakMegabytes(args: string[], env: NodeJS.ProcessEnv = {}): number {
  const probe =
    'import fs from "node:fs"; process.on("exit", () => fs.writeSync(1, fs.readFileSync("/proc/self/status")))'
  return (
    Number(/VmHWM:\s+(\d+)/.exec(node(['--import', `data:text/javascript,${probe}`, ...args], env))?.[1]) /
    1024
  )
}

export function scratch(): { path: string } & Disposable {
  const path = temporaryFolder()
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }) }
}
