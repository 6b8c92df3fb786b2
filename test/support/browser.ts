import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, vi } from 'vitest'
import { Screen, launchBrowser } from '../../scripts/lab/browser.ts'
import { installedLab } from './lab.ts'
import { memoryDisk } from './memory-disk.ts'
import { zoneAtNoon } from './noon.ts'
import { KEEP_STREAM, revisit, tidy } from './same-page.ts'

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')

/** Skipped only without a browser, which `scripts/run.js` does not allow in CI. */
export const describeInBrowser = describe.skipIf(!process.env.CHROMIUM)

/** Without a GPU, blurs and every frame of an animation are drawn by the cores that the test needs. */
const PLAIN = `{
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(\`*, ::before, ::after {
    backdrop-filter: none !important; filter: none !important;
    animation-duration: 0s !important; transition-duration: 0s !important
  }\`)
  document.adoptedStyleSheets = [sheet]
}`

/** Counts Tacit's open requests. One ends a task after its body is read, when any that it leads to have begun. */
const COUNT_REQUESTS = `{
  const send = fetch
  const end = () => void setTimeout(() => openRequests--)
  window.openRequests = 0
  window.fetch = (url, init) => {
    const sent = send(url, init)
    if (!String(url).startsWith('/api/tacit/')) return sent
    openRequests++
    sent.then((response) => {
      response.json = () => Response.prototype.json.call(response).finally(end)
    }, end)
    return sent
  }
}`

/**
 * One harness and one browser for a suite. Each test gets a newly started client with nothing stored, the default
 * settings, an empty queue and the stand-in's own script, and fails if a page logs an error.
 */
export function browserSuite(prepare = async (_lab) => {}) {
  let browser, shared
  let screens = []
  async function newScreen(options?) {
    const screen = await Screen.create(browser, suite.web, options)
    await screen.page.addInitScript(PLAIN + COUNT_REQUESTS + KEEP_STREAM)
    return screen
  }
  const suite = {
    lab: undefined,
    web: undefined,
    /** The suite's tests share one page. With options, or in another release of the harness, a visit loads its own. */
    async visit(sessionId, options?) {
      const screen = options || process.env.TACIT_HARNESS ? await newScreen(options) : shared
      screens.push(screen)
      await (screen === shared ? revisit(screen, sessionId) : screen.visit(sessionId))
      return screen
    },
    /** A conversation with these turns played and their automatic analyses done. */
    async converse(...prompts) {
      const sessionId = await suite.web.open(suite.lab.workspace())
      for (const prompt of prompts) await suite.web.say(sessionId, prompt)
      await suite.web.settled()
      return sessionId
    },
    /** Keeps the stand-in from answering calls of a kind until the returned function is called. */
    hold(kind) {
      const { promise, resolve } = Promise.withResolvers()
      suite.lab.model.respond = (request) => (request.kind === kind ? promise : undefined)
      return () => resolve(undefined)
    },
    set: (patch) => suite.web.ask('config', { patch, strict: true }),
    state: () => suite.web.ask('state', {}),
  }

  beforeAll(async () => {
    for (const [name, value] of Object.entries(memoryDisk())) vi.stubEnv(name, value)
    suite.lab = await installedLab()
    vi.unstubAllEnvs()
    suite.lab.env.TZ = zoneAtNoon()
    await prepare(suite.lab)
    browser = await launchBrowser('--js-flags=--max-opt=1')
    suite.web = await suite.lab.web()
    shared = await newScreen()
    await shared.visit(await suite.converse())
    await shared.dismissWelcome()
  })
  beforeEach(async () => {
    suite.lab.model.respond = () => undefined
    await suite.set(Object.fromEntries(Object.keys((await suite.state()).config).map((key) => [key, null])))
    // A message with no cue waits a minute for its call, which would then fall in a later test.
    await suite.web.ask('learn', {})
    await suite.web.settled()
  })
  afterEach(async () => {
    const errors = screens.flatMap((screen) => screen.errors)
    await Promise.all(screens.map((screen) => (screen === shared ? tidy(screen) : screen.page.close())))
    screens = []
    expect(errors).toEqual([])
  })
  afterAll(() => Promise.all([browser?.close(), suite.lab?.dispose()]))
  return suite
}

export const button = (within, name) => within.getByRole('button', { name, exact: true })

/** For assertions that wait until the text is there. */
export const textOf = (locator) => expect.poll(async () => (await locator.allInnerTexts()).join('\n'))

/** Parts of a page come from different reads, so a count waits too. What must not be there is counted at once. */
export const countOf = (locator) => expect.poll(() => locator.count())

export const focusOn = (locator) =>
  expect.poll(() => locator.evaluate((element) => element === element.ownerDocument.activeElement))

/** The draft, once it can be edited: the harness ignores keys until its server has acknowledged a prompt. */
export const draftIn = (composer) =>
  expect.poll(() => composer.evaluate((field) => !field.readOnly && field.value))

/** An action shows its result before it ends: that is when the last read on screen is back. Not all have a spinner. */
export const atRest = ({ page }) => expect.poll(() => page.evaluate('openRequests')).toBe(0)

/** The serious and critical findings of axe-core inside Tacit's slots. */
export async function accessibilityFaults(screen) {
  await screen.idle()
  if (!(await screen.page.evaluate('!!window.axe'))) await screen.page.evaluate(AXE)
  const { violations } = await screen.page.evaluate(`axe.run('.tacit', { resultTypes: ['violations'] })`)
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))
}
