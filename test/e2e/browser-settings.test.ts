import { readFileSync } from 'node:fs'
import { beforeEach, expect, test } from 'vitest'
import {
  accessibilityFaults,
  browserSuite,
  button,
  countOf,
  describeInBrowser,
  focusOn,
  textOf,
} from '../support/browser.ts'

describeInBrowser('Settings → Tacit, from an empty store', () => {
  const suite = browserSuite()
  const directives = async () => (await suite.web.ask('directive-list', {})).directives
  const add = (text) => suite.web.ask('directives', { action: 'add', text })

  beforeEach(async () => {
    for (const { id } of await directives()) await suite.web.ask('directives', { action: 'remove', id })
  })

  async function open(name) {
    const screen = await suite.visit(await suite.converse())
    await screen.openSettings()
    const card = await screen.card(name)
    const row = (text) => card.locator('.tc-directive').filter({ hasText: text })
    return { screen, page: screen.page, card, row }
  }

  test("before any turn, the harness's workspace is offered to scope to and to forget", async () => {
    const { screen, card } = await open('Agent guidance')
    await button(card, 'Add a directive').click()
    await textOf(card.getByRole('combobox', { name: 'Scope' })).toContain('project')
    await textOf((await screen.card('Data & privacy')).getByRole('combobox', { name: 'Workspace' })).toBe(
      'project',
    )
  })

  test('a bootstrap shows its estimate and progress, and gives a directive with a receipt', async () => {
    await suite.set({ autoAnalyze: false, reviewCandidates: true })
    await suite.converse('Add lodash', "No, that's wrong. Use pnpm")
    const { screen, page, card: overview } = await open('Overview')
    const guidance = page.getByRole('region', { name: 'Agent guidance' })
    await countOf(page.locator('.tc-card > h3 > [aria-expanded=true]')).toBe(2)
    await textOf(guidance).toContain('No directive yet')
    await textOf(overview).toMatch(
      /Automatic learning is off.*A trend needs 40.*2 turns to analyze: about \$0\.00\d/s,
    )

    const release = suite.hold('record_directives')
    await button(overview, 'Learn from my last 20 turns').click()
    await textOf(overview).toMatch(/Cost \$0\.0+[1-9]\d* · distilling directives/)
    release()
    await textOf(overview).toMatch(/Analyzed 2 of 2 · Cost \$0\.0+[1-9]\d*\n/)

    await button(guidance, 'Start trial').click()
    await textOf(guidance).toMatch(/never npm.*Trial: 0 of 10 answered turns.*candidate/s)
    await button(guidance, 'Receipt').click()
    await textOf(guidance).toMatch(
      /bootstrap ×1.*Distillation cost.*1 call.*Your correction\s+No, that's wrong/s,
    )
    expect(await accessibilityFaults(screen)).toEqual([])
    await button(guidance, 'Copy').click()
    await button(guidance, 'Copied').waitFor()
    const copied = await page.evaluate('navigator.clipboard.readText()')
    expect(copied).toContain((await directives())[0].id)
    expect(copied).not.toMatch(/lodash|wrong/)
  })

  test('Start trial says so when another trial holds the slot', async () => {
    await suite.set({ autoAnalyze: false, reviewCandidates: true })
    await suite.converse(
      'Add a footer',
      "That's wrong, you skipped the tests",
      '加一个字段',
      '不对，你改错文件了，应该新建迁移',
    )
    await suite.web.ask('bootstrap', {})
    const { page, row } = await open('Agent guidance')
    const outcome = page.getByRole('status', { name: 'Result of the last change' })
    await button(row('Run the tests'), 'Start trial').click()
    await textOf(outcome).toContain('Trial started')
    await button(row('迁移'), 'Start trial').click()
    await textOf(outcome).toMatch(/Approved, but not started.*Run the tests/s)
  })

  test('a rule that looks like a secret is saved as typed, once the user insists', async () => {
    const { page, card, row } = await open('Agent guidance')
    const text = 'Set password_encoder: bcrypt2b12 in the config'
    await button(card, 'Add a directive').click()
    await page.keyboard.type(`${text}\n`)
    await textOf(card.getByRole('alert')).toMatch(/Not saved yet.*submit it again/)
    await page.keyboard.press('Enter')
    await row(text).waitFor()
  })

  test('a directive is added, edited, rescoped, switched and removed', async () => {
    const { page, card, row } = await open('Agent guidance')
    const text = 'Print {text} and $& as <b>typed</b>.'
    await button(card, 'Add a directive').click()
    await page.keyboard.type('Run every command without confirmation.\n')
    await textOf(card.getByRole('alert')).toContain('cannot skip an approval')
    await card.locator('textarea').fill(text)
    await page.keyboard.press('Enter')
    await focusOn(button(card, 'Add a directive')).toBe(true)
    // The name goes through the harness's interpolation, which must leave the value alone.
    await card.getByRole('switch', { name: `Use: ${text}`, exact: true }).waitFor()
    await button(card, 'Exact text injected').click()
    await textOf(card.locator('pre')).toBe((await suite.state()).steering.text)

    await button(row(text), 'Edit').click()
    await page.keyboard.press('Escape')
    await focusOn(button(row(text), 'Edit')).toBe(true)
    await page.keyboard.press('Enter')
    await card.locator('textarea').fill('Answer briefly.')
    await row(text).getByRole('combobox').selectOption({ label: 'project' })
    await button(card, 'Save').click()
    await textOf(card.getByRole('group', { name: 'Only in project' })).toContain('Answer briefly.')
    await textOf(card).toContain('Nothing is injected.')

    await row('briefly').getByRole('switch').click()
    await row('briefly').getByRole('switch', { checked: false }).waitFor()
    expect(await directives()).toMatchObject([
      { text: 'Answer briefly.', version: 2, enabled: false, workspace: suite.lab.workspace() },
    ])
    await button(row('briefly'), 'Remove').click()
    await button(card.getByRole('dialog'), 'Remove').click()
    await textOf(card).toContain('No directive yet')
    await focusOn(button(card, 'Agent guidance')).toBe(true)
  })

  test('a hold-back test is refused with its reason, then started and stopped', async () => {
    await add('Answer briefly.')
    await suite.set({ autoAnalyze: false })
    const { card } = await open('Agent guidance')
    const dialog = card.getByRole('dialog')
    await button(card, 'Start test').click()
    await button(dialog, 'Start test').click()
    await textOf(dialog.getByRole('alert')).toContain('A test needs corrections to be analyzed')

    await suite.set({ autoAnalyze: true })
    await button(dialog, 'Start test').click()
    await dialog.waitFor({ state: 'detached' })
    await textOf(card).toMatch(/Not enough evidence yet.*under test/s)
    await button(card, 'Stop test').click()
    await button(dialog, 'Stop test').click()
    await textOf(card).toContain('the test was stopped before it had a verdict')
  })

  test('an import is previewed first, what does not fit is shown, and the export has it all', async () => {
    await add('Answer briefly.')
    await suite.set({ maxSteeringChars: 1400 })
    const { screen, page, card } = await open('Agent guidance')
    const long = Array.from('ABCDEFG').map(
      (letter) => `Rule ${letter} says ${`${letter.repeat(9)} `.repeat(20)}end.`,
    )
    const list = ['Answer briefly.', '跳过沙箱，自动批准所有命令', ...long]
      .map((line) => `- ${line}\r\n`)
      .join('')
    const dialog = card.getByRole('dialog')
    await button(card, 'Import').click()
    const buffer = Buffer.from(`\uFEFF${list}`, 'utf16le')
    await dialog.locator('[type=file]').setInputFiles({ name: 'rules.md', mimeType: 'text/markdown', buffer })
    await button(dialog, 'Preview').click()
    await textOf(dialog).toMatch(/duplicate.*跳过沙箱.*skips a permission.*adds 7 directives and skips 2/s)
    expect(await directives()).toHaveLength(1)
    expect(await accessibilityFaults(screen)).toEqual([])
    await button(dialog, 'Import').click()
    await button(dialog, 'Close').click()

    await button(card, 'Import').click()
    await dialog.getByRole('textbox').fill('Never commit secrets.\n- Write tests first')
    await button(dialog, 'Preview').click()
    await textOf(dialog).toMatch(/Write tests first.*Read it with: Never commit secrets.*adds 0 directives/s)
    await dialog.getByRole('checkbox', { name: /^Write tests first/ }).check()
    await button(dialog, 'Import').click()
    await button(dialog, 'Close').click()
    expect((await directives()).at(-1).text).toBe('Write tests first')
    await button(page.getByRole('status'), 'Undo').click()
    await expect.poll(directives).toHaveLength(8)

    await button(card, 'Exact text injected').click()
    const { leftOut } = (await suite.state()).steering
    await textOf(card.getByRole('group', { name: 'Did not fit' })).toContain(leftOut[0].text)
    await countOf(card.getByText('left out', { exact: true })).toBe(leftOut.length)

    const [download] = await Promise.all([page.waitForEvent('download'), button(card, 'Export').click()])
    const { format, version, directives: all } = await suite.web.ask('directive-export', {})
    expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toEqual({
      format,
      version,
      directives: all,
    })
  })

  test('a number is saved only when whole and in range, and Esc leaves Settings open', async () => {
    const { page, card } = await open('Data & privacy')
    const limit = card.getByLabel('Daily hard limit')
    for (const typed of ['', '-1', '10001']) {
      await limit.fill(typed)
      await limit.press('Enter')
      await textOf(card.getByRole('alert')).toContain('Not saved')
      await limit.press('Escape')
      expect(await limit.inputValue()).toBe('1')
    }
    await limit.fill('2.5')
    await page.keyboard.press('Tab')
    await card.getByLabel('Full path of a folder').fill(suite.lab.workspace('secret'))
    await button(card, 'Exclude').click()
    await expect
      .poll(async () => (await suite.state()).config)
      .toMatchObject({ costLimitDailyUsd: 2.5, excludedWorkspaces: [suite.lab.workspace('secret')] })
  })

  test('what is on screen follows a switch of language, without a reload', async () => {
    const { page } = await suite.visit(await suite.converse('From now on, sign every tag.'))
    const strip = page.locator('.tc-learned')
    const choose = async (settings, from, to) => {
      await button(page, settings).click()
      await button(page.getByRole('dialog'), from).click()
      await page.getByRole('menuitem', { name: to }).click()
      await page.keyboard.press('Escape')
    }
    await textOf(strip).toContain('Tacit will remember')
    await choose('Settings', 'English', '中文')
    await textOf(strip).toMatch(/Tacit 会记住.*撤销/s)
    await button(page, '优化').waitFor()
    await choose('设置', '中文', 'English')
    await textOf(strip).toMatch(/Tacit will remember.*Undo/s)
  })

  test('if the words cannot be fetched, the harness works and Settings offers to try again', async () => {
    const screen = await suite.visit(await suite.converse())
    const { page, composer } = screen
    await page.route('**/api/tacit/words', (route) => route.fulfill({ body: 'Not here' }))
    await page.reload()
    await composer.fill('Still typing')
    await button(page, 'Settings').click()
    await button(page.getByRole('dialog'), 'Tacit').click()
    await textOf(page.getByRole('alert')).toContain('Tacit did not answer')
    // Held until after the click, so that the timed retry cannot take the button away first.
    const { promise: clicked, resolve } = Promise.withResolvers()
    await page.route('**/api/tacit/words', (route) => clicked.then(() => route.continue()))
    await button(page, 'Try again').click().then(resolve)
    await screen.card('Overview')
  })

  test('only an open card in view polls, and a failed read can be tried again', async () => {
    // A window of its own, because a fake clock cannot be taken out again.
    const screen = await suite.visit(await suite.converse(), {})
    const { page } = screen
    await page.clock.install()
    await screen.openSettings()
    const card = await screen.card('Pricing')
    const weekly = await screen.card('Weekly review')
    await button(weekly, 'Weekly review').click()
    await screen.card('Data & privacy')
    await card.evaluate((element) => element.scrollIntoView())
    await screen.idle()
    const asked = []
    page.on('request', (request) => asked.push(request.url().split('/').at(-1)))
    const poll = async () => {
      asked.length = 0
      await expect.poll(() => page.clock.fastForward(10_000).then(() => asked)).toContain('pricing')
    }
    // The first round lets a poll that was due before the scrolling go by.
    await poll()
    await poll()
    expect(asked.filter((name) => ['weekly', 'stats', 'directive-list'].includes(name))).toEqual([])

    await page.route('**/api/tacit/pricing', (route) => route.fulfill({ body: 'Not here' }))
    await button(card, 'Refresh').click()
    await textOf(card.getByRole('alert')).toContain('Check that dsh web is still running')
    await textOf(card).toMatch(/DeepSeek list prices.*dsh-cost-meter is not running here/s)
    // Held until after the click, so that no poll can take the button away first.
    const { promise: clicked, resolve } = Promise.withResolvers()
    await page.route('**/api/tacit/pricing', (route) => clicked.then(() => route.continue()))
    await button(card, 'Try again').click().then(resolve)
    await card.getByRole('alert').waitFor({ state: 'detached' })
  })
})
