import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { CATALOGUE } from '../../src/cli/catalogue.ts'
import { CATALOGUES } from '../../src/cli/i18n/words.ts'
import { definitionOf } from '../../src/cli/options.ts'
import { USAGE, stored } from '../support/world.ts'
import { LONG_CHINESE, createShell, flat, tableWidths, widths } from './support.ts'

const READERS = [
  '',
  'usage --range all',
  'usage runs --range all',
  'directives',
  'reports',
  'stats',
  'weekly',
  'pricing',
  'config',
  'doctor',
]
const ZH = { LANG: 'zh_CN.UTF-8' }

describe('every command', () => {
  test('on an empty home, a reader answers and creates nothing', async () => {
    const { world, run } = createShell()
    for (const command of [
      ...READERS,
      'steering',
      'inbox',
      'directives history',
      'conversations',
      'bootstrap-preview',
      'directives export',
    ]) {
      const { status, stdout, stderr } = await run(`${command} --json`)
      expect({ command, status, stderr, ok: JSON.parse(stdout).ok }).toEqual({
        command,
        status: 0,
        stderr: '',
        ok: true,
      })
    }
    expect((await run('')).stdout).toContain('tacit install')
    expect(existsSync(world.home)).toBe(false)
  })

  test.each([
    [40, {}],
    [40, ZH],
    [60, {}],
  ])('fits %i columns with no escapes, in %j', async (columns, locale) => {
    const { run } = createShell({ fixture: 'tacit-0.x' })
    for (const command of [
      ...READERS,
      'usage --range all --by model',
      'usage run umtlbqp6007-1',
      'why dmtjw1hpc-1',
      'receipt dmtjw1hpc-1',
      'reports show b82e6d10',
      '--help',
      'usage runs --help',
    ]) {
      const { stdout } = await run(command, { env: { ...locale, COLUMNS: String(columns) } })
      expect(
        Math.max(...widths(stdout.replace(/^ {2}\$ .*/gm, ''))),
        `${command}\n${stdout}`,
      ).toBeLessThanOrEqual(columns)
      expect(tableWidths(stdout).size, stdout).toBeLessThanOrEqual(1)
      expect(stdout).not.toContain('\x1b')
      expect(/\p{Script=Han}/u.test(stdout) || locale !== ZH).toBe(true)
    }
  })

  test.each([
    ['usgae', 'Did you mean usage?'],
    ['directives lsit', 'Did you mean list?'],
    ['help nothing', 'There is no command "nothing"'],
    ['help directives nothing', 'There is no command "nothing". See tacit directives --help.'],
    ['usage --range year', 'today | 7d | 30d | month | all'],
    ['usage --since 2026-02-30', '--since takes a day'],
    ['usage --since 2026-09-02 --until 2026-09-01', '--since is after --until'],
    ['usage --csv', '--json cannot be used with --csv'],
    ['pricing --at 01/02/2026', '--at takes a time'],
    ['receipt', '<id> is missing. See tacit receipt --help.'],
    ['forget --yes', 'one of --session ID, --workspace DIR and --directive ID'],
    ['status --profile wbe', 'no profile "wbe"'],
  ])('wrong usage exits 2 and says what is wrong: %s', async (command, sentence) => {
    const { status, stdout, stderr } = await createShell().run(`--json ${command}`)
    expect(stderr).toContain(sentence)
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 2, ok: false, code: 'bad-request' })
  })

  test('a failed operation exits 1 with its remedy, in the language of the locale', async () => {
    const { run } = createShell()
    expect(await run('receipt nothing')).toEqual({
      status: 1,
      stdout: '',
      stderr: 'error: No directive has the id "nothing". tacit directives lists them.\n',
    })
    expect((await run('receipt nothing', { env: ZH })).stderr).toContain('没有 ID 为“nothing”的指令')
    expect(await run('tui')).toMatchObject({ status: 1, stderr: expect.stringContaining('tacit status') })
  })

  test.each(['reports clear', 'usage clear', 'forget --session 3f9c1a7e', 'directives remove dmtiigo'])(
    'without a terminal, %s needs --yes',
    async (command) => {
      const { run, json } = createShell({ fixture: 'tacit-0.x' })
      const counts = async () => [
        (await json('reports')).entries.length,
        (await json('usage')).lifetime.attempts,
        (await json('directives')).directives.length,
      ]
      expect(await run(command, { input: 'y\n' })).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('--yes'),
      })
      expect(await counts()).toEqual([5, 20, 6])
      expect((await run(`${command} --yes`)).status).toBe(0)
      expect(await counts()).not.toEqual([5, 20, 6])
    },
  )

  test('help lists twelve commands and says how to list the rest, and a subcommand only its own flags', async () => {
    const { run } = createShell()
    const commandsIn = async (line) => (await run(line)).stdout.match(/^ {2}[a-z][\w-]*(?= {2})/gm)
    expect(await commandsIn('--help')).toHaveLength(12)
    expect((await run('--help')).stdout).toContain('tacit help all')
    expect((await commandsIn('help all')).length).toBeGreaterThan(40)
    expect((await run('directives remove --help')).stdout.match(/--[a-z]+(?= )/g)).toEqual([
      '--help',
      '--json',
      '--yes',
      '--home',
      '--profile',
    ])
  })

  test('help takes the words of a subcommand', async () => {
    const { run } = createShell()
    const { stdout } = await run('help directives add')
    expect(stdout).toContain('Usage: tacit directives add')
    expect(stdout).toBe((await run('directives add --help')).stdout)
    expect((await run('help')).stdout).toBe((await run('--help')).stdout)
  })

  test('--home wins over DSH_HOME', async () => {
    const other = createShell({ fixture: 'tacit-0.x' })
    expect((await createShell().json(['directives', '--home', other.world.home])).directives).toHaveLength(6)
  })
})

describe('output', () => {
  test('--json beside a damaged day file is one document, with the warning on stderr', async () => {
    const { world, run } = createShell({ fixture: 'tacit-0.x' })
    world.put('usage/2026-09-02.json', '{"version": 1, "runs": [{')
    const { status, stdout, stderr } = await run('usage --range all --json')
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({
      status: 0,
      ok: true,
      lifetime: { attempts: 20 },
    })
    expect(stderr).toMatch(/^warning: A file was damaged.*2026-09-02\.json\.damaged-\w+\.\n$/)
  })

  test.each(['redact --json', 'redact'])(
    'a megabyte reaches a slow reader whole, and one that leaves is no error: %s',
    async (args) => {
      const { begin } = createShell()
      const input = 'A line of plain words.\n'.repeat(60_000)
      const slow = begin(args, { input })
      slow.child.stdout.pause()
      await sleep(500)
      slow.child.stdout.resume()
      const { stdout } = await slow.finished
      expect((args.includes('--json') ? JSON.parse(stdout).text : stdout) === input).toBe(true)

      const early = begin(args, { input })
      early.child.stdout.once('data', () => early.child.stdout.destroy())
      expect(await early.finished).toMatchObject({ status: 0, stderr: '' })
    },
  )

  test('a long model id, 68 million tokens and a tiny cost fit 60 columns', async () => {
    const { world, run } = createShell()
    const model = 'vendor/a-very-long-model-name-2026-preview-xl'
    world.models = [model]
    world.tacit.model.defaultRoute = () => ({ provider: 'other', model })
    await world.set({
      model: 'session',
      prices: { other: { [model]: { cacheHit: 0, cacheMiss: 0, output: 0.8 } } },
    })
    world.respond = () => ({
      args: { improved: 'Fix it now', rationale: 'Clearer.' },
      usage: { ...USAGE, inputTokens: 67_990_500 },
    })
    await world.ask('improve', { draft: 'fix it' })
    const { stdout } = await run('usage --by model', { env: { COLUMNS: '60' } })
    expect(Math.max(...widths(stdout))).toBeLessThanOrEqual(60)
    expect(stdout).toMatch(/│ vendor\/\S+ +│ +1 │ +68\.0M │ \$0\.0004 │/)
  })

  test('a long Chinese directive is wrapped whole, with the borders in line', async () => {
    const { world, run } = createShell()
    await world.add(LONG_CHINESE)
    const { stdout } = await run('directives', { env: { COLUMNS: '60' } })
    expect([...tableWidths(stdout)]).toEqual([60])
    expect(stdout.replace(/[^\p{Script=Han}，。]/gu, '')).toBe(LONG_CHINESE)
  })

  test('where a table cannot fit, each row is printed whole, with its scope', async () => {
    const { world, run } = createShell()
    await world.add('Use pnpm, never npm.', world.workspace('work/app'))
    await world.add('Run the tests first.', world.workspace('play/app'))
    expect((await run('directives', { env: { COLUMNS: '40' } })).stdout).toMatch(
      /Scope +work.app\n[^]*Directive +Use pnpm, never npm[^]*Scope +play.app\n[^]*Directive +Run the tests first/,
    )
  })

  test('a workspace named =1+1 is text in CSV', async () => {
    const { world, run } = createShell()
    world.log('one', ['=cmd() the "parser", twice'], { cwd: world.workspace('=1+1') })
    await world.ask('analyze', { sessionId: 'one', turn: 1 })
    for (const command of ['usage runs', 'reports list', 'scan'])
      expect((await run(`${command} --csv`)).stdout).toContain(",'=1+1,")
    expect((await run('conversations --csv')).stdout).toContain(`,"'=cmd() the ""parser"", twice"`)
  })

  test('stored text cannot reach the terminal as escapes, or Markdown as markup', async () => {
    const { world, run } = createShell()
    const text = 'Use \x1b[2J\x1b]0;title\x07\x9b31m![x](http://a.test) <b>\u202e\n## pnpm'
    const evidence = [{ sessionId: 'one', turn: 1, trigger: text }]
    world.put('profile.json', {
      directives: [stored('d1', text, { evidence, workspace: `/a/${text}`, createdAt: Date.now() })],
    })
    world.put('reports/one/1.json', {
      turn: 1,
      time: 1,
      model: text,
      promptExcerpt: text,
      followUp: text,
      problems: [{ kind: text, what: text }],
    })
    for (const command of [
      'directives',
      'directives --csv',
      'directives --json',
      'directives export',
      'receipt d1',
      'why d1',
      'reports',
      'reports show one 1',
      'weekly',
    ]) {
      const { stdout } = await run(command)
      expect(stdout, command).toContain('Use ')
      expect(
        ['\x1b', '\x07', '\x9b', '\u202e'].filter((each) => stdout.includes(each)),
        command,
      ).toEqual([])
    }
    expect((await run('weekly --markdown')).stdout).toContain(
      '\n- Use \\!\\[x\\](http\\://a.test) \\<b\\> \\#\\# pnpm (',
    )
  })
})

describe('words', () => {
  test('both languages fill the same blanks, and no key is in two tables', () => {
    const pairs = CATALOGUES.flatMap((table) => Object.entries(table))
    const blanks = (text) => (text.match(/\{\w+\}/g) ?? []).toSorted((a, b) => a.localeCompare(b))
    for (const [key, [en, zh]] of pairs) expect(blanks(zh), key).toEqual(blanks(en))
    const keys = pairs.map(([key]) => key)
    expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([])
  })

  test('the reference names every command and option, and help has examples', async () => {
    const reference = readFileSync(join(import.meta.dirname, '../../docs/commands.md'), 'utf8')
    for (const { path, options = [] } of Object.values(CATALOGUE).flat()) {
      expect(reference).toMatch(new RegExp(`\`${path}[ \`]`))
      for (const name of options) expect(reference).toContain(/--[\w-]+/.exec(definitionOf(name).flags)[0])
    }
    expect(flat((await createShell().run('directives test --help')).stdout)).toContain(
      'Examples: $ tacit directives test dmtif',
    )
  })
})

test('an option of the parent command is refused, so that clearing never takes more than it seems to', async () => {
  const { run, json } = createShell({ fixture: 'tacit-0.x' })
  expect(await run('usage --range 7d clear --yes')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--range'),
  })
  expect((await json('usage --range all runs')).runs.total).toBe(15)
})

test('directives edit takes its text from stdin for -', async () => {
  const { world, json } = createShell()
  const { id } = await world.add('One.')
  expect((await json(`directives edit ${id} -`, { input: 'Two.\n' })).directive.text).toBe('Two.')
})
