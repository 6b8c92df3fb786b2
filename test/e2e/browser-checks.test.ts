import { expect, test } from 'vitest'
import { accessibilityFaults, browserSuite, button, describeInBrowser, textOf } from '../support/browser.ts'

describeInBrowser('checks in the browser', () => {
  const suite = browserSuite(async (lab) => void lab.stubPrograms(lab.workspace(), 'npm', 'pnpm'))

  test('a check is written, tried and replayed, then arms itself, and its reminder shows on its turn', async () => {
    await suite.set({ listen: 'off' })
    const first = await suite.converse('Install lodash')
    await suite.web.ask('directives', { action: 'add', text: 'Use pnpm, never npm.' })
    const screen = await suite.visit(first)
    await screen.openSettings()
    const row = (await screen.card('Agent guidance'))
      .getByRole('listitem')
      .filter({ hasText: 'Use pnpm' })
      .first()
    await button(row, 'Check').click()
    const editor = row.getByRole('group', { name: 'Check', exact: true })
    await editor.getByLabel('Commands that must not run').fill('npm install | tee')
    await button(editor, 'Save').click()
    await textOf(editor.getByRole('alert')).toContain('npm install | tee')

    await editor.getByLabel('Commands that must not run').fill('npm install\nnpm i')
    await editor.getByLabel('Try a command').fill('echo "npm install"')
    await textOf(editor).toContain('No match')
    await editor.getByLabel('Try a command').fill('cd web && sudo npm i zod')
    await textOf(editor).toContain('Match: it runs npm i')
    await button(editor, 'Save').click()
    await textOf(row).toMatch(/watches for: npm install, npm i[^]*Broken in 1 of 1 turn before/)
    await button(editor, 'Try on past conversations').click()
    await textOf(editor.getByRole('list')).toContain('npm install lodash')
    expect(await accessibilityFaults(screen)).toEqual([])

    await suite.set({ listen: 'all' })
    const told = await suite.visit(await suite.converse('Add a footer', 'Always use pnpm, never npm.'))
    await textOf(told.page.locator('.tacit')).toContain('Tacit now stops: npm install, npm i')
    const next = await suite.visit(await suite.converse('Install zod'))
    await next.openTab()
    await textOf(next.page.getByRole('article', { name: 'Turn 1' })).toContain(
      'Reminded, and heeded: Use pnpm, never npm.',
    )
  })
})
