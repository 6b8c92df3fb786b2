// `tacit listen` on a made-up history of Claude Code: how fast it reads, in how much memory, and what it costs.
import { join } from 'node:path'
import { meteredModel } from '../scripts/lab/instant-model.ts'
import { claudeRow, jsonLines, writeLogFile } from '../scripts/lab/other-agents.ts'
import { createTacit } from '../src/core/operations/create.ts'
import { dispatch } from '../src/core/operations/table.ts'
import { OFF_PEAK, messageOf } from './listening-cost.ts'
import { TACIT, node, peakMegabytes, race, ratio, scratch, shown } from './measure.ts'
import type { Result } from './measure.ts'

const [FILES, TURNS, WORKSPACES] = [250, 40, 10]
const MESSAGES = FILES * TURNS
/** With these, a turn takes 100 KB and the history 1 GB. */
const TOOL_CALLS = 20
const OUTPUT = 'export const total = (rows) => rows.reduce((sum, row) => sum + row["price"], 0)\n'.repeat(27)

function writeHistory(folder: string, toolCalls: number): number {
  let bytes = 0
  for (let file = 0; file < FILES; file++) {
    const [id, cwd] = [`session-${file}`, `/code/project-${file % WORKSPACES}`]
    const rows = Array.from({ length: TURNS }, (_, turn) => {
      const n = file * TURNS + turn
      const time = OFF_PEAK - (MESSAGES - n) * 60_000
      const steps = Array.from({ length: toolCalls }, (_unused, step) => {
        const call = { type: 'tool_use', id: `call-${n}-${step}`, name: 'Read', input: { file_path: 'a.js' } }
        const result = { type: 'tool_result', tool_use_id: call.id, content: OUTPUT }
        return [
          claudeRow(id, cwd, time + 2 * step + 1, [call], { type: 'assistant' }),
          claudeRow(id, cwd, time + 2 * step + 2, [result], { toolUseResult: { content: OUTPUT } }),
        ]
      })
      return [claudeRow(id, cwd, time, messageOf(n + 1)), ...steps.flat()]
    })
    const text = jsonLines(rows.flat())
    writeLogFile(join(folder, `${id}.jsonl`), text)
    bytes += text.length
  }
  return bytes
}

const PARSE_LINES = `
  const { createReadStream, readdirSync } = require('node:fs')
  const { createInterface } = require('node:readline')
  ;(async (folder) => {
    for (const name of readdirSync(folder))
      for await (const line of createInterface({ input: createReadStream(folder + '/' + name) })) JSON.parse(line)
  })(process.argv[1])`

export async function* pastReading(): AsyncGenerator<Result> {
  using home = scratch()
  const logs = join(home.path, 'logs')
  const size = `${shown(writeHistory(logs, TOOL_CALLS) / 1e9)} GB`
  const args = [TACIT, 'listen', '--from', logs, '--dry-run', '--json']
  // With no harness on the PATH, the dry run does not start one to ask for its provider.
  const env = { DSH_HOME: join(home.path, 'dsh'), HOME: home.path, PATH: '', TACIT_DSH: '' }
  const ms = await race(3, {
    parse: () => void node(['-e', PARSE_LINES, logs]),
    tacit() {
      if (!node(args, env).includes(`"messages": ${MESSAGES},`))
        throw new Error('Not every message was found.')
    },
  })
  yield ratio(`tacit listen --dry-run over parsing each line, ${size}`, ms.tacit, ms.parse, 1.5)
  yield { name: 'its peak memory', value: peakMegabytes(args, env), unit: ' MB', atMost: 200 }
}

export async function* pastCost(): AsyncGenerator<Result> {
  using home = scratch()
  const from = join(home.path, 'logs')
  writeHistory(from, 0)
  let now = OFF_PEAK
  const tacit = createTacit({ home: home.path, now: () => now++, model: meteredModel() })
  const preview = await dispatch(tacit, 'past-files-preview', { from })
  const answer = await dispatch(tacit, 'past-files-listen', { from, providers: ['deepseek-official'] })
  await tacit.store.close()
  if (!preview.ok || !answer.ok || !answer.run || answer.listened !== MESSAGES)
    throw new Error(`Not every message was listened to: ${answer.code}`)
  yield {
    name: `${MESSAGES} messages`,
    value: answer.run.usdKnown,
    unit: ' USD',
    atMost: 0.5,
    note: `off-peak; peak is double. The estimate was ${shown(preview.estimateUsd)}`,
  }
}
