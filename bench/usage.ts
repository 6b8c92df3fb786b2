import { cpSync, existsSync, rmSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { succeed } from '../scripts/lab/processes.ts'
import { root } from '../scripts/set-up.js'
import { CALL_TOKENS, moments, put, writeLedger } from './data.ts'
import { TACIT, node, peakMegabytes, race, ratio, scratch } from './measure.ts'
import type { Result } from './measure.ts'

/** The path of ccusage's Node launcher, installed beside the other tools on first use. */
async function ccusage(): Promise<string> {
  const prefix = join(root, '.tools', 'ccusage')
  const folder = join(prefix, 'node_modules', 'ccusage')
  if (!existsSync(folder))
    await succeed('npm', ['install', '--prefix', prefix, '--ignore-scripts', 'ccusage@20.0.24'])
  const { bin } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8')) as {
    bin: { ccusage: string }
  }
  return join(folder, bin.ccusage)
}

/** The same calls as Claude Code logs them, with no text, in a file for each hundred. */
function writeForCcusage(home: string, calls: number): void {
  const usage = {
    input_tokens: CALL_TOKENS.inputTokens,
    output_tokens: CALL_TOKENS.outputTokens,
    cache_read_input_tokens: CALL_TOKENS.cacheReadTokens,
  }
  for (const [file, times] of Map.groupBy(moments(calls, 30), (_, index) => Math.floor(index / 100))) {
    const rows = times.map((time) => ({
      type: 'assistant',
      timestamp: new Date(time).toISOString(),
      sessionId: `s${file}`,
      requestId: `r${time}`,
      message: { id: `m${time}`, model: 'claude-sonnet-4-20250514', usage },
    }))
    put(
      join(home, '.claude', 'projects', 'shop', `s${file}.jsonl`),
      rows.map((row) => `${JSON.stringify(row)}\n`).join(''),
    )
  }
}

/** The time of a run on a copy of the day files alone: no summary, no index and no compile cache. */
function firstRun(from: string, args: string[]): number {
  using home = scratch()
  const usageIn = (folder: string): string => join(folder, 'storages', 'tacit', 'usage')
  cpSync(usageIn(from), usageIn(home.path), { recursive: true })
  rmSync(join(usageIn(home.path), 'summary.json'))
  const startedAt = performance.now()
  node(args, { DSH_HOME: home.path, HOME: home.path, NODE_COMPILE_CACHE: join(home.path, 'cache') })
  return performance.now() - startedAt
}

export async function* usage(): AsyncGenerator<Result> {
  const launcher = await ccusage()
  for (const calls of [3000, 30_000]) {
    using home = scratch()
    await writeLedger(home.path, calls, 30)
    writeForCcusage(home.path, calls)
    const env = { DSH_HOME: home.path, HOME: home.path, CLAUDE_CONFIG_DIR: join(home.path, '.claude') }
    const [ours, theirs] = [
      [TACIT, 'usage', '--range', '30d', '--json'],
      [launcher, 'daily', '--json', '--offline'],
    ]
    const counted = [
      (JSON.parse(node(ours, env)) as { selected: { totals: { tokens: { outputTokens: number } } } }).selected
        .totals.tokens.outputTokens,
      (JSON.parse(node(theirs, env)) as { totals: { outputTokens: number } }).totals.outputTokens,
    ]
    if (counted.some((tokens) => tokens !== calls * CALL_TOKENS.outputTokens))
      throw new Error(`The two counted different work: ${counted.join(', ')}`)

    const ms = await race(20, {
      bare: () => node(['-e', '0']),
      tacit: () => node(ours, env),
      ccusage: () => node(theirs, env),
    })
    const cold = await race(7, { tacit: () => firstRun(home.path, ours), ccusage: () => node(theirs, env) })
    yield ratio(`${calls} calls, first run: over ccusage`, cold.tacit, cold.ccusage)
    yield ratio(`${calls} calls, warm: over ccusage`, ms.tacit, ms.ccusage, 1)
    yield ratio(`${calls} calls, warm: over node -e 0`, ms.tacit, ms.bare, 2)
    yield {
      name: `${calls} calls, warm: peak memory`,
      value: peakMegabytes(ours, env),
      unit: ' MB',
      atMost: 100,
    }
  }
}
