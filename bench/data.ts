import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { logOf } from '../scripts/lab/logs.ts'
import type { LogScript, TurnScript } from '../scripts/lab/logs.ts'
import { seededRandom } from '../scripts/lab/random.ts'
import { DAY_MS, dayOf } from '../src/core/base/calendar.ts'
import { sumTotals, totalsOf } from '../src/core/base/totals.ts'
import { createTacit } from '../src/core/operations/create.ts'
import { dispatch } from '../src/core/operations/table.ts'
import { keepHouse } from '../src/core/upkeep/housekeeping.ts'

// Synthetic, but in the shapes and at about the sizes of real data.

export const PROMPTS = [
  'Add a retry with backoff to the upload client in src/net/upload.ts, and cover it with a test',
  'Why does the cart total differ between the list page and the checkout page?',
  "No, that's the wrong file. The live handler is in src/checkout/v2.",
  'go ahead',
  '把订单导出改成流式写入，避免大文件时内存占用过高，并补上单元测试',
  'Rename getUser to fetchUser across the api package and update its callers. Keep the old name as a deprecated alias, and note the change in the changelog.',
  'Now write the migration for the new invoices table',
  'Summarise what changed since the last release',
]

const WORDS =
  'const return await import export function order user cart total items price request response config value index length error string'.split(
    ' ',
  )
const random = seededRandom('data')
const CORPUS = Array.from(
  { length: 40_000 },
  (_, index) => `${WORDS[Math.floor(random() * WORDS.length)]}${['(', '.', ' = ', ' ', ')\n  '][index % 5]}`,
).join('')

function code(length: number): string {
  const start = Math.floor(random() * (CORPUS.length - length))
  return CORPUS.slice(start, start + length)
}

/** Four tool calls a turn with 1.5 KB results, and a 600-character answer; one turn in eight is messy. */
export function conversation(id: string, turns: number, startAt: number): LogScript {
  const turn = (): TurnScript => ({
    prompt: PROMPTS[Math.floor(random() * PROMPTS.length)] ?? '',
    answer: code(600),
    tools: Array.from({ length: 4 }, () => ({
      args: JSON.stringify({ command: code(150) }),
      result: code(1500),
      error: random() < 1 / 30,
    })),
  })
  return {
    id,
    cwd: `/work/project-${Math.floor(random() * 8)}`,
    startAt,
    system: code(4000),
    turns: Array.from({ length: turns }, turn),
  }
}

export const linesOf = (script: LogScript): string[] =>
  logOf(script)
    .writes.flat()
    .map((row) => JSON.stringify(row))

export function put(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
}

/** Spread evenly over the `days` that end now, oldest first. */
export function moments(count: number, days: number): number[] {
  const now = Date.now()
  return Array.from({ length: count }, (_, index) =>
    Math.round(now - (1 - (index + 1) / count) * (days - 1) * DAY_MS),
  )
}

export const CALL_TOKENS = {
  inputTokens: 2000,
  outputTokens: 500,
  cacheReadTokens: 1000,
  cacheWriteTokens: 0,
  reasoningTokens: 100,
}

/** Day files as Tacit 0.x wrote them, one call a run. Housekeeping then works out the summary, as a harness's first start would. */
export async function writeLedger(home: string, calls: number, days: number): Promise<void> {
  const runs = moments(calls, days).map((startedAt, index) => {
    const about = {
      startedAt,
      model: 'deepseek-v4-flash',
      provider: 'deepseek-official',
      sessionId: `session-${index >> 2}`,
      turn: 1 + (index % 4),
    }
    const priced = {
      source: 'bundled',
      tier: 'offPeak',
      rates: { cacheHit: 0.003, cacheMiss: 0.15, output: 0.6 },
      asOf: '2026-09-21',
      usd: 0.0005 + random() / 1000,
    }
    const runId = `u${startedAt.toString(36)}aa-${index.toString(36)}`
    const attempt = {
      id: `${runId}:0`,
      op: 'analysis',
      ...about,
      durationMs: 4000,
      reasoningEffort: 'low',
      finish: 'tool-calls',
      status: 'ok',
      code: '',
      usage: CALL_TOKENS,
      priced,
    }
    const trigger = ['auto', 'correction', 'good'][index % 3]
    return {
      runId,
      type: 'analysis',
      trigger,
      ...about,
      endedAt: startedAt,
      status: 'success',
      workspace: 'shop',
      results: { ok: 1 },
      attempts: [attempt],
      totals: sumTotals([totalsOf(attempt)]),
    }
  })
  const tacit = createTacit({ home })
  for (const [day, ofDay] of Map.groupBy(runs, ({ startedAt }) => dayOf(startedAt))) {
    put(tacit.store.path(`usage/${day}.json`), JSON.stringify({ version: 1, day, runs: ofDay }, null, 2))
  }
  await dispatch(tacit, 'config', { patch: { costHistoryDays: 365 } })
  await keepHouse(tacit)
  await tacit.store.close()
}

/** At the rate of 11,000 reports and 50,000 turns a year, with a call for each report and eight directives that every conversation held. */
export async function writeHistory(home: string, days: number): Promise<void> {
  const [reports, turns] = [11_000, 50_000].map((perYear) => Math.round((perYear * days) / 365)) as [
    number,
    number,
  ]
  const tacit = createTacit({ home })
  const directives = Array.from({ length: 8 }, (_, index) => ({
    id: `d${index}`,
    text: `Keep to house rule number ${index} in every change.`,
    createdAt: 1,
  }))
  put(tacit.store.path('profile.json'), JSON.stringify({ directives }))
  for (const [index, time] of moments(reports, days).entries()) {
    const problems = [{ kind: 'missing-context', severity: 'medium', what: code(150), why: code(100) }]
    const report = {
      ok: true,
      turn: 1 + (index % 3),
      time,
      model: 'deepseek-v4-flash',
      problems,
      improvedPrompt: code(300),
      explanation: code(200),
      trigger: 'auto',
      promptExcerpt: code(150),
      cwd: '/work/shop',
    }
    put(
      join(tacit.store.root, 'reports', `session-${Math.floor(index / 3)}`, `${report.turn}.json`),
      JSON.stringify(report, null, 2),
    )
  }
  await tacit.store.write((tx) => {
    for (const [index, time] of moments(turns, days).entries()) {
      const [session, turn, corrected] = [
        `session-${Math.floor(index / 6)}`,
        1 + (index % 6),
        Number(random() < 0.15),
      ]
      const columns = 'session, turn, cwd, endedAt, messy, steered, tokens, usd, detected'
      tx.run(
        `INSERT INTO turns (${columns}) VALUES (?, ?, '/work/shop', ?, ?, 1, 46000, 0.0015, ?)`,
        session,
        turn,
        time,
        Number(random() < 0.12),
        corrected,
      )
      if (corrected && random() < 0.2)
        tx.run('INSERT INTO mistakes VALUES (?, ?, ?, ?)', `d${index % 8}`, session, turn, time)
      for (const { id } of turn === 1 ? directives : [])
        tx.run('INSERT INTO holdings VALUES (?1, ?2, 1, ?3, NULL, ?3, ?2, NULL)', id, session, time)
    }
  })
  await tacit.store.close()
  await writeLedger(home, reports, days)
}
