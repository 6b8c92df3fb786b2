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

/** The largest is measured only for memory, to show whether that levels off. */
const [FEW, MANY, MOST] = [1000, 10_000, 30_000]

function growth(name: string, before = 0, after = 0): Result {
  const note = `${Math.round(after)} MB / ${Math.round(before)} MB`
  return { name: `peak memory, ${name}`, value: after / before, unit: '×', atMost: 1.25, note }
}

export async function* scan(): AsyncGenerator<Result> {
  const peaks: number[] = []
  for (const count of [FEW, MANY, MOST]) {
    using home = scratch()
    for (const [index, time] of moments(count, 365).entries())
      writeLog(home.path, conversation(`session-${index}`, 6, time - 60_000))
    const [command, env] = [[TACIT, 'scan', '--json'], { DSH_HOME: home.path }]
    peaks.push(peakMegabytes(command, env))
    if (count === MOST) break
    const scanAll = (): void => {
      const { turns } = JSON.parse(node(command, env)) as { turns: number }
      if (turns !== count * 6) throw new Error(`The scan found ${turns} turns.`)
    }
    const ms = await race(count === FEW ? 7 : 1, {
      baseline: () => node(['-e', BASELINE], env),
      forget: () => rmSync(join(home.path, 'storages'), { recursive: true, force: true }),
      first: scanAll,
      again: scanAll,
    })
    yield ratio(`${count} conversations: over decompressing and parsing`, ms.first, ms.baseline, 2)
    yield ratio(`${count} conversations: an unchanged rescan over the first`, ms.again, ms.first, 0.1)
  }
  yield growth(`${MANY} conversations over ${FEW}`, peaks[0], peaks[1])
  yield growth(`${MOST} conversations over ${MANY}`, peaks[1], peaks[2])
}
