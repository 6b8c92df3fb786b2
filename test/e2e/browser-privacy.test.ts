import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { accessibilityFaults, browserSuite, button, describeInBrowser, textOf } from '../support/browser.ts'
import { filesHolding } from '../support/files.ts'

describeInBrowser('privacy in the real harness', () => {
  const suite = browserSuite()
  const holding = (word) => filesHolding(join(suite.lab.home, 'storages/tacit'), word)
  /** What Tacit sent after the request numbered `from`. */
  const sentSince = (from) =>
    JSON.stringify(suite.lab.model.requests.slice(from).filter(({ kind }) => kind.startsWith('record_')))

  test('a forgotten fork leaves no word behind, its tab says so, and Improve sends none of it', async () => {
    const { web, lab } = suite
    const parent = await suite.converse('Add lodash')
    const { sessionId } = await web.rpc('session.fork', { sessionId: parent })
    await web.say(sessionId, "No, that's wrong. Always use zebrafish.")
    await expect
      .poll(async () => (await web.ask('reports', { sessionId: parent })).reports[1]?.followUp)
      .toContain('zebrafish')
    await expect
      .poll(async () => (await web.ask('directive-list', { search: 'zebrafish' })).directives)
      .toHaveLength(1)
    await web.settled()

    const screen = await suite.visit(sessionId)
    const tab = await screen.openTab()
    await button(tab, 'Forget this conversation').click()
    await textOf(tab.getByRole('dialog')).toMatch(
      /deleted for good, with their history.*Always use zebrafish/s,
    )
    expect(await accessibilityFaults(screen)).toEqual([])
    await button(tab.getByRole('dialog'), 'Forget this conversation').click()
    await textOf(tab).toContain('The turns up to turn 2 are forgotten')
    const turn = tab.getByRole('article', { name: 'Turn 2' })
    await textOf(turn).toContain('forgotten')
    expect(await turn.getByRole('button').count()).toBe(0)
    expect(holding('zebrafish')).toEqual([])

    const from = lab.model.requests.length
    await web.ask('improve', { sessionId, draft: 'add a footer' })
    await web.ask('analyze', { sessionId: parent, turn: 1 })
    expect(sentSince(from)).toContain('add a footer')
    expect(sentSince(from)).not.toContain('zebrafish')
  })

  test('excluding and forgetting a workspace stops its bootstrap at the call in flight', async () => {
    const { web, lab } = suite
    const workspace = lab.workspace('client')
    await suite.set({ autoAnalyze: false })
    const sessionId = await web.open(workspace)
    for (const name of ['parser', 'lexer', 'router']) await web.say(sessionId, `Describe the narwhal ${name}`)
    const from = lab.model.requests.length
    lab.model.respond = async () => {
      await web.ask('exclusions', { add: [workspace] })
      await web.ask('forget', { workspace })
    }
    expect(await web.route('bootstrap', { sessionId })).toMatchObject({ analyzed: 0 })
    expect(JSON.parse(sentSince(from))).toHaveLength(1)
    expect(holding('narwhal')).toEqual([])
  })

  test('/tacit wrong marks the running turn, whose reason is kept while analysis is off', async () => {
    const { web, lab } = suite
    await suite.set({ autoAnalyze: false })
    const sessionId = await suite.converse('Describe the parser')
    const release = suite.hold('agent')
    const before = lab.model.of('agent').length
    const ended = web.say(sessionId, 'List all open ports')
    await expect.poll(() => lab.model.of('agent').length).toBeGreaterThan(before)
    expect((await web.command(sessionId, '/tacit wrong only the TCP ones')).text).toContain(
      'Turn 2 is still running',
    )
    release()
    await ended

    const screen = await suite.visit(sessionId)
    const tab = await screen.openTab()
    await textOf(tab.getByRole('article', { name: 'Turn 2' })).toMatch(
      /You marked the turn as corrected.*Your reason\s+only the TCP ones.*No report: automatic analysis was off/s,
    )
    await textOf(tab.getByRole('article', { name: 'Turn 1' })).not.toContain('corrected.')
  })

  test("the page keeps another process's exclusion, and moves a renamed folder's entries", async () => {
    const { web, lab } = suite
    const [shop, notes, blog] = ['shop', 'notes', 'blog'].map((name) => lab.workspace(name))
    await web.ask('directives', { action: 'add', text: 'Be brief.', workspace: shop })
    await web.ask('exclusions', { add: [shop] })
    renameSync(shop, `${shop}2`)
    const screen = await suite.visit(await suite.converse())
    const settings = await screen.openSettings()
    const card = await screen.card('Data & privacy')
    await web.ask('exclusions', { add: [notes] })
    await card.getByLabel('Full path of a folder').fill(blog)
    await button(card, 'Exclude').click()
    await expect
      .poll(async () => (await suite.state()).config.excludedWorkspaces)
      .toEqual([shop, notes, blog])

    await textOf(settings).toContain(`There is no folder ${shop}.`)
    await settings.getByLabel(`Where is ${shop} now?`).fill(`${shop}2`)
    await button(settings, 'Move its entries').click()
    await textOf(settings).toContain('Exclusions: 1, directives: 1. The old path stays excluded too')
    await textOf(settings).not.toContain('There is no folder')
    expect((await suite.state()).config.excludedWorkspaces).toEqual([shop, notes, blog, `${shop}2`])
  })
})
