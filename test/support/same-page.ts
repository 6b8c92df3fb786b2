// A load of the harness's page costs two seconds of CPU, so a suite's tests share one. Between them only Tacit's
// bundle is loaded again, by the harness's own hot reload, so that none of Tacit's state carries over.
import { VIEWPORT } from '../../scripts/lab/browser.ts'

/** Runs before the page's own scripts, and keeps the stream on which the harness announces a rebuilt plugin. */
export const KEEP_STREAM = `window.EventSource = class extends EventSource {
  constructor(url, ...rest) {
    super(url, ...rest)
    if (url === '/plugins/events') window.pluginEvents = this
  }
}`

/** Runs in the page: shows the conversation, with a Tacit that has just started and has nothing stored. */
async function restartOn(sessionId) {
  const { __ModuleLoader__: loader, pluginEvents, localStorage, sessionStorage } = globalThis
  const { load } = loader
  const { promise: started, resolve } = Promise.withResolvers()
  for (const storage of [localStorage, sessionStorage])
    for (const key of Object.keys(storage)) if (key.startsWith('dsh-tacit')) storage.removeItem(key)
  loader.load = ({ id, factory }) =>
    load.call(loader, {
      id,
      factory(require) {
        const plugin = factory(require)
        return { ...plugin, apply: (ctx) => resolve(ctx) ?? plugin.apply(ctx) }
      },
    })
  pluginEvents.dispatchEvent(new MessageEvent('message', { data: '{"type":"rebuilt","id":"dsh-tacit"}' }))
  const sessions = (await started).get('sessions')
  loader.load = load
  await sessions.refresh()
  sessions.open(sessionId)
}

async function closeDialogs(page) {
  while (await page.locator('[role=dialog]').count()) await page.keyboard.press('Escape')
}

/** Undoes what a test did to the window. */
export async function tidy({ page, errors }) {
  await page.mouse.move(0, 0)
  await page.unrouteAll({ behavior: 'ignoreErrors' })
  await page.setViewportSize(VIEWPORT)
  await closeDialogs(page)
  errors.length = 0
}

export async function revisit({ page, composer }, sessionId) {
  await closeDialogs(page)
  await page.evaluate(restartOn, sessionId)
  await composer.fill('')
}
