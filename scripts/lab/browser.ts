import { chromium } from 'playwright-core'
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core'
import type { Web } from './web.ts'

/** Without these, Chromium calls its maker's servers at every start. */
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

export const VIEWPORT = { width: 1200, height: 860 }

/** The system's browser, whose path `scripts/run.js` puts in `CHROMIUM`. */
export function launchBrowser(...flags: string[]): Promise<Browser> {
  const executablePath = process.env['CHROMIUM']
  if (!executablePath) throw new Error('Install Chromium, or set CHROMIUM to the path of Chromium or Chrome.')
  return chromium.launch({ executablePath, args: [...FLAGS, ...flags] })
}

/** The harness's page in a browser profile of its own, in either language. */
export class Screen {
  readonly page: Page
  /** What the page logged as an error, or threw. */
  readonly errors: string[] = []
  readonly #web: Web

  private constructor(page: Page, web: Web) {
    this.page = page
    this.#web = web
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()))
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message))
  }

  static async create(browser: Browser, web: Web, options: BrowserContextOptions = {}): Promise<Screen> {
    const page = await browser.newPage({
      locale: 'en-US',
      viewport: VIEWPORT,
      reducedMotion: 'reduce',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    })
    return new Screen(page, web)
  }

  /** Loads the page on a conversation. */
  async visit(sessionId: string): Promise<void> {
    const current = JSON.stringify(JSON.stringify({ sessionId }))
    const choosing = await this.page.addInitScript(
      `if (origin === '${this.#web.url}') localStorage.setItem('dsh.sessions.current', ${current})`,
    )
    await this.page.goto(this.#web.address)
    await this.composer.waitFor()
    await choosing.dispose()
  }

  /** Clicks away the notice that the harness shows once in each home, over everything else. */
  async dismissWelcome(): Promise<void> {
    const button = this.page.getByRole('button', { name: /^(Continue|继续)$/ })
    await button.click()
    await button.waitFor({ state: 'detached' })
  }

  get composer(): Locator {
    // Newer harnesses have a rich editor in place of the textarea.
    return this.page.locator('textarea:not(.tacit *), [data-composer-input]')
  }

  async openTab(): Promise<Locator> {
    await this.page.getByRole('tab', { name: 'Tacit' }).click()
    return this.page.locator('.tc-tab')
  }

  async openSettings(): Promise<Locator> {
    await this.page.getByRole('button', { name: /^(Settings|设置)$/ }).click()
    await this.page.getByRole('dialog').getByRole('button', { name: 'Tacit', exact: true }).click()
    await this.page.locator('.tc-card').first().waitFor()
    return this.page.locator('.tc-settings')
  }

  /** Opens a card of Settings → Tacit, unless it is open. */
  async card(name: string): Promise<Locator> {
    const card = this.page.getByRole('region', { name, exact: true })
    const header = card.getByRole('button').first()
    if ((await header.getAttribute('aria-expanded')) === 'false') await header.click()
    await card.scrollIntoViewIfNeeded()
    return card
  }

  /** Waits until nothing of Tacit's is loading or working. */
  async idle(): Promise<void> {
    await this.page.locator('.tc-spinner').first().waitFor({ state: 'detached' })
  }
}
