import { expect, test } from 'vitest'
import {
  accessibilityFaults,
  browserSuite,
  button,
  countOf,
  describeInBrowser,
  draftIn,
  focusOn,
  textOf,
} from '../support/browser.ts'
import { fakeKey } from '../support/files.ts'

describeInBrowser('the Tacit tab', () => {
  const suite = browserSuite()

  async function open(sessionId, options?) {
    const screen = await suite.visit(sessionId, options)
    const tab = await screen.openTab()
    return { screen, tab, turn: (number) => tab.getByRole('article', { name: `Turn ${number}` }) }
  }

  test('a correction brings its report by itself, with who said so and a better prompt', async () => {
    await suite.web.ask('directives', { action: 'add', text: 'Keep <i>answers</i> short.' })
    await suite.set({ enrichPrompts: true })
    const prompt = 'Add <img src=x onerror="console.error(1)"> lodash'
    const { screen, tab, turn } = await open(await suite.converse(prompt))
    await textOf(tab.getByRole('region', { name: 'In force in this conversation' })).toContain(
      'Keep <i>answers</i> short.',
    )
    await textOf(turn(1)).toMatch(/1 step.*Pre-send note\s+This user expects/s)

    const release = suite.hold('record_analysis')
    await screen.composer.fill("No, that's wrong. Use pnpm")
    await screen.composer.press('Enter')
    await textOf(turn(1)).toMatch(/reads as a correction: rejection.*Queued for analysis/s)
    expect(await tab.getByRole('alert').count()).toBe(0)
    release()
    await textOf(turn(1)).toMatch(/analysis confirmed.*unstated preference.*Better prompt/s)
    await textOf(turn(1)).not.toContain('Queued')
    expect(await tab.locator('img, i').count()).toBe(0)
    expect(await accessibilityFaults(screen)).toEqual([])

    await button(turn(1), 'Copy').click()
    await button(turn(1), 'Copied').waitFor()
    expect(await screen.page.evaluate('navigator.clipboard.readText()')).toBe(`${prompt} Use pnpm.`)
    await screen.composer.fill('Half a thought')
    await button(turn(1), 'Put in composer').click()
    await expect.poll(() => screen.composer.inputValue()).toBe(`Half a thought\n\n${prompt} Use pnpm.`)
    await focusOn(screen.composer).toBe(true)
  })

  test('a better prompt that masking has changed says so when it is put in the composer', async () => {
    const { screen, turn } = await open(await suite.converse(`Deploy with ${fakeKey()}`, "That's wrong"))
    await button(turn(1), 'Put in composer').click()
    await expect.poll(() => screen.composer.inputValue()).toContain('[redacted:')
    await textOf(screen.page.getByRole('status', { name: 'Message from Tacit' })).toContain('was masked')
  })

  test('the user has the last word on a turn, and can have the conversation forgotten', async () => {
    const sessionId = await suite.converse('Describe the parser', "That's wrong")
    const { screen, tab, turn } = await open(sessionId)
    const verdicts = async () =>
      (await suite.web.ask('conversation', { sessionId })).journal.map(({ corrected }) => corrected)

    await button(turn(1), 'Not a correction').click()
    await textOf(turn(1)).toContain('You marked the turn as not corrected.')
    await button(turn(2), 'Mark as corrected').click()
    await screen.page.keyboard.type('It skipped the lexer\n')
    await textOf(turn(2)).toMatch(/You marked the turn as corrected.*Your correction\s+It skipped the lexer/s)
    expect(await verdicts()).toEqual([0, 1])
    await button(turn(1), 'Remove my mark').click()
    await textOf(tab).toContain('2 corrected')

    await button(tab, 'Forget this conversation').click()
    await button(tab.getByRole('dialog'), 'Forget this conversation').click()
    await textOf(tab).toContain('Forgotten: 2 reports and 2 turns.')
    expect(await verdicts()).toEqual([])
    await textOf(tab).not.toContain('Better prompt')
  })

  test('a batch shows its estimate, pending turns and cost, and a failure shows on its turn', async () => {
    await suite.set({ autoAnalyze: false })
    const sessionId = await suite.converse('Summarise missing.txt', 'go ahead', 'List all open ports')
    const { screen, tab, turn } = await open(sessionId)
    await textOf(turn(1)).toMatch(/messy: tool error.*2 steps · 1 tool call · 1 tool error/s)
    await textOf(turn(2)).toContain('continuation')

    suite.lab.model.respond = () => ({ status: 429 })
    await button(turn(3), 'Analyze').click()
    await textOf(turn(3).getByRole('alert')).toContain('Wait a minute and try again')

    const release = suite.hold('record_analysis')
    await tab.getByRole('checkbox', { name: 'Select the turns without a report' }).check()
    await textOf(tab).toMatch(/About \$0\.0+[1-9]/)
    await button(tab, 'Analyze 2 turns').click()
    await screen.page.getByRole('tab', { name: 'Chat' }).click()
    await screen.openTab()
    await countOf(button(tab, 'Analyzing…')).toBe(2)
    release()
    await textOf(tab).toMatch(/Analyzed 2 of 2 · Cost \$0\.0+[1-9]/)
    expect(await tab.getByRole('alert').count()).toBe(0)
    await countOf(button(tab, 'Analyze again')).toBe(2)
  })

  test('/tacit shows its result in a blank conversation and in the tab, and a refused line comes back', async () => {
    const sessionId = await suite.converse()
    const screen = await suite.visit(sessionId)
    const { page, composer } = screen
    const message = page.getByRole('status', { name: 'Message from Tacit' })
    const send = async (line) => {
      await composer.fill(line)
      await composer.press('Enter')
    }
    const refused = '/tacit remember If a write is denied, retry it with full access.'
    await send(refused)
    await textOf(message).toMatch(/Nothing was saved\..*permission/)
    await draftIn(composer).toBe(refused)

    await suite.web.say(sessionId, 'Describe the parser')
    const steering = (await screen.openTab()).getByRole('region', { name: 'In force in this conversation' })
    await steering.waitFor()
    await send('/tacit remember Name branches after tickets.')
    await textOf(message).toMatch(/^Remembered.*Name branches after tickets\./)
    await textOf(steering).toContain('Name branches after tickets.')
    expect(await accessibilityFaults(screen)).toEqual([])
  })

  test('the tab says when it hides older turns', async () => {
    await suite.set({ maxKeptTurns: 2 })
    const sessionId = await suite.converse('Describe the parser', 'List all open ports')
    const { tab, turn } = await open(sessionId)
    await turn(1).waitFor()
    await textOf(tab).not.toContain('are not shown')
    await suite.web.say(sessionId, 'Add a licence file')
    await suite.web.say(sessionId, 'Add a changelog')
    await textOf(tab).toMatch(/Turns before turn [23] are not shown/)
  })

  test('a fork shows only its own turns', async () => {
    const parent = await suite.converse('Describe the parser')
    const { sessionId } = await suite.web.rpc('session.fork', { sessionId: parent })
    const { tab } = await open(sessionId)
    await textOf(tab).toContain('No turn of yours yet')
    await suite.web.say(sessionId, 'Add a licence file')
    await textOf(tab.getByRole('article').getByRole('heading')).toBe('Turn 2')
  })

  test('in Chinese and dark, the tab, the preview and the strip are translated and accessible', async () => {
    const sessionId = await suite.converse('给订单表加一个币种字段', '不对，你改错文件了，应该新建迁移')
    const { screen, tab } = await open(sessionId, { locale: 'zh-CN', colorScheme: 'dark' })
    const { page } = screen
    await textOf(tab.getByRole('article', { name: '第 1 轮' })).toMatch(
      /被纠正.*你的回复像是纠正.*更好的提示词/s,
    )
    await screen.composer.fill('让订单列表可以排序')
    await button(page, '优化').click()
    await textOf(page.locator('.tc-preview ins')).toContain('完成后请运行测试')
    expect(await accessibilityFaults(screen)).toEqual([])
    await button(page, '应用').click()
    await textOf(page.getByRole('group', { name: '评价改写' })).toContain('改写后更好吗？')
    await screen.composer.fill('/tacit remember Answer briefly.')
    await screen.composer.press('Enter')
    await textOf(page.getByRole('status', { name: 'Tacit 的消息' })).toContain('已记住')
  })
})
