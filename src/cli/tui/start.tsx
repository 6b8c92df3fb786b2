import { render } from 'ink'
import type { Cli } from '../cli.ts'
import { wantsColour } from '../render/style.ts'
import { App } from './app.tsx'
import { createDashboard } from './dashboard.ts'

/** Ink restores the terminal on every exit, a signal included. */
export async function startDashboard(cli: Cli): Promise<void> {
  const dashboard = createDashboard(cli)
  await dashboard.follow()
  const colour = wantsColour(process.stdout) && process.stdout.hasColors()
  // Without `interactive`, Ink draws only the last frame when a `CI` variable is set.
  const options = { alternateScreen: true, interactive: true, patchConsole: false }
  await render(<App dashboard={dashboard} t={cli.t} colour={colour} />, options).waitUntilExit()
}
