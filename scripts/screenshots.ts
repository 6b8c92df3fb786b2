// Makes the pictures in docs/images. With a folder as its argument, it puts every slot and card there
// instead, light and dark and in both languages, to be looked through after a change.
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Browser, Locator } from 'playwright-core'
import { Screen, launchBrowser } from './lab/browser.ts'
import { Lab, pack } from './lab/lab.ts'
import { seed } from './lab/seed.ts'
import type { Web } from './lab/web.ts'
import { root } from './set-up.js'

const STORIES = {
  'en-US': {
    title: 'Date formatting',
    prompts: [
      'Summarise missing.txt for the release notes',
      'go ahead',
      'Add dayjs and format the order dates with it.',
      "That's wrong, you didn't run the tests",
    ],
    teaching:
      "Paginate the orders endpoint, and don't touch the seed data. From now on, never commit on main.",
    draft: 'Make the order list sortable by date and total',
  },
  'zh-CN': {
    title: '订单表结构',
    prompts: [
      '把 missing.txt 总结成发布说明',
      '继续',
      '给订单表加一个币种字段',
      '不对，你改错文件了，应该新建迁移',
    ],
    teaching: '给订单接口加上分页。以后提交信息都用中文写。',
    draft: '让订单列表可以按日期和金额排序',
  },
}

type Locale = keyof typeof STORIES

async function play(web: Web, cwd: string, locale: Locale): Promise<string> {
  const sessionId = await web.open(cwd)
  for (const prompt of STORIES[locale].prompts) {
    await web.say(sessionId, prompt)
    await web.settled()
  }
  await web.rpc('session.rename', { sessionId, title: STORIES[locale].title })
  return sessionId
}

async function shoot(screen: Screen, path: string, part?: Locator): Promise<void> {
  await screen.idle()
  await screen.page.mouse.move(0, 0)
  if ((await screen.page.innerText('body')).includes(tmpdir()))
    throw new Error(`${path} would show a path of this machine.`)
  await (part ?? screen.page).screenshot({ path })
}

async function improve(screen: Screen, locale: Locale): Promise<Locator> {
  await screen.composer.fill(STORIES[locale].draft)
  await screen.page.locator('.tc-improve button').click()
  await screen.page.locator('.tc-sides').waitFor()
  return screen.page.locator('.tc-preview')
}

async function forDocs(browser: Browser, web: Web, cwd: string): Promise<void> {
  const path = (name: string): string => join(root, 'docs', 'images', `${name}.png`)
  const screen = await Screen.create(browser, web, { viewport: { width: 1120, height: 950 } })
  await screen.visit(await play(web, cwd, 'en-US'))
  await (await screen.openTab()).locator('article').first().waitFor()
  await shoot(screen, path('tab'))

  const taught = await web.open(cwd)
  await screen.visit(taught)
  await screen.page.setViewportSize({ width: 1120, height: 620 })
  await web.say(taught, STORIES['en-US'].teaching)
  await screen.page.locator('.tc-note', { hasText: 'Tacit now stops' }).waitFor()
  await web.rpc('session.rename', { sessionId: taught, title: 'Order pagination' })
  await shoot(screen, path('strip'))

  await screen.visit(await web.open(cwd))
  await screen.page.setViewportSize({ width: 1120, height: 680 })
  await improve(screen, 'en-US')
  await shoot(screen, path('improve'))

  await screen.page.keyboard.press('Escape')
  await screen.page.setViewportSize({ width: 1120, height: 900 })
  await screen.page.emulateMedia({ colorScheme: 'dark' })
  await screen.openSettings()
  await shoot(screen, path('settings'), screen.page.getByRole('dialog'))
}

async function everything(
  screen: Screen,
  locale: Locale,
  [taught, played]: [string, string],
  prefix: string,
): Promise<void> {
  const { page } = screen
  await screen.visit(taught)
  await page.locator('.tc-note').first().waitFor()
  await shoot(screen, `${prefix}-strip.png`)
  await screen.visit(played)
  await (await screen.openTab()).locator('article').first().waitFor()
  await shoot(screen, `${prefix}-tab.png`)
  const preview = await improve(screen, locale)
  await shoot(screen, `${prefix}-preview.png`)
  await preview.locator('[data-kind=primary]').click()
  await page.locator('.tc-strip button:has(.tc-down)').click()
  await shoot(screen, `${prefix}-feedback.png`)

  const settings = await screen.openSettings()
  // Settings has a fixed height, which would cut a long card.
  await page.setViewportSize({ width: 1200, height: 2600 })
  await page.addStyleTag({ content: '[role=dialog]:has(.tc-settings) { height: 2560px !important }' })
  for (const [index, card] of (await settings.locator('.tc-card').all()).entries()) {
    const folded = card.locator('.tc-summary[aria-expanded=false]')
    if (!(await card.locator('.tc-card-body').count())) await folded.click()
    await screen.idle()
    for (const part of [folded.last(), folded.first(), card.locator('.tc-actions [aria-expanded]').first()])
      if (await part.isVisible()) await part.click()
    await shoot(screen, `${prefix}-card-${index + 1}.png`, card)
    await card.getByRole('button').first().click()
  }
}

const [folder] = process.argv.slice(2)
const browser = await launchBrowser()
const lab = await Lab.create()
try {
  const tarball = await pack(lab.folder)
  await Promise.all([lab.install('web', tarball), seed(lab.home)])
  const web = await lab.web()
  const cwd = lab.workspace('webshop')
  const first = await Screen.create(browser, web)
  await first.visit(await web.open(cwd))
  await first.dismissWelcome()
  await first.page.close()
  if (folder) {
    for (const locale of ['en-US', 'zh-CN'] as const) {
      // The chat of the played one names this machine's folders, so the strip gets a conversation of its own.
      const [played, taught] = [await play(web, cwd, locale), await web.open(cwd)]
      await web.say(taught, STORIES[locale].teaching)
      for (const colorScheme of ['light', 'dark'] as const) {
        const screen = await Screen.create(browser, web, {
          locale,
          colorScheme,
          viewport: { width: 1200, height: 1200 },
        })
        await everything(screen, locale, [taught, played], resolve(folder, `${locale}-${colorScheme}`))
        await screen.page.close()
      }
    }
  } else await forDocs(browser, web, cwd)
} finally {
  await Promise.all([browser.close(), lab.dispose()])
}
