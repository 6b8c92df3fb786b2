import { expect, test } from 'vitest'
import { seed } from '../../scripts/lab/seed.ts'
import { formatSpend, formatUsd } from '../../src/core/base/i18n/format.ts'
import {
  accessibilityFaults,
  browserSuite,
  button,
  countOf,
  describeInBrowser,
  focusOn,
  textOf,
} from '../support/browser.ts'

describeInBrowser('Settings → Tacit, after a month of use', () => {
  const suite = browserSuite((lab) => seed(lab.home))

  async function open(options?) {
    const screen = await suite.visit(await suite.converse(), options)
    return { screen, page: screen.page, settings: await screen.openSettings() }
  }

  test.each([
    [
      'en-US',
      'light',
      /Trend.*Hold-back test.*Retired: 1.*This week.*Patterns.*Recent verdicts.*Spend by day/s,
    ],
    ['zh-CN', 'dark', /趋势.*对照测试.*已淘汰：1.*本周.*模式.*最近的评价.*每日花费/s],
  ])('in %s and %s, every card fits, is translated and is accessible', async (locale, colorScheme, words) => {
    const { screen, settings } = await open(locale === 'en-US' ? undefined : { locale, colorScheme })
    for (const header of await settings.locator('.tc-card > h3 > button').all())
      if ((await header.getAttribute('aria-expanded')) === 'false') await header.click()
    await screen.idle()
    await settings
      .locator('.tc-card-body > div > .tc-summary')
      .evaluateAll((all) => all.forEach((one) => one.click()))
    await textOf(settings).toMatch(words)
    await textOf(settings).not.toMatch(/\{\w+\}|undefined|NaN/)
    expect(await accessibilityFaults(screen)).toEqual([])
    const overflowing = await settings
      .locator('.tc-card')
      .evaluateAll((cards) =>
        cards.filter((card) => card.scrollWidth > card.clientWidth).map((card) => card.ariaLabel),
      )
    expect(overflowing).toEqual([])
  })

  test('usage goes from the tiles through filters and pages down to an attempt', async () => {
    await suite.set({ costWarnMonthlyUsd: 0.000001 })
    await suite.web.ask('improve', { draft: 'Sort the orders' })
    const { screen } = await open()
    const card = await screen.card('Usage')
    const { last30 } = await suite.web.ask('usage', {})
    await textOf(card.getByRole('group', { name: '30 days', exact: true })).toContain(formatSpend(last30))
    await textOf(card.getByRole('alert')).toContain('spent this month; your warning is at')
    await button(card, 'Route').click()
    await textOf(card.getByRole('table')).toContain('deepseek-official')

    await button(card, 'Older').click()
    await textOf(card).toContain('Page 2 of')
    await card.getByRole('combobox', { name: 'Type' }).selectOption('improve')
    const { runs } = await suite.web.ask('usage', { type: 'improve' })
    const { run } = await suite.web.ask('usage-run', { runId: runs.items[0].runId })
    await card
      .getByRole('group', { name: `${runs.total} runs` })
      .getByRole('listitem')
      .first()
      .getByRole('button')
      .click()
    await textOf(card.getByRole('group', { name: 'Attempt 1' })).toContain(
      `${formatUsd(run.attempts[0].priced.usd)} · DeepSeek list prices`,
    )
  })

  test('a directive whose mistake comes back is flagged, with how often', async () => {
    await suite.web.ask('directives', {
      action: 'add',
      text: 'Use pnpm here.',
      workspace: suite.lab.workspace(),
    })
    await suite.converse('Add zod', 'I said pnpm, not npm')
    const { screen } = await open()
    const card = await screen.card('Agent guidance')
    await textOf(card.getByRole('group', { name: 'Only in project' })).toMatch(
      /came back once in 1 turn.*not working/s,
    )
    const weekly = await screen.card('Weekly review')
    await textOf(weekly.getByRole('group', { name: 'Broken and caught this week' })).toMatch(
      /Use pnpm here\. \(only in project\)\s+broken in 1 turn/,
    )
  })

  // Last, since it deletes the month.
  test('each clear waits for a confirmation that keeps and returns the focus', async () => {
    const { screen, page } = await open()
    const [usage, history] = [await screen.card('Usage'), await screen.card('Analysis history')]
    await button(history, 'Show more').click()
    await countOf(history.getByRole('listitem')).toBe(40)
    await history.getByRole('listitem').first().getByRole('button').click()
    await textOf(history).toContain('Better prompt')

    const card = await screen.card('Data & privacy')
    const dialog = card.getByRole('dialog')
    await button(card, 'Clear reports').press('Enter')
    for (const name of ['Cancel', 'Clear reports', 'Cancel']) {
      await focusOn(button(dialog, name)).toBe(true)
      await page.keyboard.press('Tab')
    }
    await page.keyboard.press('Escape')
    await dialog.waitFor({ state: 'detached' })
    await focusOn(button(card, 'Clear reports')).toBe(true)
    expect((await suite.web.ask('history', {})).entries).toHaveLength(50)

    await page.keyboard.press('Enter')
    expect(await accessibilityFaults(screen)).toEqual([])
    await button(dialog, 'Clear reports').click()
    await textOf(card).toMatch(/Deleted \d+ reports/)
    await textOf(history).toContain('No report yet')

    await button(card, 'Clear usage').click()
    await button(dialog, 'Clear usage').click()
    await textOf(usage).toContain('No run matches')
    expect((await suite.web.ask('usage', {})).lifetime.attempts).toBe(0)
  })
})
