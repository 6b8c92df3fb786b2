import { setTimeout as sleep } from 'node:timers/promises'
import { render } from 'ink-testing-library'
import { expect, onTestFinished, vi } from 'vitest'
import { Cli } from '../../src/cli/cli.ts'
import { words } from '../../src/cli/i18n/words.ts'
import { createDashboard } from '../../src/cli/tui/dashboard.ts'
import { App } from '../../src/cli/tui/start.tsx'
import { widths } from './support.ts'

export async function open(world, language = 'en') {
  const cli = await Cli.open(words(language), { home: world.home })
  const dashboard = createDashboard(cli)
  await dashboard.follow()
  const { stdin, stdout, lastFrame, unmount } = render(<App dashboard={dashboard} t={cli.t} colour={false} />)
  onTestFinished(async () => {
    unmount()
    await dashboard.follow()
    await cli.close()
  })
  /** The frame once the keys have run, and Ink has drawn again with what it measured. */
  const settled = async () => {
    for (let same = 0; same < 3;) {
      const before = lastFrame()
      await dashboard.follow()
      await sleep(1)
      same = lastFrame() === before ? same + 1 : 0
    }
    return lastFrame()
  }
  const resize = (columns, rows) => {
    Object.defineProperties(stdout, {
      columns: { value: columns, configurable: true },
      rows: { value: rows, configurable: true },
    })
    stdout.emit('resize')
    return settled()
  }
  await settled()
  await resize(80, 24)
  // A reload also changes the state, and may come while Ink still holds back an Esc.
  const spies = [vi.spyOn(dashboard, 'press'), vi.spyOn(dashboard, 'paste')]
  const taken = () => spies.flatMap(({ mock }) => mock.calls).length
  /** Each is sent as one input, as a terminal would. */
  const press = async (...inputs) => {
    for (const input of inputs) {
      const [before, count] = [dashboard.state(), taken()]
      stdin.write(input)
      await expect.poll(() => taken() > count && dashboard.state() !== before, { interval: 2 }).toBe(true)
      await settled()
    }
    return lastFrame()
  }
  return { press, resize, frame: lastFrame }
}

export const [ENTER, ESC, DOWN, LEFT, BACKSPACE, CLEAR] = ['\r', '\x1b', '\x1b[B', '\x1b[D', '\x7f', '\x15']

export function expectWhole(frame, columns, rows) {
  const all = widths(frame)
  expect(all).toHaveLength(rows)
  expect(new Set(all.slice(1, rows >= 24 ? -2 : -1)), frame).toEqual(new Set([columns]))
  expect(Math.max(...all)).toBe(columns)
}
