import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import {
  accessibilityFaults,
  browserSuite,
  button,
  describeInBrowser,
  draftIn,
  focusOn,
  textOf,
} from '../support/browser.ts'

const DRAFT = 'Sort the orders by <b>date</b>'
const IMPROVED = `Task: ${DRAFT}\nRun the tests afterwards, and list the files you changed.`

describeInBrowser('Improve in the browser', () => {
  const suite = browserSuite()

  async function open(draft, ...prompts) {
    const screen = await suite.visit(await suite.converse(...prompts))
    const { page, composer } = screen
    await composer.fill(draft)
    return {
      screen,
      page,
      composer,
      improve: button(page, 'Improve'),
      preview: page.getByRole('dialog', { name: 'Improve the draft' }),
      strip: page.getByRole('group', { name: 'Rate the rewrite' }),
    }
  }

  test('by keyboard in a new conversation: Improve, Apply, one thumbs-down with a reason, Undo', async () => {
    const { screen, page, composer, improve, preview, strip } = await open(DRAFT)
    await improve.press('Enter')
    await textOf(preview.locator('ins')).toContain('Run the tests afterwards')
    await textOf(preview).toMatch(/<b>date<\/b>.*It adds a check.*Cost <?\$0\.000/s)
    expect(await accessibilityFaults(screen)).toEqual([])
    await focusOn(composer).toBe(true)
    await page.keyboard.press('Alt+Enter')
    await expect.poll(() => composer.inputValue()).toBe(IMPROVED)
    await focusOn(composer).toBe(true)

    await button(strip, 'Bad rewrite').press('Enter')
    await page.keyboard.type('Too long')
    expect(await accessibilityFaults(screen)).toEqual([])
    await strip.locator('form').evaluate((form) => [form.requestSubmit(), form.requestSubmit()])
    await textOf(strip).toContain('Thanks')
    expect((await suite.state()).profile.feedbackLog).toMatchObject([{ verdict: 'down', reason: 'Too long' }])
    expect(await button(strip, 'Good rewrite').count()).toBe(0)

    await button(strip, 'Undo').press('Enter')
    await expect.poll(() => composer.inputValue()).toBe(DRAFT)
    await focusOn(composer).toBe(true)

    // Wanting it back costs nothing, by either button.
    const calls = suite.lab.model.tacitCalls.length
    await button(strip, 'Redo').click()
    await expect.poll(() => composer.inputValue()).toBe(IMPROVED)
    await button(strip, 'Undo').click()
    await improve.click()
    await textOf(preview).toContain('at no cost')
    expect(suite.lab.model.tacitCalls).toHaveLength(calls)

    // The strip holds the only copy of the user's own draft.
    await page.keyboard.press('Alt+Enter')
    await expect.poll(() => composer.inputValue()).toBe(IMPROVED)
    await page.reload()
    await composer.fill(IMPROVED)
    await button(strip, 'Undo').click()
    await expect.poll(() => composer.inputValue()).toBe(DRAFT)
  })

  test('references from the @ menu survive Apply and Undo, and without a text area Apply is not offered', async () => {
    mkdirSync(join(suite.lab.workspace(), 'src/api'), { recursive: true })
    writeFileSync(join(suite.lab.workspace(), 'src/api/index.ts'), '')
    const { page, composer, improve, preview, strip } = await open('', 'Describe the parser')
    const pick = async (query, name) => {
      await page.keyboard.type(`@${query}`)
      await page.getByRole('option', { name }).first().click()
    }
    const write = async () => {
      await draftIn(composer).toBe('')
      await composer.click()
      await page.keyboard.type('compare ')
      await pick('index', /index\.ts/)
      await page.keyboard.type('with ')
      await pick('', /Session/)
      await page.keyboard.type('please')
      await improve.click()
    }
    const sent = async () => {
      const sessionId = await page.evaluate(`JSON.parse(localStorage['dsh.sessions.current']).sessionId`)
      const messages = async () =>
        (await suite.web.events(sessionId))
          .filter(({ type }) => type === 'user/message')
          .map(({ data }) => data)
      const before = (await messages()).length
      await page.keyboard.press('Enter')
      await expect.poll(async () => (await messages()).length).toBeGreaterThan(before + 1)
      return JSON.stringify((await messages()).slice(before))
    }
    await write()
    await button(preview, 'Apply').click()
    expect(await sent()).toMatch(/Task: compare @src\/api\/index\.ts with .*Run the tests.*session-reference/)
    await write()
    await button(preview, 'Apply').click()
    await button(strip, 'Undo').click()
    expect(await sent()).toMatch(/"compare @src\/api\/index\.ts with .*session-reference/)

    // Later harnesses have a rich editor here.
    await write()
    await composer.evaluate((field) =>
      field.insertAdjacentHTML('beforebegin', '<div contenteditable="true"></div>'),
    )
    await page.keyboard.press('Escape')
    await improve.click()
    await textOf(preview).toContain('drops @references')
    expect(await button(preview, 'Apply').count()).toBe(0)
  })

  test('typing goes on in the draft, and is overwritten neither by a rewrite nor by Undo', async () => {
    const { page, composer, improve, preview, strip } = await open(DRAFT, 'Describe the parser')
    const release = suite.hold('record_rewrite')
    await improve.click()
    await textOf(preview).toContain('Rewriting')
    await page.keyboard.type(' and')
    release()
    await button(preview, 'Copy').waitFor()
    await page.keyboard.type(' total')
    await textOf(preview).toContain('for an earlier draft')
    expect(await button(preview, 'Apply').count()).toBe(0)
    expect(await composer.inputValue()).toBe(`${DRAFT} and total`)
    await focusOn(composer).toBe(true)

    await button(preview, 'Improve the new draft').click()
    await button(preview, 'Apply').click()
    await button(strip, 'Undo').waitFor()
    await page.keyboard.type(' Be brief.')
    await button(strip, 'Undo').waitFor({ state: 'detached' })
    expect(await composer.inputValue()).toMatch(/and total\nRun the tests.*changed\. Be brief\.$/)

    // The verdict can wait until the answer is in.
    await page.keyboard.press('Enter')
    await expect.poll(() => composer.inputValue()).toBe('')
    await button(strip, 'Good rewrite').click()
    await expect.poll(async () => (await suite.state()).profile.feedbackLog.at(-1)?.verdict).toBe('up')
  })

  test('in a short window, a long rewrite leaves the heading and Apply in view', async () => {
    const { page, improve, preview } = await open('Fix the login form. And then '.repeat(20))
    await page.setViewportSize({ width: 900, height: 560 })
    await improve.click()
    for (const part of [
      button(preview, 'Apply'),
      preview.getByRole('heading', { name: 'Improve the draft' }),
    ]) {
      const isOnTop = await part.evaluate((element) => {
        const { x, y, width, height } = element.getBoundingClientRect()
        return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2))
      })
      expect(isOnTop).toBe(true)
    }
  })

  test('Esc cancels while waiting, and a complete draft has no Apply', async () => {
    const { page, composer, improve, preview } = await open(DRAFT)
    const release = suite.hold('record_rewrite')
    await improve.click()
    await textOf(preview).toContain('Rewriting')
    await page.keyboard.press('Escape')
    await preview.waitFor({ state: 'detached' })
    await focusOn(composer).toBe(true)
    release()

    await composer.fill('Rename a.ts to b.ts.')
    await improve.click()
    await textOf(preview).toContain('Already complete')
    expect(await button(preview, 'Apply').count()).toBe(0)
    expect(await composer.inputValue()).toBe('Rename a.ts to b.ts.')
  })

  test('a model failure and a spending limit each say what to do, and the draft stays', async () => {
    const { screen, composer, improve, preview } = await open(DRAFT)
    suite.lab.model.respond = () => ({ status: 401 })
    await improve.click()
    await textOf(preview.getByRole('alert')).toContain('did not accept the API key. Set a valid one')
    expect(await accessibilityFaults(screen)).toEqual([])

    suite.lab.model.respond = () => undefined
    await suite.set({ costLimitDailyUsd: 0.00001 })
    await button(preview, 'Try again').click()
    await textOf(preview.getByRole('alert')).toContain('Raise “Daily hard limit')

    await suite.set({ costLimitDailyUsd: 1 })
    await button(preview, 'Try again').click()
    await button(preview, 'Apply').waitFor()
    expect(await composer.inputValue()).toBe(DRAFT)
  })

  test('a draft goes to the model that was just picked, before any request has', async () => {
    await suite.set({ model: 'session' })
    const { page, improve, preview } = await open(DRAFT, 'Add a footer')
    const pick = async (from, to) => {
      await page.getByRole('button', { name: from }).click()
      await page.getByRole('menuitem', { name: /^Model/ }).click()
      await page.getByRole('menuitemradio', { name: to }).click()
      await page.getByRole('button', { name: to }).waitFor()
    }
    await pick(/V4.Flash/, /V4.Pro/)
    await improve.click()
    await button(preview, 'Apply').waitFor()
    expect(suite.lab.model.of('record_rewrite').at(-1).body.model).toBe('deepseek-v4-pro')
    await page.keyboard.press('Escape')
    await pick(/V4.Pro/, /V4.Flash/)
  })

  test('the first draft of an excluded workspace is not sent, and the button can be switched off', async () => {
    await suite.set({ excludedWorkspaces: [suite.lab.workspace()] })
    const { screen, page, improve, preview } = await open(DRAFT)
    const calls = suite.lab.model.tacitCalls.length
    await improve.click()
    await textOf(preview).toContain('This workspace is excluded')
    expect(suite.lab.model.tacitCalls).toHaveLength(calls)
    await page.keyboard.press('Escape')

    await screen.openSettings()
    await (
      await screen.card('Improve & feedback')
    )
      .getByRole('switch', { name: 'Show the Improve button' })
      .click()
    await page.locator('.tc-improve').waitFor({ state: 'detached' })
    expect((await suite.state()).config.liveSuggestions).toBe(false)
  })
})
