import { expect, test } from 'vitest'
import { accessibilityFaults, browserSuite, button, describeInBrowser, textOf } from '../support/browser.ts'

describeInBrowser('checks in the browser', () => {
  const suite = browserSuite(async (lab) => void lab.stubPrograms(lab.workspace(), 'npm', 'pnpm'))

  test('a check is written, tried and replayed, then arms itself, and its reminder shows on its turn', async () => {
    await suite.set({ listen: 'off', armChecks: 'repeat' })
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
    expect(await editor.getByRole('alert').count()).toBe(0)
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

  async function removeAll() {
    for (const { id } of (await suite.web.ask('directive-list', {})).directives)
      await suite.web.ask('directives', { action: 'remove', id })
  }

  test('a check is narrowed in the editor, and the row says so in plain words', async () => {
    await removeAll()
    await suite.set({ listen: 'off' })
    await suite.web.ask('directives', { action: 'add', text: 'Be careful on main.' })
    const screen = await suite.visit(await suite.converse('Add a footer'))
    await screen.openSettings()
    const row = (await screen.card('Agent guidance'))
      .getByRole('listitem')
      .filter({ hasText: 'Be careful' })
      .first()
    await button(row, 'Check').click()
    await row.getByLabel('Commands that must not run').fill('git commit')
    await row.getByLabel('Only if its arguments match').fill('(?i)co-authored-by')
    await row.getByLabel('Only on this git branch').fill('main')
    await row.getByText('Path', { exact: true }).click()
    await row.getByLabel('Files that must not change').fill('db/**\n')
    await row.getByLabel('Only files that are already there').check()
    await button(row, 'Save').click()
    await textOf(row).toMatch(
      /git commit, if it has "co-authored-by", on the branch main.*existing files that match db/s,
    )
    expect(await accessibilityFaults(screen)).toEqual([])
  })

  test('the Overview leads with a broken rule, and its one action follows what is left to do', async () => {
    await removeAll()
    await suite.set({ listen: 'off' })
    const { directive } = await suite.web.ask('directives', { action: 'add', text: 'Install with pnpm.' })
    const conditions = { commands: ['npm install'] }
    await suite.web.ask('check-set', { id: directive.id, conditions, state: 'watching' })
    const screen = await suite.visit(await suite.converse('Install lodash'))
    await textOf(await screen.openTab()).toContain('Broken, with no reminder: Install with pnpm.')
    await screen.openSettings()
    await textOf((await screen.card('Overview')).getByRole('heading', { level: 4 })).toMatch(
      /^Broken and caught this week\nWaiting for you\nRules and their checks\n/,
    )
    const broken = (await screen.card('Overview')).getByRole('group').first()
    await textOf(broken).toMatch(
      /^Broken and caught this week\s+Install with pnpm\.\s+broken in 1 turn · in project/,
    )
    await button(broken, 'Arm its check').click()
    await button(broken, 'Reword it').click()
    expect((await suite.web.ask('directive-check', { id: directive.id })).check.state).toBe('armed')
    await broken.getByLabel('Directive', { exact: true }).fill('Install with pnpm, never with npm.')
    expect(await accessibilityFaults(screen)).toEqual([])
    await screen.page.keyboard.press('Enter')
    await broken.getByRole('checkbox', { name: /Go on stopping: npm install/, checked: true }).waitFor()
    await button(broken, 'Save').click()
    await textOf(broken).toMatch(/never with npm\.\s+broken in 1 turn/)
    await broken.getByLabel('Directive', { exact: true }).waitFor({ state: 'detached' })
    expect((await suite.web.ask('directive-check', { id: directive.id })).check.state).toBe('armed')

    const setting = (await screen.card('Agent guidance')).getByLabel('Let checks turn calls back')
    await textOf(setting.locator(':checked')).toBe('For rules that I taught or repeated')
  })

  test('the strip and the tab say what is in force, and a caught rule opens to its turn', async () => {
    await removeAll()
    const sessionId = await suite.converse('Add a footer', 'Always use pnpm, never npm.')
    const screen = await suite.visit(sessionId)
    const strip = screen.page.getByRole('region', { name: 'What Tacit learned' })
    await textOf(strip).toMatch(/Tacit will remember:.*pnpm.*Tacit now stops: npm install/s)
    await suite.web.say(sessionId, 'Install zod')
    const inForce = (await screen.openTab()).getByRole('region', { name: 'In force in this conversation' })
    await textOf(inForce).toMatch(/1 directive.*pnpm/s)

    // A change that is made elsewhere shows without a reload.
    await suite.set({ steerAgent: false })
    await textOf(inForce).toMatch(/0 directives\s+Steering is off/)
    await textOf(strip).toContain('Remembered, but not in force here:')
    await textOf(strip).not.toContain('now stops')

    await suite.set({ steerAgent: true })
    await screen.openSettings()
    await textOf((await screen.card('Weekly review')).getByRole('heading', { level: 4 })).toMatch(
      /^Broken and caught this week\nWaiting for you\nRules and their checks\n/,
    )
    const caught = (await screen.card('Weekly review')).getByRole('group').first()
    await textOf(caught).toContain('caught once · in project')
    await button(caught, 'See the turn').click()
    await textOf(caught).toMatch(/Turn 3.*pnpm.*1 reminder/s)
  })

  test('a rule that is said again is judged, its breach is told or denied, and its backtest asks first', async () => {
    await removeAll()
    const [rule, typo] = ['Always keep changes small.', 'Fix the typo in the title']
    const judgings = () => suite.lab.model.of('record_breaches').length
    await suite.converse(rule)
    await suite.web.ask('learn', {})
    const sessionId = await suite.converse(`I mean it. ${rule}`)
    const screen = await suite.visit(sessionId)
    const strip = screen.page.getByRole('region', { name: 'What Tacit learned' })
    await textOf(strip).toMatch(/one small model call now checks each turn for:\s+Always keep/)

    await suite.web.say(sessionId, typo)
    await textOf(strip).toMatch(/This looks broken:.*“I also rewrote the menu as a class”/s)
    expect(await accessibilityFaults(screen)).toEqual([])
    await button(strip, 'Tell the agent').click()
    await screen.page.getByText('Sorry. I will keep to the typo.').waitFor()
    await suite.web.say(sessionId, typo)
    await button(strip, 'Not broken').click()
    await textOf(strip).not.toContain('This looks broken')

    await screen.openSettings()
    const row = (await screen.card('Agent guidance')).getByRole('listitem').filter({ hasText: rule }).first()
    await button(row, 'Check').click()
    await textOf(row).toContain("By the model's judgement: broken in 1 of 2 turns")
    const before = judgings()
    await button(row, 'Try on past conversations').click()
    await textOf(row).toMatch(/Send \d+ turns to the model, masked, for about \$0\.0/)
    expect(judgings()).toBe(before)
    await button(row, 'Send').click()
    await textOf(row.getByRole('list')).toContain('I also rewrote the menu as a class')
  })
})
