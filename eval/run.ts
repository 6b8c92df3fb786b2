import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { temporaryFolder } from '../scripts/lab/lab.ts'
import { needHarness } from '../scripts/set-up.js'
import { startHarness } from './harness.ts'
import { USAGE_ERROR, readOptions } from './options.ts'
import type { Options } from './options.ts'
import { textOf } from './print.ts'
import { reportOf } from './report.ts'
import { runSuite } from './suite.ts'
import type { Ran, Stop } from './suite.ts'

const EXIT_CODES: Record<Stop['reason'], number> = {
  limit: 1,
  'harness-failed': 1,
  refused: USAGE_ERROR,
  interrupted: 130,
}

function refuse({ json }: Options, code: string, detail: string): number {
  console.error(detail)
  if (json) console.log(JSON.stringify({ ok: false, code, detail }))
  return USAGE_ERROR
}

async function measure({ cases, concurrency, limit, model }: Options): Promise<Ran> {
  const interrupted = new AbortController()
  const { signal } = interrupted
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interrupted.abort())
  const folder = temporaryFolder()
  const harness = startHarness(folder)
  signal.addEventListener('abort', () => void harness.stop())
  const progress = (text: string): unknown => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`)
  try {
    const port = await harness.ready
    if (typeof port === 'string') {
      const stopped: Stop = signal.aborted
        ? { reason: 'interrupted', detail: '' }
        : { reason: 'harness-failed', detail: port }
      return { outcomes: new Map(), spent: new Map(), stopped }
    }
    return await runSuite(cases, {
      port,
      model,
      concurrency,
      signal,
      limitUsd: limit,
      folder: join(folder, 'cases'),
      onProgress: (done) => progress(`${done} of ${cases.length}`),
    })
  } finally {
    progress('')
    await harness.stop()
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 })
  }
}

async function main(options: Options): Promise<number> {
  const { cases, limit, model, json } = options
  if (options.list) {
    const ids = cases.map(({ id }) => id)
    console.log(json ? JSON.stringify(ids) : ids.join('\n'))
    return 0
  }
  if (!process.env['DEEPSEEK_API_KEY']?.trim())
    return refuse(
      options,
      'no-api-key',
      'DEEPSEEK_API_KEY is not set. The eval calls a real model, so it needs your key.',
    )
  const url = URL.parse(process.env['DEEPSEEK_BASE_URL']?.trim() || 'https://api.deepseek.com')
  if (!url || !/^https?:$/.test(url.protocol))
    return refuse(options, 'bad-request', 'DEEPSEEK_BASE_URL is not an http or https address.')
  // The rest of an address may hold a password or a token.
  const baseUrl = url.origin

  await needHarness()
  console.error(`Cases: ${cases.length}. Model: ${model} at ${baseUrl}. Limit: $${limit}.`)
  const report = reportOf(cases, await measure(options), { baseUrl, model, limitUsd: limit })
  console.log(json ? JSON.stringify(report, null, 2) : textOf(report))
  return report.stopped ? EXIT_CODES[report.stopped.reason] : Number(!report.ok)
}

process.exitCode = await main(readOptions())
