import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { accessibilityFaults, browserSuite, button, describeInBrowser, textOf } from '../support/browser.ts'
import { printed } from '../support/lab.ts'

describeInBrowser('spending, in the browser and the real harness', () => {
  const suite = browserSuite()
  const config = async () => (await suite.state()).config
  const calls = () => suite.lab.model.of('record_analysis').length

  beforeEach(async () => {
    await suite.set({ listen: 'off' })
    await suite.web.ask('usage-clear', {})
    suite.lab.model.requests.length = 0
  })

  async function openSettings(sessionId) {
    const screen = await suite.visit(sessionId)
    await screen.openSettings()
    return screen
  }

  test('a bootstrap stops at 402, costs $0.00, can be cancelled, and shows its outcome after a reload', async () => {
    await suite.set({ autoAnalyze: false })
    const sessionId = await suite.converse('Add lodash', 'Describe the parser', 'List all open ports')
    await suite.set({ autoAnalyze: true })
    suite.lab.model.respond = () => ({ status: 402 })
    const screen = await openSettings(sessionId)
    const overview = await screen.card('Overview')
    await button(overview, 'Learn from my last 20 turns').click()
    await textOf(overview).toMatch(
      /the last model call was refused.*Analyzed 0 of 3 · 1 failed · Cost \$0\.00 · stopped early\. .*out of credit/s,
    )
    expect(calls()).toBe(1)
    await textOf((await screen.card('Usage')).locator('.tc-tiles')).toMatch(
      /^Today\s+\$0\.00\s+1 call[^?+]*$/,
    )

    suite.lab.model.respond = () => (calls() > 2 ? { fault: 'hang' } : undefined)
    await button(overview, 'Learn from my last 20 turns').click()
    await expect.poll(calls).toBe(3)
    await screen.page.reload()
    await screen.openSettings()
    const again = await screen.card('Overview')
    await textOf(again).toContain('Analyzed 1 of 3')
    await button(again, 'Cancel').click()
    await textOf(again).toMatch(/Analyzed 1 of 3 · Cost \$0\.0+[1-9]\d*\+ · stopped early\. You cancelled it/)
    await textOf(await screen.card('Usage')).toMatch(
      /Today · \$0\.\d+ counts against the limit: \$0\.\d+ billed/,
    )
    expect(calls()).toBe(3)
    expect(await accessibilityFaults(screen)).toEqual([])
  })

  test('money may have a comma, fewer days are asked about, and own prices are edited', async () => {
    const screen = await openSettings(await suite.converse())
    const privacy = await screen.card('Data & privacy')
    const enter = (field, text) => field.fill('').then(() => field.pressSequentially(`${text}\n`))
    const limit = privacy.getByLabel('Daily hard limit')
    await enter(limit, '0,5')
    await expect.poll(config).toMatchObject({ costLimitDailyUsd: 0.5 })
    await enter(limit, '1,500')
    await textOf(privacy.getByRole('alert')).toContain('Not saved')
    await limit.press('Escape')

    const days = privacy.getByLabel('Days to keep runs')
    await enter(days, '7')
    await textOf(privacy.getByRole('dialog')).toContain('Runs older than 7 days will be deleted')
    await button(privacy.getByRole('dialog'), 'Cancel').click()
    expect([await days.inputValue(), (await config()).costHistoryDays]).toEqual(['30', 30])
    await enter(days, '7')
    await button(privacy.getByRole('dialog'), 'Keep 7 days').click()
    await expect.poll(config).toMatchObject({ costHistoryDays: 7, costLimitDailyUsd: 0.5 })

    const pricing = await screen.card('Pricing')
    const dialog = pricing.getByRole('dialog')
    await button(pricing, 'Add a price').click()
    await button(dialog, 'Save').click()
    await textOf(dialog.getByRole('alert')).toContain('Not saved')
    for (const [index, text] of ['proxy', 'big', '0,01', '1', '2'].entries())
      await dialog.getByRole('textbox').nth(index).fill(text)
    expect(await accessibilityFaults(screen)).toEqual([])
    await button(dialog, 'Save').click()
    await button(pricing, 'Edit the price of big').click()
    await enter(dialog.getByLabel('Output'), '3.5')
    await textOf(pricing).toContain('Cached input $0.01 · Input $1.00 · Output $3.50')
    expect((await config()).prices).toEqual({ proxy: { big: { cacheHit: 0.01, cacheMiss: 1, output: 3.5 } } })
    await button(pricing, 'Remove the price of big').click()
    await expect.poll(async () => (await config()).prices).toEqual({})
  })

  test('a limit that holds up the queue is named on every screen, and raising it by command lets it go on', async () => {
    await suite.set({ costLimitMonthlyUsd: 0.001 })
    const sessionId = await suite.web.open(suite.lab.workspace())
    await suite.web.say(sessionId, 'Summarise missing.txt')
    await expect.poll(async () => (await suite.state()).problems[0]?.code).toBe('budget-exceeded')
    const screen = await suite.visit(sessionId)
    await textOf(await screen.openTab()).toMatch(/Not learning.*Raise “Monthly hard limit/s)
    await screen.openSettings()
    await textOf(await screen.card('Overview')).toMatch(/Not learning.*Raise “Monthly hard limit/s)
    expect(await printed(suite.lab, 'status')).toMatch(/Not learning[^]*Next: .*costLimitMonthlyUsd/)

    await printed(suite.lab, 'config', 'set', 'costLimitMonthlyUsd', '5')
    await expect.poll(calls).toBe(1)
    await suite.web.settled()
  })

  test('deleting tacit.db during a call loses no billed call', async () => {
    suite.lab.model.respond = () => rmSync(join(suite.lab.store, 'tacit.db'))
    await suite.web.ask('improve', { draft: 'fix it' })
    expect((await suite.web.ask('usage', {})).lifetime).toMatchObject({ attempts: 1, billedCalls: 1 })
  })
})
