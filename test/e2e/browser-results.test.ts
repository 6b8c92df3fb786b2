import { beforeEach, expect, test } from 'vitest'
import { atRest, browserSuite, button, describeInBrowser, textOf } from '../support/browser.ts'

describeInBrowser('the page loses nothing, and shows every result', () => {
  const suite = browserSuite()
  const directives = async () => (await suite.web.ask('directive-list', {})).directives
  const rules = async () => (await directives()).map(({ text, workspace }) => [text, workspace])
  const add = async (text) => (await suite.web.ask('directives', { action: 'add', text })).directive
  const stripOf = ({ page }) => page.getByRole('region', { name: 'What Tacit learned' })

  beforeEach(async () => {
    for (const { id } of await directives()) await suite.web.ask('directives', { action: 'remove', id })
  })

  test('the strip puts a change before open questions, moves it Here, and undoes it whole, also after a reload', async () => {
    await add('Use npm.')
    const sessionId = await suite.converse(
      "Describe the parser and don't touch the seeds. Keep the lockfile as it is. Don't rename the tables.",
    )
    await suite.web.ask('learn', {})
    await suite.web.say(sessionId, 'From now on, use pnpm.')
    await suite.web.settled()
    const screen = await suite.visit(sessionId)
    const note = stripOf(screen).getByRole('listitem').filter({ hasText: 'pnpm' })
    await textOf(note).toContain('Tacit will remember: Use pnpm.')
    await textOf(stripOf(screen)).toMatch(/Remember this\?.*1 more/s)

    await button(note, 'Everywhere').click()
    await expect.poll(rules).toEqual([['Use pnpm.', undefined]])
    await suite.web.say(await suite.web.open(suite.lab.workspace('other')), 'From now on, use pnpm.')
    await suite.web.settled()
    await atRest(screen)
    await button(note, 'Here').click()
    await expect
      .poll(async () => Object.fromEntries(await rules()))
      .toStrictEqual({ 'Use npm.': undefined, 'Use pnpm.': suite.lab.workspace() })
    await note.getByRole('button', { name: 'Here', exact: true, pressed: true }).waitFor()
    // While it moves, a click would be lost, and the controls say so.
    const { promise: held, resolve: release } = Promise.withResolvers()
    await screen.page.route('**/api/tacit/directives', (route) => held.then(() => route.continue()), {
      times: 1,
    })
    await button(note, 'Everywhere').click()
    for (const name of ['Here', 'Edit']) await expect.poll(() => button(note, name).isDisabled()).toBe(true)
    release()
    await note.getByRole('button', { name: 'Everywhere', pressed: true }).waitFor()

    await screen.page.reload()
    await button(note, 'Undo').click()
    await expect.poll(rules).toEqual([['Use npm.', undefined]])
    await screen.page.reload()
    await button(note, 'Redo').click()
    await expect.poll(rules).toEqual([['Use pnpm.', undefined]])
  })

  test('an edit in the strip asks about an armed check', async () => {
    const screen = await suite.visit(await suite.converse('Add a footer', 'Always use pnpm, never npm.'))
    const strip = stripOf(screen)
    await textOf(strip).toContain('Tacit now stops')
    await button(strip, 'Edit').click()
    await strip.locator('textarea').fill('Install with pnpm only.')
    await screen.page.keyboard.press('Enter')
    await strip.getByRole('checkbox', { name: /Go on stopping: npm install/, checked: true }).waitFor()
    await button(strip, 'Save').click()
    await textOf(strip).toMatch(/will remember: Install with pnpm only\..*Tacit now stops: npm install/s)
  })

  test('a check survives Esc; its save, its removal and an import each have their own Undo', async () => {
    await suite.set({ listen: 'off' })
    const screen = await suite.visit(await suite.converse())
    const { page } = screen
    await screen.openSettings()
    const card = await screen.card('Agent guidance')
    const bar = page.getByRole('status', { name: 'Result of the last change' })
    await button(card, 'Add a directive').click()
    await page.keyboard.type('Never use yarn.')
    await page.keyboard.press('Escape')
    await button(card, 'Add a directive').click()
    await page.keyboard.press('Enter')
    await textOf(bar).toContain('Added · Never use yarn.')

    const commands = card.getByLabel('Commands that must not run')
    await button(card, 'Check').click()
    await commands.fill('yarn')
    await commands.press('Escape')
    await button(card, 'Check').click()
    expect(await commands.inputValue()).toBe('yarn')
    await button(card, 'Save').click()
    await textOf(bar).toContain('Check saved · Never use yarn.')
    await button(card, 'Remove check').click()
    await textOf(bar).toContain('Check removed')
    await button(bar, 'Undo').click()
    await textOf(bar).toContain('Undone.')
    expect(await directives()).toMatchObject([{ check: { commands: ['yarn'] } }])

    await button(card, 'Import').click()
    const dialog = card.getByRole('dialog')
    await dialog.locator('textarea').fill('- Be brief.\n- Use tabs.')
    for (const name of ['Preview', 'Import', 'Close']) await button(dialog, name).click()
    await textOf(bar).toContain('Imported 2 directives')
    await button(bar, 'Undo').click()
    await expect.poll(rules).toEqual([['Never use yarn.', undefined]])
  })

  test('a long reason is kept, a double click acts once, and an error goes when its cause does', async () => {
    await suite.set({ autoAnalyze: false })
    const sessionId = await suite.converse('Add lodash', "No, that's wrong")
    const screen = await suite.visit(sessionId)
    const { page } = screen
    await screen.openTab()
    const [first, second] = [1, 2].map((turn) => page.getByRole('article', { name: `Turn ${turn}` }))
    // A read that came later would move the button from under the pointer.
    await first.waitFor()
    await atRest(screen)
    await button(first, 'Not a correction').hover()
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount })
      await page.mouse.up({ clickCount })
      await button(first, 'Remove my mark').hover()
      await screen.idle()
    }
    const conversation = () => suite.web.ask('conversation', { sessionId })
    expect((await conversation()).journal[0].marked).toBe(0)

    const reason = `${'It skipped a step. '.repeat(30)}The end.`
    await button(second, 'Mark as corrected').click()
    await page.keyboard.insertText(reason)
    await page.keyboard.press('Enter')
    await expect.poll(async () => (await conversation()).notes).toMatchObject([{ text: reason }])
    // The reason is listened to, and the end of any action takes an error away.
    await suite.web.settled()
    await atRest(screen)

    suite.lab.model.respond = () => ({ status: 402 })
    await button(first, 'Analyze').click()
    await textOf(first.getByRole('alert')).toContain('out of credit')
    suite.lab.model.respond = () => undefined
    await suite.web.ask('analyze', { sessionId, turn: 1 })
    await button(first, 'Analyze again').waitFor()
    await textOf(first.getByRole('alert')).toBe('')
  })

  test('the strip and Usage say that a limit blocks calls; runs are dated in the zone that Usage names', async () => {
    await suite.converse('From now on, sign every tag.')
    await suite.set({ costLimitDailyUsd: 0, costLimitMonthlyUsd: 0.0001 })
    const sessionId = await suite.web.open(suite.lab.workspace())
    await suite.web.say(sessionId, 'From now on, squash before merging.')
    const screen = await suite.visit(sessionId, { timezoneId: 'Pacific/Chatham' })
    const dock = screen.page.locator('.tc-learned')
    await textOf(dock).toMatch(/Not heard yet: .*spending limit.*“Monthly hard limit/)

    await screen.openSettings()
    const usage = await screen.card('Usage')
    await textOf(usage).toMatch(/of the monthly limit .* Raise “Monthly hard limit/)
    const { zone: timeZone, runs } = await suite.web.ask('usage', {})
    const clock = new Date(runs.items[0].startedAt).toLocaleTimeString('en-GB', { timeZone }).slice(0, 5)
    await textOf(usage.getByRole('listitem').first()).toContain(clock)

    const privacy = await screen.card('Data & privacy')
    await privacy.getByLabel('Full path of a folder').fill('work')
    await button(privacy, 'Exclude').click()
    await textOf(privacy.getByRole('alert')).toContain('Give the folder’s full path')
    expect(screen.errors.splice(0)).toEqual([expect.stringContaining('400')])
    await privacy.getByLabel('Monthly hard limit').fill('0')
    await screen.page.keyboard.press('Enter')
    await textOf(dock).toContain('Tacit will remember: Squash before merging.')
    await textOf(dock).not.toContain('Not heard yet')
  })
})
