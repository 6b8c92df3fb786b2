import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeLog } from '../scripts/lab/logs.ts'
import { conversation, moments } from './data.ts'
import { TACIT, node, peakMegabytes, race, ratio, scratch } from './measure.ts'
import type { Result } from './measure.ts'

/** The least that reading the logs takes: every frame decompressed, and every line parsed. */
const BASELINE = `
const { readFileSync, readdirSync } = require('node:fs'), { zstdDecompressSync } = require('node:zlib')
const root = process.env.DSH_HOME + '/sessions/'
for (const project of readdirSync(root)) for (const id of readdirSync(root + project)) {
  for (let rest = readFileSync(root + project + '/' + id + '/session.jsonl.zstd'); rest.length > 0; ) {
    const { buffer, engine } = zstdDecompressSync(rest, { info: true })
    for (const line of buffer.toString().split('\\n')) if (line) JSON.parse(line)
    rest = rest.subarray(engine.bytesWritten)
  }
}`

/** A small young heap is collected often, which tells what a scan keeps from what is only garbage. */
const SMALL_HEAP = '--max-semi-space-size=4'

function growth(name: string, [few = 0, many = 0]: number[]): Result {
  const note = `${Math.round(many)} MB / ${Math.round(few)} MB`
  return { name, value: many / few, unit: '×', atMost: 1.25, note }
}

export async function* scan(): AsyncGenerator<Result> {
  const peaks: number[] = []
  const smallPeaks: number[] = []
  for (const count of [1000, 10_000]) {
    using home = scratch()
    for (const [index, time] of moments(count, 365).entries())
      writeLog(home.path, conversation(`session-${index}`, 6, time - 60_000))
    const [command, env] = [[TACIT, 'scan', '--json'], { DSH_HOME: home.path }]
    const forget = (): void => rmSync(join(home.path, 'storages'), { recursive: true, force: true })
    const scanAll = (): void => {
      const { turns } = JSON.parse(node(command, env)) as { turns: number }
      if (turns !== count * 6) throw new Error(`The scan found ${turns} turns.`)
    }
    const ms = await race(count > 1000 ? 3 : 11, {
      baseline: () => node(['-e', BASELINE], env),
      forget,
      first: scanAll,
      again: scanAll,
    })
    yield ratio(`${count} conversations: over decompressing and parsing`, ms.first, ms.baseline, 2)
    yield ratio(`${count} conversations: an unchanged rescan over the first`, ms.again, ms.first, 0.1)
    forget()
    peaks.push(peakMegabytes(command, env))
    forget()
    smallPeaks.push(peakMegabytes([SMALL_HEAP, ...command], env))
  }
  yield growth('peak memory, ten times the logs', peaks)
  yield growth(`the same with ${SMALL_HEAP}`, smallPeaks)
}
