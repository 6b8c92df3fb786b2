import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { claudeRow, jsonLines, writeLogFile } from '../../scripts/lab/other-agents.ts'
import { createTacit } from '../../src/core/operations/create.ts'
import {
  accessibilityFaults,
  atRest,
  browserSuite,
  button,
  countOf,
  describeInBrowser,
  draftIn,
  focusOn,
  textOf,
} from '../support/browser.ts'
import { fillInbox } from '../support/inbox.ts'

describeInBrowser('teaching in the browser', () => {
  const suite = browserSuite()
  const directives = async () => (await suite.web.ask('directive-list', {})).directives
  const texts = async () => (await directives()).map(({ text }) => text)
  const add = async (text, workspace?) =>
    (await suite.web.ask('directives', { action: 'add', text, workspace })).directive
  const stripOf = ({ page }, name = 'What Tacit learned') => page.getByRole('region', { name })

  beforeEach(async () => {
    await suite.set({ listen: 'all' })
    for (const { id } of await directives()) await suite.web.ask('directives', { action: 'remove', id })
  })

  async function settings(name, options?) {
    const screen = await suite.visit(await suite.converse(), options)
    await screen.openSettings()
    const { page } = screen
    const card = await screen.card(name)
    const row = (text) => card.locator('.tc-directive, .tc-item').filter({ hasText: text })
    return {
      screen,
      page,
      card,
      row,
      outcome: page.getByRole('status', { name: 'Result of the last change' }),
    }
  }

  test('the strip comes by itself while the user types on, and moves, edits, undoes and redoes', async () => {
    await add('Use npm.', suite.lab.workspace())
    const screen = await suite.visit(await suite.converse())
    const { page, composer } = screen
    const strip = stripOf(screen)
    const release = suite.hold('record_teachings')
    await composer.fill('Describe the parser. From now on, use pnpm for <b>installs</b>.')
    await composer.press('Enter')
    await page.getByRole('tab', { name: 'Tacit' }).waitFor()
    await draftIn(composer).toBe('')
    await composer.pressSequentially('and then')
    release()
    await textOf(strip).toMatch(
      /Tacit will remember: Use pnpm for <b>installs<\/b>\.\s+In place of: Use npm\./,
    )
    await page.keyboard.type(' more')
    expect(await composer.inputValue()).toBe('and then more')
    await textOf(page.locator('.tc-learned [aria-live]')).toBe(
      'Tacit will remember: Use pnpm for <b>installs</b>.',
    )

    await button(strip, 'Undo').press('Enter')
    await textOf(strip).toMatch(/will not remember.*In force: Use npm\./s)
    expect(await texts()).toEqual(['Use npm.'])
    await screen.idle()
    await focusOn(button(strip, 'Redo')).toBe(true)
    await page.keyboard.press('Enter')
    await button(strip, 'Everywhere').click()
    await strip.getByRole('button', { name: 'Everywhere', pressed: true }).waitFor()
    await button(strip, 'Edit').click()
    await strip.getByRole('textbox', { name: 'Directive' }).fill('Use pnpm.')
    expect(await accessibilityFaults(screen)).toEqual([])
    await page.keyboard.press('Enter')
    await focusOn(button(strip, 'Edit')).toBe(true)
    expect((await directives()).map(({ text, workspace }) => [text, workspace])).toEqual([
      ['Use pnpm.', undefined],
    ])

    await page.reload()
    await textOf(strip).toContain('Tacit will remember: Use pnpm.')
    await button(strip, 'Close').click()
    await focusOn(composer).toBe(true)
    await page.reload()
    await button(page, 'Improve').waitFor()
    await atRest(screen)
    expect(await strip.count()).toBe(0)
  })

  test('noticed teachings are kept from the strip in Chinese, or wait in the Inbox', async () => {
    const sessionId = await suite.converse(
      "Describe the parser and don't touch the seeds. Keep the lockfile as it is. Don't rename the tables.",
    )
    await suite.web.ask('learn', {})
    const chinese = await suite.visit(sessionId, { locale: 'zh-CN', colorScheme: 'dark' })
    const note = stripOf(chinese, 'Tacit 学到的内容').getByRole('listitem').filter({ hasText: 'seeds' })
    await textOf(note).toContain('要记住这条吗？')
    expect(await accessibilityFaults(chinese)).toEqual([])
    await button(note, '保留').click()
    await textOf(note).toContain("Tacit 会记住：Don't touch the seeds.")
    expect(await texts()).toEqual(["Don't touch the seeds."])

    const { screen, card, row, outcome } = await settings('Inbox')
    await textOf(row('lockfile')).toMatch(/Keep the lockfile as it is\s+You said.*one task only.*project/s)
    expect(await accessibilityFaults(screen)).toEqual([])
    await button(row('lockfile'), 'Dismiss').press('Enter')
    await focusOn(button(row('tables'), 'Edit')).toBe(true)
    await button(outcome, 'Undo').click()
    await button(row('lockfile'), 'Keep').click()
    await textOf(outcome).toContain('Kept: Keep the lockfile as it is.')
    await button(row('tables'), 'Dismiss').click()
    await textOf(card).toContain('Nothing waits')

    const kept = (await screen.card('Agent guidance')).locator('.tc-directive').filter({ hasText: 'seeds' })
    await button(kept, 'Receipt').click()
    await textOf(kept).toMatch(/don't touch the seeds.*History.*Kept from the inbox/s)
  })

  test('an edit warns first, refuses a stale form, and is undone from the history', async () => {
    const { id } = await add('Answer briefly.')
    await suite.web.ask('directives', { action: 'start-test', id })
    const { page, card, row } = await settings('Agent guidance')
    await button(row('briefly'), 'Edit').click()
    await card.locator('textarea').fill('Answer in one line.')
    await page.keyboard.press('Enter')
    await textOf(card).toContain('This ends its hold-back test.')
    expect(await texts()).toEqual(['Answer briefly.'])

    await suite.web.ask('directives', { action: 'edit', id, text: 'Answer very briefly.' })
    await button(card, 'Save anyway').click()
    await textOf(card).toMatch(/has been changed since.*It now reads: Answer very briefly\./s)
    expect(await card.locator('textarea').inputValue()).toBe('Answer in one line.')
    await button(card, 'Save anyway').click()
    await row('one line').getByRole('textbox', { name: 'Directive' }).waitFor({ state: 'detached' })
    await expect.poll(texts).toEqual(['Answer in one line.'])

    await button(card, 'History').click()
    await button(card.getByRole('listitem').filter({ hasText: '→ Answer in one line.' }), 'Undo').click()
    await expect.poll(texts).toEqual(['Answer very briefly.'])
  })

  test('a review sends AGENTS.md only when it is ticked, and its fixes are accepted one by one', async () => {
    writeFileSync(join(suite.lab.workspace(), 'AGENTS.md'), '- Deploy on zebra days.\n')
    for (const text of ['Use npm.', 'Use yarn.', 'Use pnpm.']) await add(text)
    const { screen, card } = await settings('Agent guidance')
    const dialog = card.getByRole('dialog')
    const review = async (withFile) => {
      await button(card, 'Review').click()
      await dialog.getByRole('combobox').selectOption({ label: 'project' })
      await dialog.getByRole('checkbox', { name: /AGENTS\.md/, checked: false }).setChecked(false)
      await dialog.getByRole('checkbox').setChecked(withFile)
      await button(dialog, 'Review').click()
      await textOf(dialog).toContain('Proposed fixes')
      return JSON.stringify(suite.lab.model.tacitCalls.at(-1)).includes('zebra')
    }
    expect(await review(false)).toBe(false)
    expect(await accessibilityFaults(screen)).toEqual([])
    expect(await texts()).toHaveLength(3)
    await button(dialog.getByRole('listitem').filter({ hasText: 'Takes out: Use npm.' }), 'Accept').click()
    await expect.poll(texts).toEqual(['Use yarn.', 'Use pnpm.'])
    await focusOn(dialog.getByRole('listitem').getByRole('button').first()).toBe(true)
    await screen.page.keyboard.press('Escape')
    expect(await review(true)).toBe(true)
  })

  test('the Overview counts another agent’s messages, listens only when told, and the Inbox keeps all', async () => {
    const rows = ['From now on, squash before merging.', 'From now on, sign every tag.'].map((text, n) =>
      claudeRow('s', suite.lab.workspace(), Date.parse('2026-03-01T12:00Z') + n, text),
    )
    writeLogFile(join(suite.lab.env.CLAUDE_CONFIG_DIR, 'projects', 'p', 's.jsonl'), jsonLines(rows))
    const { screen, card } = await settings('Overview')
    await card.getByRole('combobox', { name: 'Whose history' }).selectOption('claude-code')
    await button(card, 'Count my messages').click()
    await textOf(card).toMatch(/you typed: 2,[^]*provider deepseek-official/)
    expect(JSON.stringify(suite.lab.model.requests)).not.toContain('squash')

    await button(card, 'Listen to them').click()
    await textOf(card).toMatch(/read 2 of your messages for \$0\.\d+\. So far it has found 2 things/)
    await screen.page.reload()
    await screen.openSettings()
    await textOf(card).toMatch(/read 2 of your messages for/)
    expect(await texts()).toEqual([])
    const inbox = await screen.card('Inbox')
    await button(inbox, 'Keep all that were found (2)').click()
    await expect
      .poll(async () => (await texts()).toSorted())
      .toEqual(['Sign every tag.', 'Squash before merging.'])
  })

  test('2,000 items in the Inbox stand by workspace, a page at a time, and many are dismissed at once', async () => {
    const tacit = createTacit({ home: suite.lab.home })
    await fillInbox(tacit, [suite.lab.workspace('shop'), suite.lab.workspace('blog')], 2000)
    await tacit.store.close()
    const { screen, card, outcome } = await settings('Inbox')
    const rows = card.locator('.tc-item')
    await countOf(rows).toBe(20)
    await textOf(card).toMatch(/blog \(1000\).*Show 100 more of 1000\s+shop \(1000\)/s)
    expect(await accessibilityFaults(screen)).toEqual([])
    await button(card, 'Show 100 more of 1000').click()
    await countOf(rows).toBe(120)

    await button(card, 'Dismiss all 1000').click()
    await textOf(outcome).toContain('Dismissed: 1000')
    await textOf(card).not.toContain('blog')
    await button(outcome, 'Undo').click()
    await card.getByRole('button', { name: /^Dismiss all 20\d\d$/ }).click()
    await textOf(card).not.toContain('Mind rule')
  })

  // Last, since the next test would first remove them one by one.
  test('200 directives in two workspaces called app are searched and filtered, and fit a narrow window', async () => {
    const [work, play] = ['work/app', 'play/app'].map((name) => suite.lab.workspace(name))
    for (const workspace of [work, play]) {
      const text = Array.from(
        { length: 100 },
        (_, n) => `- Mind ${workspace === work ? 'invoice' : 'level'} ${n}.`,
      )
      await suite.web.ask('directive-import', { text: text.join('\n'), workspace })
    }
    const { screen, page, card } = await settings('Agent guidance')
    const rows = card.locator('.tc-directive')
    await countOf(rows).toBe(40)
    await card.getByRole('searchbox').fill('77 MIND')
    await textOf(rows.filter({ hasText: 'level 77' })).toContain('play/app')
    await textOf(rows.filter({ hasText: 'invoice 77' })).toContain('work/app')
    await page.keyboard.press('Escape')
    await card.getByRole('combobox', { name: 'Filter by scope' }).selectOption({ label: 'work/app (100)' })
    await button(card, 'Show 80 more of 100').click()
    await countOf(rows).toBe(100)
    await textOf(card).toContain('100 of 200 directives')

    await card.getByRole('searchbox').fill('invoice 77')
    for (const name of ['Learning', 'Usage', 'Pricing', 'Data & privacy']) await screen.card(name)
    await page.setViewportSize({ width: 380, height: 800 })
    await screen.idle()
    expect(await page.locator('.tc-settings').evaluate(brokenWords)).toEqual([])
  })
})

/** Runs in the page: the words that are split over two lines, or stick out of the page's side. */
function brokenWords(root) {
  const { ownerDocument } = root
  const walker = ownerDocument.createTreeWalker(root, 4)
  const broken = []
  for (let node; (node = walker.nextNode());) {
    if (node.parentElement.closest('code, option, .tc-unseen, .tc-clip, .tc-wide')) continue
    for (const { 0: word, index } of node.data.matchAll(/[A-Za-z]{2,}/g)) {
      const range = ownerDocument.createRange()
      range.setStart(node, index)
      range.setEnd(node, index + word.length)
      const lines = range.getClientRects()
      if (lines.length > 1 || lines[0]?.right > root.getBoundingClientRect().right) broken.push(word)
    }
  }
  return broken
}
