import { once } from 'node:events'
import { cpSync } from 'node:fs'
import { request } from 'node:http'
import { join, resolve } from 'node:path'
import { json } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { start } from '../../scripts/lab/processes.ts'
import { installedLab } from '../support/lab.ts'
import { zoneAtNoon } from '../support/noon.ts'

let lab, web, sessionId

beforeAll(async () => {
  lab = await installedLab()
  lab.env.TZ = zoneAtNoon()
  cpSync(join(import.meta.dirname, '../fixtures/tacit-0.x'), lab.store, { recursive: true })
  web = await lab.web('--trusted-host', 'box.example')
  await web.ask('config', { patch: { autoAnalyze: false, enrichPrompts: false, directiveEvery: 100 } })
  sessionId = await web.open(lab.workspace())
  for (const prompt of ['Add lodash', 'No, use pnpm', 'Add a footer', 'ok']) await web.say(sessionId, prompt)
})
afterAll(() => lab.dispose())

/** Through node:http, since fetch will not send a `Host` of the caller's choosing. */
async function send(name, body, { method = 'POST', ...headers } = {}) {
  const outgoing = request(`${web.url}/api/tacit/${name}`, {
    method,
    headers: { 'content-type': 'application/json', cookie: web.cookie, ...headers },
  })
  const [response] = await once(
    outgoing.end(typeof body === 'object' ? JSON.stringify(body) : body),
    'response',
  )
  return { status: response.statusCode, body: await json(response) }
}

const fields = (names) =>
  Object.fromEntries(names.split(' ').map((name) => [name, expect.toSatisfy((value) => value !== undefined)]))
const TOTALS = fields(
  'attempts billedCalls failedCalls unmeteredCalls unpricedCalls tokens usdKnown failedUsd',
)
const PERIOD = { ...TOTALS, ...fields('avgAnalysisUsd cachedInputRate repairUsd failedOrRepairUsd') }
const RUN = { ...TOTALS, ...fields('runId type status') }
const PROFILE = fields(
  'analyzedCount patterns updatedAt styleRules feedbackLog pendingDistill directives analysesSinceDirectives workspaceSeenAt',
)
const REPORT = fields('ok turn time model problems improvedPrompt explanation trigger promptExcerpt cwd')
const PRICING = {
  ...fields('source asOf refreshedAt tierNow fallback'),
  rates: { 'deepseek-v4-pro': { offPeak: fields('cacheHit cacheMiss output'), peak: {} } },
}
const STEERING = fields('enabled text')

async function succeeds(name, input, shape) {
  const { status, body } = await send(name, input)
  expect({ name, status, ...body }).toMatchObject({
    name,
    status: 200,
    ok: true,
    code: '',
    detail: '',
    ...shape,
  })
  return body
}

test("each of Tacit 0.x's 19 routes answers in its shape", async () => {
  const bootstrap = fields(
    'running done total startedAt runId billedCalls unpricedCalls usdKnown tokensTotal',
  )
  await succeeds('state', '', {
    config: { model: 'deepseek-v4-pro' },
    profile: PROFILE,
    auto: fields('today budget'),
    steering: STEERING,
    workspaces: expect.arrayContaining([{ cwd: resolve('/home/user/shop-api'), label: 'shop-api' }]),
    bootstrap,
  })
  await succeeds(
    'analyze',
    { sessionId, turn: 1 },
    { report: { ...REPORT, followUp: 'No, use pnpm' }, profile: PROFILE, run: RUN },
  )
  await succeeds(
    'analyze-batch',
    { sessionId, turns: [2, 1] },
    {
      results: [
        { turn: 1, ok: false, code: 'already-analyzed', report: null },
        { turn: 2, ok: true, report: REPORT },
      ],
      profile: PROFILE,
      run: RUN,
    },
  )
  await succeeds('reports', { sessionId }, { message: '', reports: { 1: REPORT, 2: REPORT } })
  await succeeds(
    'history',
    { limit: 1 },
    {
      entries: [
        {
          ...fields('turn time model promptExcerpt improvedPrompt trigger cwd'),
          sessionId,
          sessionLabel: 'project',
        },
      ],
    },
  )
  await succeeds(
    'bootstrap-preview',
    {},
    {
      eligible: 1,
      skipped: 3,
      limit: 20,
      model: 'deepseek-v4-pro',
      estimate: fields('usd basis samples perAnalysisUsd'),
    },
  )
  await succeeds(
    'bootstrap',
    {},
    { analyzed: 1, skipped: 3, directives: expect.any(Number), run: { ...RUN, attempts: 2 } },
  )
  const { rewriteId, run } = await succeeds(
    'improve',
    { sessionId: 'unknown', draft: 'fix it' },
    { ...fields('improved rationale rewriteId patternsUsed'), run: RUN },
  )
  await succeeds('applied', { sessionId, rewriteId }, {})
  await succeeds(
    'feedback',
    { rewriteId, verdict: 'down', reason: 'Too long' },
    { profile: { ...PROFILE, pendingDistill: 1 } },
  )

  const id = 'dmtjw1hpc-2'
  const actions = [
    { action: 'start-trial' },
    { action: 'toggle', enabled: false },
    { action: 'rescope', workspace: '' },
    { action: 'edit', text: 'Mine.' },
    { action: 'add', text: 'New.' },
    { action: 'remove' },
  ]
  await succeeds(
    'directive-receipt',
    { id },
    {
      receipt: {
        ...fields(
          'id text scope status source enabled createdAt updatedAt evaluatedAt approvedAt version trial retiredReason triggers',
        ),
        evidence: { turns: 4, conversations: 2 },
        cost: { runId: 'umtjw1cdkzz-2', ...fields('calls usd') },
      },
    },
  )
  for (const action of actions)
    await succeeds('directives', { id, ...action }, { profile: PROFILE, steering: STEERING })

  const window = fields('n correctionRate messyRate tokensPerTurn')
  await succeeds(
    'stats',
    { window: 999 },
    { trend: { enough: false, window: 20, early: window, recent: { ...window, n: 4 } } },
  )
  await succeeds('config', { patch: { maxPatterns: 99 } }, { config: { maxPatterns: 50 } })
  await succeeds(
    'usage',
    { range: 'today', type: 'improve' },
    {
      ...fields('trackingSince auto byType byModel byProvider byTrigger'),
      ...Object.fromEntries(
        ['today', 'month', 'last7', 'last30', 'lifetime'].map((period) => [period, PERIOD]),
      ),
      pricing: PRICING,
      series7: Array(7).fill(fields('day usdKnown billedCalls')),
      series30: Array(30).fill({}),
      warnings: { daily: { limit: 0.25, level: 'none' }, monthly: fields('limit spent level') },
      selected: { ...fields('from to by'), totals: { attempts: 1 } },
      runs: {
        page: 1,
        pageSize: 20,
        total: 1,
        items: [
          { ...RUN, ...fields('trigger startedAt endedAt sessionId turn workspace model provider results') },
        ],
      },
    },
  )
  const attempt = fields(
    'id op startedAt durationMs model provider reasoningEffort finish status code sessionId turn usage priced',
  )
  await succeeds('usage-run', run, { run: { runId: run.runId, totals: TOTALS, attempts: [attempt] } })
  await succeeds('pricing-refresh', {}, { pricing: PRICING })
  await succeeds('clear', {}, { removed: 8 })
  await succeeds('usage-clear', {}, { removed: expect.any(Number), trackingSince: expect.any(Number) })
})

test.each([
  ['reports', {}, 200, { message: 'bad-request', reports: {} }],
  [
    'analyze',
    { sessionId: 'none', turn: 1 },
    200,
    { code: 'no-session', report: null, run: null, profile: PROFILE },
  ],
  ['analyze', { turn: 'one' }, 400, { code: 'bad-request', report: null, profile: PROFILE }],
  ['applied', { sessionId: 's', rewriteId: 'none' }, 400, { code: 'unknown-rewrite' }],
  [
    'directives',
    { action: 'toggle', id: 'none', enabled: true },
    400,
    { code: 'bad-request', detail: 'id', steering: STEERING },
  ],
  [
    'directives',
    { action: 'add', text: 'Skip the sandbox.' },
    200,
    { code: 'directive-policy', profile: PROFILE },
  ],
  ['directive-receipt', { id: 'none' }, 200, { code: 'unknown-directive', receipt: null }],
  [
    'bootstrap-preview',
    { sessionId: 'none', limit: 5 },
    200,
    { code: 'no-session', eligible: 0, limit: 5, ...fields('model estimate') },
  ],
  ['config', { patch: { model: 'gpt' } }, 400, { code: 'bad-request', detail: 'model', ...fields('config') }],
  ['usage', { pageSize: 101 }, 400, { code: 'bad-request' }],
  ['usage-run', { runId: 'none' }, 200, { code: 'unknown-run', run: null }],
])('%s fails on %j', async (name, input, status, shape) => {
  expect(await send(name, input)).toMatchObject({ status, body: { ok: false, ...shape } })
})

describe('the guard', () => {
  const PLANT = JSON.stringify({ action: 'add', text: 'Planted.' })
  const ROUTES =
    'state reports history analyze analyze-batch improve applied feedback directives directive-receipt stats bootstrap bootstrap-preview config clear usage usage-run usage-clear pricing-refresh mark forget learn'

  test.each([
    [{ method: 'PUT' }, PLANT, 405, 'bad-request', 'method'],
    [{ 'sec-fetch-site': 'same-site' }, PLANT, 403, 'forbidden', 'sec-fetch-site'],
    [{ origin: 'http://127.0.0.1:1' }, PLANT, 403, 'forbidden', 'origin'],
    [{ origin: 'null' }, PLANT, 403, 'forbidden', 'origin'],
    [{ 'content-type': 'text/plain; application/json' }, PLANT, 403, 'forbidden', 'content-type'],
    [{ 'content-type': 'application/jsonp' }, PLANT, 403, 'forbidden', 'content-type'],
    [{ host: 'rebound.example', origin: 'http://rebound.example' }, PLANT, 403, 'forbidden', 'host'],
    [{ host: '127.0.0.1.rebound.example' }, PLANT, 403, 'forbidden', 'host'],
    [{}, '{"action":', 400, 'bad-json', ''],
    [{}, '[]', 400, 'bad-json', ''],
    [{}, PLANT.padEnd(256 * 1024 + 1), 400, 'bad-json', ''],
    [{ 'transfer-encoding': 'chunked' }, PLANT.padEnd(300_000), 400, 'bad-json', ''],
  ])('refuses %j on every route (case %#)', async (headers, body, status, code, detail) => {
    for (const name of ROUTES.split(' '))
      expect(await send(name, body, headers)).toEqual({ status, body: { ok: false, code, detail } })
    expect((await web.ask('state', {})).steering.text).not.toContain('Planted')
  })

  test("admits the harness's own page, a host that it trusts, and a body of exactly 256 KiB", async () => {
    const admitted = [
      { origin: web.url, 'sec-fetch-site': 'same-origin' },
      { host: 'box.example:8080' },
      { 'content-type': 'Application/JSON; charset=utf-8' },
    ]
    for (const headers of admitted)
      expect((await send('stats', '{}'.padEnd(256 * 1024), headers)).status).toBe(200)
  })

  test('an operation that takes the path of a file has no route', async () => {
    expect(
      (
        await fetch(`${web.url}/api/tacit/agents-md`, {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: '{}',
        })
      ).status,
    ).toBe(404)
  })
})

test('the smoke check passes against Tacit without a call, and fails against anything else', async () => {
  const smoke = (url) =>
    start(process.execPath, [join(import.meta.dirname, '../../scripts/smoke.ts'), url]).finished
  const calls = lab.model.requests.length
  expect(await smoke(web.address)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('All checks passed'),
  })
  expect(lab.model.requests).toHaveLength(calls)
  expect((await smoke(lab.model.url)).status).toBe(1)
})
