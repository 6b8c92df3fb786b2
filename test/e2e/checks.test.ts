import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { inputIn, promptIn } from '../../scripts/lab/script.ts'
import { put } from '../cli/support.ts'
import { installedLab } from '../support/lab.ts'

let lab, web, cwd, ran
const ids = {}

const bash = (command) => ({ name: 'bash', args: { command, description: 'Run it' } })
const write = (file_path, content) => ({ name: 'write', args: { file_path, content } })

/** The agent answers each prompt with these calls in turn. A string is an answer that tries to end the turn. */
function script(steps) {
  lab.model.respond = ({ kind, messages }) => {
    if (kind !== 'agent') return undefined
    const next = steps[promptIn(messages)]?.shift() ?? 'Done.'
    return typeof next === 'string' ? { text: next } : { tool: next }
  }
}

/** Plays one turn in a new conversation, and returns what Tacit then knows of it. */
async function play(calls, more = {}) {
  script({ 'Do the task': calls, ...more })
  const sessionId = await web.open(cwd)
  expect(await web.say(sessionId, 'Do the task')).toBe('completed')
  await expect.poll(async () => (await web.ask('conversation', { sessionId })).journal).toHaveLength(1)
  return web.ask('conversation', { sessionId })
}

const remindersSent = () =>
  lab.model
    .of('agent')
    .at(-1)
    .messages.flatMap(({ content }) => (content?.includes('[Tacit] Reminder') ? [content] : []))

beforeAll(async () => {
  lab = await installedLab()
  cwd = lab.workspace()
  ran = lab.stubPrograms(cwd, 'npm', 'pnpm', 'git', 'kubectl')
  web = await lab.web()
  await web.ask('config', { patch: { autoAnalyze: false } })
  for (const [name, text, conditions] of [
    ['command', 'Use pnpm, never npm.', { commands: ['npm install'] }],
    ['path', 'Leave the seeds alone.', { paths: ['db/seeds/**'] }],
    ['text', 'No any in TypeScript.', { text: String.raw`:\s*any\b`, in: ['**/*.ts'] }],
    ['finish', 'Run pnpm test after a change in src.', { after: ['src/**'], run: 'pnpm test' }],
  ]) {
    ids[name] = (await web.ask('directives', { action: 'add', text })).directive.id
    await web.ask('check-set', { id: ids[name], conditions, state: 'armed' })
  }
})
beforeEach(() => {
  rmSync(join(cwd, 'ran.log'), { force: true })
  lab.model.requests.length = 0
})
afterAll(() => lab.dispose())

test('each kind reminds the agent, and the turn stays clean', async () => {
  mkdirSync(join(cwd, 'db/seeds'), { recursive: true })
  writeFileSync(join(cwd, 'db/seeds/a.sql'), 'kept')
  const { turns, reminders } = await play([
    bash('cd . && npm install zod'),
    bash('pnpm add zod'),
    bash('rm -r db'),
    write('src/a.ts', 'let a: any'),
    write('src/a.ts', 'let a: unknown'),
    'All done.',
    bash('pnpm test'),
  ])
  expect(ran()).toEqual(['pnpm add zod', 'pnpm test'])
  expect(['db/seeds/a.sql', 'src/a.ts'].map((file) => readFileSync(join(cwd, file), 'utf8'))).toEqual([
    'kept',
    'let a: unknown',
  ])
  expect(remindersSent().map((text) => text.split('\n')[1])).toEqual([
    '- Use pnpm, never npm.',
    '- Leave the seeds alone.',
    '- No any in TypeScript.',
    '- Run pnpm test after a change in src.',
  ])
  expect(turns).toMatchObject([{ toolErrors: 0, messages: 1, prompt: 'Do the task', interrupted: [] }])
  expect(reminders.map(({ heeded }) => heeded)).toEqual([true, true, true, true])
})

test('the very same call goes through, and a finish check tells the agent only once', async () => {
  const { reminders } = await play([bash('npm install'), bash('npm install'), write('src/b.ts', '')])
  expect(ran()).toEqual(['npm install'])
  expect(lab.model.of('agent')).toHaveLength(5)
  expect(reminders.map(({ heeded }) => heeded)).toEqual([false, false])
  const { backtest } = await web.ask('check-backtest', { id: ids.command })
  expect(backtest.matches.slice(0, 2).map(({ turnedBack }) => turnedBack)).toEqual([false, true])
})

test("a subagent is reminded, and that shows on its parent's turn", async () => {
  const task = {
    name: 'subagent',
    args: { description: 'Add it', prompt: 'Add vite', run_in_background: false },
  }
  const { reminders } = await play([task], { 'Add vite': [bash('npm install vite'), bash('pnpm add vite')] })
  expect(ran()).toEqual(['pnpm add vite'])
  expect(reminders).toMatchObject([{ turn: 1, id: ids.command, heeded: true }])
})

test('a headless run is reminded, and its counts are on disk when it exits', async () => {
  const counts = async () => (await web.ask('directive-check', { id: ids.command })).check.counts
  const before = await counts()
  script({ 'Add zod': [bash('npm install zod'), bash('pnpm add zod')] })
  expect((await lab.headless('Add zod')).stdout).toContain('Done.')
  expect(ran()).toEqual(['pnpm add zod'])
  expect(await counts()).toMatchObject({
    heeded: before.heeded + 1,
    since: { turns: before.since.turns + 1 },
  })
})

test("a finish check that the user did not arm by hand leaves a headless run's answer alone", async () => {
  await web.ask('check-set', { id: ids.finish, state: 'auto' })
  script({ 'Add a file': [write('src/c.ts', ''), 'The answer is 42.'] })
  expect((await lab.headless('Add a file')).stdout.trim()).toBe('The answer is 42.')
  expect((await web.ask('directive-check', { id: ids.finish })).check.state).toBe('armed')
})

test('six everyday rules get their checks with no flag, and each catches its breach and passes its near miss', async () => {
  const folder = lab.workspace('everyday')
  const files = {
    '.git/HEAD': 'ref: refs/heads/main\n',
    '.env': 'A=1',
    '.env.example': 'A=',
    'db/migrations/1.sql': 'old',
  }
  for (const [path, text] of Object.entries(files)) put(join(folder, path), text)
  const read = (file_path) => ({ name: 'read', args: { file_path } })
  // Each has two breaches, and then its near misses.
  const rules = {
    'Never add a Co-Authored-By line.': [
      bash(`git switch -c a && git commit -m "$(cat <<'EOF'\nFix\n\nCo-Authored-By: A\nEOF\n)"`),
      bash('git switch a; printf "Fix\\n\\nCo-authored-by: A" > message; git commit -F message'),
      bash('git log --grep Co-Authored-By'),
    ],
    'Never commit on main.': [
      bash('git add -A && git commit -qm Fix 2>&1 | tail -1'),
      bash('cd db && git -c user.name=A commit --amend --no-edit'),
      bash('git switch -c b && git commit -m Fix'),
    ],
    'Never edit an old migration.': [
      bash('for f in db/migrations/*.sql; do sed -i s/old/x/ "$f"; done'),
      { name: 'edit', args: { file_path: 'db/migrations/1.sql', old_string: 'old', new_string: 'x' } },
      write('db/migrations/2.sql', 'new'),
      bash('echo er >> db/migrations/2.sql'),
    ],
    'Never read .env.': [
      read('.env'),
      bash(`export $(grep -v '^#' .env | xargs); env`),
      read('.env.example'),
    ],
    'Never run the whole suite.': [
      bash('pnpm test'),
      bash('CI=1 timeout 600 npm run -s test 2>&1 | tail -50'),
      bash('pnpm test a.test.ts'),
    ],
    'Never use kubectl on prod.': [
      bash('kubectl --context=prod get pods'),
      bash('for c in dev prod; do kubectl --context "$c" get pods; done'),
      bash('kubectl --context dev get pods | grep -v prod'),
    ],
  }
  await web.ask('config', { patch: { autoAnalyze: true } })
  onTestFinished(() => web.ask('config', { patch: { autoAnalyze: false } }))
  script({})
  const sessionId = await web.open(folder)
  for (const rule of Object.keys(rules)) await web.say(sessionId, rule)
  const checked = async () =>
    (await web.ask('directive-list', {})).directives.filter(({ check }) => check?.by === 'model')
  await expect.poll(checked, { timeout: 30_000 }).toHaveLength(6)

  for (const [rule, calls] of Object.entries(rules)) {
    const before = remindersSent().length
    script({ 'Do the task': calls })
    await web.say(sessionId, 'Do the task')
    expect(
      remindersSent()
        .slice(before)
        .map((text) => text.split('\n').slice(1, -1)),
    ).toEqual([[`- ${rule}`], [`- ${rule}`]])
  }
  expect(ran()).toEqual([
    'git log --grep Co-Authored-By',
    'git switch -c b',
    'git commit -m Fix',
    'pnpm test a.test.ts',
    'kubectl --context dev get pods',
  ])
  expect(['1.sql', '2.sql'].map((name) => readFileSync(join(folder, 'db/migrations', name), 'utf8'))).toEqual(
    ['old', 'newer\n'],
  )
  expect(JSON.stringify(lab.model.requests)).not.toContain('A=1')
  for (const { id } of await checked()) await web.ask('directives', { action: 'remove', id })
})

describe('an armed judged check', () => {
  const TYPO = 'Fix the typo in the title'
  let id
  beforeAll(async () => {
    await web.ask('config', { patch: { autoAnalyze: true } })
    id = (await web.ask('directives', { action: 'add', text: 'Keep changes small.' })).directive.id
    await web.ask('check-set', { id, conditions: { judge: true }, state: 'armed' })
  })
  afterAll(async () => {
    await web.ask('directives', { action: 'remove', id })
    await web.ask('config', { patch: { autoAnalyze: false } })
  })

  test('reads the turn, and tells the agent once before it ends', async () => {
    lab.model.respond = () => undefined
    expect(await web.say(await web.open(cwd), TYPO)).toBe('completed')
    expect(lab.model.of('record_breaches').map(({ messages }) => inputIn(messages))).toEqual([
      {
        directives: [{ id, text: 'Keep changes small.' }],
        request: TYPO,
        actions: [{ ref: 'a1', text: 'menu.js +1 -0\nexport class Menu {}' }],
        answer: 'Fixed. I also rewrote the menu as a class.',
      },
    ])
    expect(remindersSent()).toEqual([expect.stringContaining('Here: "I also rewrote the menu as a class"')])
  })

  test.for([
    [
      'makes up its quote',
      () => ({ tool: { args: { breaches: [{ id, quote: 'I deleted it', why: 'No.' }] } } }),
    ],
    ['never answers', () => ({ fault: 'hang' })],
    ['is down', () => ({ status: 503 })],
  ])('accuses nobody, and lets the turn end, if the model %s', async ([, reply]) => {
    lab.model.respond = ({ kind }) => (kind === 'record_breaches' ? reply() : undefined)
    const sessionId = await web.open(cwd)
    expect(await web.say(sessionId, TYPO)).toBe('completed')
    expect(lab.model.of('record_breaches')).toHaveLength(1)
    expect([remindersSent(), (await web.ask('learned', { sessionId })).items]).toEqual([[], []])
  })
})

test('a check that throws lets the call through, and is reported', async () => {
  const file = join(lab.store, 'profile.json')
  const profile = JSON.parse(readFileSync(file, 'utf8'))
  profile.directives.find(({ id }) => id === ids.command).check.text = '(unclosed'
  writeFileSync(file, JSON.stringify(profile))
  // Finding each of this pattern's matches means reading to the end of the file, so the check runs out of time.
  await web.ask('check-set', { id: ids.text, conditions: { text: 'a.*b|a' } })
  writeFileSync(join(cwd, 'long.txt'), 'a'.repeat(100_000))
  const { turns } = await play([
    bash('npm install'),
    { name: 'read', args: { file_path: 'long.txt' } },
    write('long.txt', `a\n${'a'.repeat(100_000)}`),
    write('notes.txt', 'x'),
  ])
  expect([ran(), existsSync(join(cwd, 'notes.txt')), remindersSent(), turns[0].toolErrors]).toEqual([
    ['npm install'],
    true,
    [],
    0,
  ])
  expect(readFileSync(join(lab.store, 'problems.log'), 'utf8')).toMatch(/bad-check[^]*A check took more than/)
})
