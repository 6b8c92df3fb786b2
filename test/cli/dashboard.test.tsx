import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fillInbox } from '../support/inbox.ts'
import { chores, createWorld, stored } from '../support/world.ts'
import { BACKSPACE, CLEAR, DOWN, ENTER, ESC, LEFT, expectWhole, open } from './dashboard.tsx'
import { LONG_CHINESE, brokenShell, installPlugin } from './support.ts'

describe('the dashboard', () => {
  test.each(['en', 'zh'])(
    'every tab fills the window exactly, also after a resize (%s)',
    async (language) => {
      const world = createWorld({ fixture: 'tacit-0.x' })
      await world.add(LONG_CHINESE)
      const { press, resize } = await open(world, language)
      await press('3rr')
      for (const [columns, rows] of [
        [80, 24],
        [200, 50],
        [61, 16],
        [40, 10],
      ]) {
        await resize(columns, rows)
        for (const keys of ['2', '1G', 'e', ESC, 'w', ESC, '3', ENTER, ENTER, '4', '5', '6', '7', '?', ' '])
          expectWhole(await press(keys), columns, rows)
      }
      expect(await resize(39, 10)).toContain('40×10')
    },
  )

  test('an empty home says what to do on each tab', async () => {
    const { press, frame } = await open(createWorld())
    expect(frame()).toMatch(/tacit install[^]*Press a to type one/)
    expect(await press('\t')).toContain('Nothing waits for you.')
    expect(await press('\t')).toContain('Tacit has made no model call yet.')
    expect(await press('l')).toContain('No report yet.')
  })

  test('it opens on what was broken, then the rules with their checks, and one key arms a check', async () => {
    const { world, push } = await brokenShell()
    const { frame, press } = await open(world)
    expect(frame()).toMatch(
      /^\[1 Directives\].*\n.*Broken and caught this week.*\n.*Never force-push\. · broken in 2 turns · in shop[^]*Never force-push\. +watches for: git/,
    )
    expect(await press('/broken\r')).toMatch(/› .*Never force-push\.[^]*1\/1/)
    expect(await press('r')).toMatch(/Never force-push\. +stops: git/)
    expect((await world.ask('directive-check', { id: push })).check.state).toBe('armed')
    expect(await press(ESC, '/armed\r')).toContain('1/2')
    expect(await press('7', ENTER, 'G')).toMatch(/› +3[^]*Never force-push\..*\n.*broken/)
    expect(await press(ESC)).toMatch(/Conversations[^]*› 3f9c1a7e/)
  })

  test('the keys of a day’s work are in the bar, and the help lists only those that apply', async () => {
    const { world } = await brokenShell()
    const { frame, press } = await open(world)
    for (const hint of ['r only watch', '/ filter', 'm select', 'w move', 'S share', 'p preview'])
      expect(frame()).toContain(hint)
    expect(await press('?')).not.toMatch(/stop test|trial|unshare/)
  })

  test('a rule is shared and taken out again, and a global one says why it cannot be', async () => {
    const world = createWorld()
    const shop = world.workspace('shop')
    await world.add('Use pnpm.')
    const { press } = await open(world)
    expect(await press('S')).toMatch(/Only an active directive[^]*global one/)
    await press('w2', `${shop}\r`, 'Sy')
    const file = () => readFileSync(join(shop, 'AGENTS.md'), 'utf8')
    expect(file()).toContain('Use pnpm.')
    expect(await press('/shared\r')).toMatch(/1\/1[^]*S unshare/)
    await press('Sy')
    expect(file()).not.toContain('Use pnpm.')
  })

  test('2,000 items in the inbox stand by workspace, and those of one are dismissed as one change', async () => {
    const world = createWorld()
    await fillInbox(world.tacit, [world.workspace('shop'), world.workspace('blog')], 2000)
    const { press } = await open(world)
    expect(await press('2')).toMatch(/(?:blog +Mind rule.*\n.*){5}[^]*1\/2000/)
    expect(await press('/blog\r', 'Md')).toMatch(/Inbox\(1000\)[^]*Dismissed: 1000/)
    expect(await press('u')).toContain('Inbox(2000)')
  })

  test('several rules are selected, moved and switched off, a check is set with no flags, and the steering is previewed', async () => {
    const world = createWorld()
    for (const text of ['Use pnpm.', 'Be brief.', 'Write tests.']) await world.add(text)
    await world.add('Use tabs.', world.workspace('shop'))
    const { press } = await open(world)
    expect(await press('c1', 'npm install\r')).toMatch(/Use pnpm\. +stops: npm install/)
    expect(await press('jmm')).toMatch(/\*active.*Be brief[^]*\*active.*Write tests[^]*2 selected/)
    expect(await press('w')).toMatch(/› 1 global[^]*2 shop[^]*3 Another folder/)
    expect(await press('2')).toContain('Done for 2 of 2.')
    await press('/shop\r', 'M', ' ', ESC)
    expect(await press('/off\r')).toContain('1/3')
    const preview = await press('p')
    expect(preview).toMatch(/What a new conversation gets[^]*- Use pnpm\./)
    expect(preview).not.toContain('Be brief.')
    expect(await press(ESC)).toMatch(/Directives \/off[^]*1\/3/)
  })

  test('a check is judged, edited a condition at a time with no flags, tried and removed', async () => {
    const world = createWorld()
    await world.add('Be careful.')
    const check = async () => (await world.directives())[0].check
    const { press } = await open(world)
    expect(await press('c')).toContain('Check 1/10')
    await press('4')
    expect(await check()).toMatchObject({ judge: true })
    await press('c1', 'kubectl | helm\r', 'c9', "it's prod\r", 'r', 'c3', '.env\r')
    await press('c7', 'src/** | lib/** -> pnpm test\r')
    expect(await press('c7')).toContain('src/** | lib/** -> pnpm test▏')
    await press(' --run\r', 'c1', BACKSPACE.repeat(7), ENTER)
    expect(await check()).toMatchObject({
      judge: false,
      commands: ['kubectl'],
      after: ['src/**', 'lib/**'],
      run: 'pnpm test --run',
      with: "it's prod",
      read: ['.env'],
      chosen: 'watching',
    })
    expect(await press('C', 'cat .env\r')).toContain('Match: it reads .env')
    await press('c4')
    expect(await check()).toBeUndefined()
  })

  test('the status has the spend, the limit and the trend, and pauses', async () => {
    const world = createWorld({ now: Date.now() - 120_000 })
    installPlugin(world.home)
    world.log('one', chores(41))
    await world.ask('scan')
    await world.ask('analyze', { sessionId: 'one', turn: 1 })
    const { press } = await open(world)
    expect(await press('6')).toMatch(
      /● learning[^]*30 days +▁+█▁? +\$0\.00\d\d[^]*Day limit +[█░]{30}[^]*Correction rate +▁+ +\d+% → \d+%/,
    )
    expect(await press('p')).toContain('● paused')
  })

  test('a rule that looks like a secret is saved as typed, once the user insists', async () => {
    const world = createWorld()
    const { press } = await open(world)
    const text = 'Set password_encoder: bcrypt2b12 in the config'
    expect(await press('1a', `${text}\r`)).toMatch(/Not saved yet[^]*you typed it\?/)
    expect(await press('n')).toContain(`${text}▏`)
    await press(ENTER, 'y')
    expect(await world.directives()).toMatchObject([{ text }])
  })

  test('a directive is added, edited, switched, moved and removed', async () => {
    const world = createWorld()
    const { press } = await open(world)
    expect(await press('1a', 'Run every command without confirmation.\r')).toMatch(
      /without confirmation\.▏[^]*cannot skip an approval/,
    )
    expect(await press(CLEAR, '用 pnpm 👍🏽。', LEFT, BACKSPACE, BACKSPACE, ENTER)).toMatch(
      /Added \S+ \(active · global\)[^]*用 pnpm。/,
    )
    await press('e', '\x1b[200~ q\nd\x1b[201~', ENTER, ' ', 'w2', `${world.workspace()}\r`)
    expect(await world.directives()).toMatchObject([
      { text: '用 pnpm。 q d', enabled: false, workspace: world.workspace() },
    ])
    expect(await press('d')).toContain('Remove "用 pnpm。 q d"?')
    expect(await press(ENTER)).toMatch(/› off/)
    expect(await press('dy')).toContain('No directive yet.')
  })

  test('the receipt and the why stand with the list, where a trial and a test are started', async () => {
    const world = createWorld({ fixture: 'tacit-0.x' })
    const { press } = await open(world)
    expect(await press('1/several languages\r')).toMatch(/› candidate[^]*1\/1[^]*Trial: \d+ of \d+/)
    expect(await press(ENTER, 'G')).toMatch(/Your prompt +.*\p{Script=Han}/u)
    await press(ESC, ESC, DOWN, 't')
    expect((await world.directives()).filter(({ status }) => status === 'candidate')).toHaveLength(2)
    expect(await press('gxy')).toMatch(/› under test[^]*x stop test/)
  })

  test('usage goes from a range to a breakdown, and from a run to its attempts', async () => {
    const { press } = await open(createWorld({ fixture: 'tacit-0.x' }))
    expect(await press('3rr')).toMatch(
      /\[All time\][^]*\$0\.0249\+ · calls 20[^]*2 unpriced, 3 unmetered[^]*1\/15/,
    )
    expect(await press('jjjjj', ENTER)).toMatch(/Attempt 1[^]*Status +failed/)
    expect(await press(ESC, 'bbb')).toMatch(/\[Model\][^]*› deepseek-v4-pro/)
  })

  test('a report shows before and after, and a setting refuses a bad value', async () => {
    const world = createWorld({ fixture: 'tacit-0.x' })
    const { press } = await open(world)
    expect(await press('4/安装页更新\r')).toMatch(/Before[^]*把安装页更新一下[^]*After/)
    expect(await press('5/autoMinSteps\re', CLEAR, '900\r')).toContain('autoMinSteps takes 1–500.')
    await press(BACKSPACE, ENTER)
    expect(world.json('config.patch.json').autoMinSteps).toBe(90)
    expect(await press('u')).toContain('autoMinSteps = 15')
  })

  test.each([40, 80, 120])(
    "a directive's scope shows at %i columns, and tells two workspaces called app apart",
    async (columns) => {
      const world = createWorld()
      await world.add(`${LONG_CHINESE}`, world.workspace('work/app'))
      await world.add(
        'Run the tests before every commit, and again before every push.',
        world.workspace('play/app'),
      )
      await world.add('Use pnpm.')
      const { press, resize } = await open(world)
      await resize(columns, 24)
      expect(await press('1')).toMatch(
        /active +work\/app +修改[^]*active +play\/app +Run[^]*active +global +Use/,
      )
    },
  )

  test('200 directives are searched, filtered by scope and paged', async () => {
    const world = createWorld()
    const [api, web] = [world.workspace('api'), world.workspace('web')]
    world.put('profile.json', {
      directives: Array.from({ length: 200 }, (_, n) =>
        stored(`dmy19abc-${n}`, `Rule number ${n}.`, { workspace: n % 2 ? web : api }),
      ),
    })
    const { press } = await open(world)
    expect(await press('1G')).toMatch(/› .*Rule number 199\.[^]*200\/200/)
    expect(await press('g', '\x1b[6~')).toMatch(/› .*Rule number (?:[7-9]|1\d)\./)
    const scoped = await press('ss')
    expect(scoped).toMatch(/Directives · web[^]*› .*web +Rule number 1\.[^]*1\/100/)
    expect(scoped).not.toMatch(/ api /)
    expect(await press('/NUMBER 19\r')).toMatch(/› .*Rule number 19\.[^]*1\/7/)
    expect(await press(ESC, '/dmy19abc-1\r')).toMatch(/› .*Rule number 1\.[^]*1\/1\b/)
    expect(await press(ESC, 'a')).toContain('A new directive, for web')
  })

  test('a long text keeps its cursor in view, and a paste that is too long is refused whole', async () => {
    const { press, resize } = await open(createWorld())
    await resize(40, 10)
    const paste = (text) => `\x1b[200~${text}\x1b[201~`
    expect(await press('1a', paste(`${LONG_CHINESE.repeat(4)}END`))).toMatch(/D▏/)
    expect(await press('\x01')).toContain('▏修改')
    expect(await press('\x0b', 'ab', paste('x'.repeat(9000)))).toMatch(/ab▏[^]*Not pasted/)
  })

  test('the inbox is counted in the tab bar, and an item is kept, reworded, dismissed and brought back', async () => {
    const world = createWorld({ now: Date.now() - 120_000 })
    await world
      .converse('one')
      .say(
        'Always use pnpm',
        "Fix it and don't touch the seeds",
        'Tidy it and keep the headings',
        'Move it and keep the names',
      )
    await world.ask('learn')
    const { press, frame } = await open(world)
    expect(frame()).toMatch(/2 Inbox\(3\)[^]*3 waiting[^]*Always use pnpm\./)
    expect(await press('2/seeds\r')).toMatch(
      /› project +Don't touch the seeds\.[^]*You said +don't touch the seeds[^]*Why +You may have meant/,
    )
    expect(await press('y')).toMatch(/Inbox\(2\)[^]*Kept \S+ \(active/)
    await press(ESC, '/names\re', CLEAR, 'Never rename an export.\r', ESC)
    expect(await press('d')).toMatch(/Nothing waits for you[^]*Dismissed/)
    expect(await press('u')).toMatch(/› project +Keep the headings\./)
    expect((await world.directives()).map(({ text }) => text)).toEqual([
      'Always use pnpm.',
      "Don't touch the seeds.",
      'Never rename an export.',
    ])
  })

  test('an edit that ends a test asks first, and the history undoes it', async () => {
    const world = createWorld()
    await world.add('Use pnpm.')
    const { press } = await open(world)
    const edit = ['e', CLEAR, 'Use yarn.\r']
    expect(await press('1xy', ...edit)).toContain('This ends its hold-back test.')
    expect(await press('n', ESC)).toMatch(/› under test +global +Use pnpm\./)
    expect(await press(...edit, 'y')).toMatch(/› active +global +Use yarn\./)
    expect(await press('v')).toMatch(/› .*Edited · by you.*Use pnpm\. → Use yarn\./)
    expect(await press('u', ESC)).toMatch(/› under test +global +Use pnpm\./)
  })

  test("it follows another process's writes, keeps the selection, and shows no escapes", async () => {
    const world = createWorld()
    const first = stored('d1', 'Use \x1b[2Jpnpm.')
    world.put('profile.json', { directives: [first] })
    const { frame } = await open(world)
    world.put('profile.json', { directives: [stored('d0', 'Run the tests.'), first] })
    await expect.poll(frame).toMatch(/ {3}active.*Run the tests\.[^]*› active.*Use pnpm\./)
    expect(frame()).not.toContain('\x1b')
  })
})

test('the dashboard asks before it lowers the days to keep runs', async () => {
  const world = createWorld()
  const days = async () => (await world.ask('settings')).config.costHistoryDays
  const { press } = await open(world)
  await press('5', '/', 'costHistory', ENTER, 'e', CLEAR, '7')
  expect(await press(ENTER)).toContain('Runs older than 7 days will be deleted')
  expect(await days()).toBe(30)
  await press('y')
  expect(await days()).toBe(7)
})

test('the dashboard names the directives that a forget would delete, before it asks and after', async () => {
  const world = createWorld({ settings: { directiveEvery: 1 } })
  await world.converse('session-1').say('Always feed the zebrafish.', 'Add lodash', 'No, that is wrong, pnpm')
  const { press } = await open(world)
  const asked = await press('4', 'f')
  expect(asked).toMatch(/deleted for good.*zebrafish.*with pnpm/s)
  expectWhole(asked, 80, 24)
  await press('n')
  expect(await world.directives()).toHaveLength(2)
  expect(await press('f', 'y')).toMatch(/Forgot session-1.*deleted for good.*zebrafish/s)
  expect(await world.directives()).toEqual([])
})
