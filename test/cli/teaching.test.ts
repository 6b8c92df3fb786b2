import { describe, expect, test } from 'vitest'
import { stored } from '../support/world.ts'
import { createShell, flat, widths } from './support.ts'

/** A home in which Tacit has heard one lasting rule, and two that were said in passing. */
async function taught() {
  const shell = createShell()
  await shell.world
    .converse('one')
    .say(
      'Add zod. Always use pnpm here',
      "Fix the parser and don't touch the seeds",
      'Tidy the docs and keep the headings',
    )
  await shell.world.ask('learn')
  const { items } = await shell.world.ask('inbox')
  const idOf = (word) => items.find(({ text }) => text.includes(word)).id
  const out = async (args, more) => flat((await shell.run(args, more)).stdout)
  return { ...shell, out, seeds: idOf('seeds'), headings: idOf('headings') }
}

describe('what was taught', () => {
  test('keep-all does not call the inbox empty while other items wait', async () => {
    const { out } = await taught()
    expect((await out('inbox keep-all')).trim()).toBe('Kept: 0.')
  })

  test('its receipt names the cost of listening, not of a distillation', async () => {
    const { world, out } = await taught()
    const [{ id }] = await world.directives()
    expect(await out(`receipt ${id}`)).toMatch(/Listening cost \$/)
  })

  test('status says what was just learned and what waits, each with its command', async () => {
    const { out, json, run, seeds } = await taught()
    const [{ id }] = (await json('status')).learned.changes
    const status = await out('status')
    expect(status).toMatch(
      new RegExp(
        `Just learned • Tacit will remember: Always use pnpm here\\. project · \\S+ · tacit undo ${id} `,
      ),
    )
    expect(status).toMatch(
      new RegExp(
        `Waiting for you .*Don't touch the seeds\\. You may have meant it.*tacit inbox keep ${seeds}`,
      ),
    )
    await run(`undo ${id}`)
    expect(await out('status')).not.toContain('Just learned')
  })

  test('the inbox gives the words and the reason, and an item is kept, reworded or dismissed', async () => {
    const { world, out, run, json, seeds, headings } = await taught()
    expect(await out('inbox')).toMatch(
      /^project \(2\) .*You said don't touch the seeds \(.*\) Why You may have meant it for one task/,
    )
    expect(await run(`inbox dismiss ${headings} i99`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no such item'),
    })
    expect((await json('inbox')).items).toHaveLength(2)

    expect(await out(['inbox', 'keep', seeds, 'Never edit the seeds.', '--global'])).toMatch(
      /^Kept \S+ \(active · global\) Never edit the seeds\. To take it back: tacit undo c\d+/,
    )
    expect(await out(`inbox dismiss ${headings}`)).toContain(`Dismissed ${headings} Keep the headings.`)
    expect(await out('inbox')).toContain('Nothing waits for you.')
    expect((await world.directives()).map(({ text }) => text)).toEqual([
      'Always use pnpm here.',
      'Never edit the seeds.',
    ])

    expect(await out('undo')).toMatch(/^Undid c\d+ · Dismissed from the inbox.*Keep the headings\./)
    expect((await json('inbox')).items).toMatchObject([{ id: headings }])
  })

  test('a change of mind is one change in the history, which undo takes back and redoes', async () => {
    const { world, out, json } = await taught()
    const [{ id }] = await world.directives()
    await world.converse('two').say('From now on use yarn')
    await world.ask('learn')
    const steering = async () => (await json('steering --workspace project')).steering.text
    expect(await out('status')).toContain('Tacit will remember: Use yarn. In place of: Always use pnpm here.')
    expect(await out(`directives history ${id}`)).toMatch(
      /You changed your mind · by listening.*Always use pnpm here\. \(active → .*You taught it/,
    )

    const [, redo] = /To redo it: tacit undo (c\d+)/.exec(await out('undo'))
    expect(await steering()).toMatch(/^(?![^]*yarn)[^]*pnpm/)
    await out(`undo ${redo}`)
    expect(await steering()).toMatch(/^(?![^]*pnpm)[^]*yarn/)
  })

  test('why has each telling, the receipt has none, and weekly lists it as learned', async () => {
    const { world, out, json } = await taught()
    await world.converse('two').say('As I said, never use anything but pnpm')
    await world.ask('learn')
    const [{ id }] = await world.directives()
    const why = await out(`why ${id}`)
    for (const words of ['Always use pnpm here', 'never use anything but pnpm'])
      expect(why).toContain(`You said ${words}`)
    for (const format of ['', '--json'])
      expect(await out(`receipt ${id} ${format}`)).not.toContain('anything but')
    expect((await json('weekly')).learned).toMatchObject([{ id }])
  })

  test.each(['C', 'zh_CN.UTF-8'])('its commands fit 40 columns (%s)', async (LANG) => {
    const { run } = await taught()
    for (const command of ['status', 'inbox', 'directives history', 'undo']) {
      const { stdout } = await run(command, { env: { LANG, COLUMNS: '40' } })
      expect(Math.max(...widths(stdout)), stdout).toBeLessThanOrEqual(40)
      expect(/\p{Script=Han}/u.test(stdout)).toBe(LANG !== 'C')
    }
  })
})

describe('changing directives', () => {
  test('200 are searched and filtered by scope, and each row has its scope', async () => {
    const { world, run, json } = createShell()
    const scopes = [
      undefined,
      world.workspace('work/app'),
      world.workspace('play/app'),
      world.workspace('api'),
    ]
    world.put('profile.json', {
      directives: Array.from({ length: 200 }, (_, n) =>
        stored(`d${n}`, `Rule number ${n}.`, { workspace: scopes[n % 4] }),
      ),
    })
    const { stdout } = await run('directives')
    expect(stdout.match(/│ (?:global|work\/app|play\/app|api) +│/g)).toHaveLength(200)
    expect(flat(stdout)).toContain('Directives: 200. Narrow the list with --search')
    const count = async (...args) => (await json(['directives', ...args])).directives.length
    expect([await count('--global'), await count('--scope', 'api'), await count('-w', 'api')]).toEqual([
      50, 50, 100,
    ])
    expect((await run(['directives', '--scope', 'work/app', '--search', 'RULE 197'])).stdout).toMatch(
      /│ d197 +│.*│ work\/app +│/,
    )
    expect((await run('directives --search nothing')).stdout).toBe('No directive matches.\n')
  })

  test('a search matches an id only whole, whatever the clock put in it', async () => {
    const { world, json } = createShell()
    const directives = [stored('dmyb77ab-1', 'Use pnpm.'), stored('dmyb77ab-12', 'Keep to 77 columns.')]
    world.put('profile.json', { directives })
    const found = async (words) =>
      (await json(['directives', '--search', words])).directives.map(({ text }) => text)
    expect(await found('77')).toEqual(['Keep to 77 columns.'])
    expect(await found('DMYB77AB-1')).toEqual(['Use pnpm.'])
    expect(await found('my')).toEqual([])
  })

  test('an edit that ends a test warns of it, and undo brings the test back', async () => {
    const { world, run } = createShell()
    const { id } = await world.add('Use pnpm.')
    await run(`directives test ${id} --yes`)
    expect(await run(`directives edit ${id} Use yarn.`)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('warning: This ends its hold-back test.'),
    })
    await run('undo')
    expect(await world.directives()).toMatchObject([{ text: 'Use pnpm.', test: { endedAt: 0 } }])
  })

  test('adding asks about a secret, and names what no longer fits', async () => {
    const { world, run } = createShell()
    await world.set({ maxSteeringChars: 1400 })
    const long = (n) => `Rule ${n}: ${'keep each part small and plain, '.repeat(8)}always.`
    let last = ''
    for (let n = 0; n < 5; n++) last = flat((await run(['directives', 'add', long(n)])).stdout)
    expect(last).toMatch(/The steering has no room for this one.*: Rule \d/)
    const add = ['directives', 'add', 'Set password_encoder: bcrypt2b12 in the config']
    expect(flat((await run(add)).stderr)).toContain('Keep it as you typed it?')
    expect((await run([...add, '--yes'])).stdout).toContain('bcrypt2b12')
  })

  test('a review with nothing to compare makes no call', async () => {
    const { world, run } = createShell()
    await world.add('Use pnpm.')
    expect(await run('directives review')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('nothing to compare'),
    })
  })
})
