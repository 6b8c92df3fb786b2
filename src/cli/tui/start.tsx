import { render } from 'ink'
import type { Cli } from '../cli.ts'
import { painter } from '../render/style.ts'
import { App } from './app.tsx'
import { Dashboard } from './dashboard.ts'

/** Ink gives the terminal back on every exit, a signal included. */
export async function startDashboard(cli: Cli): Promise<void> {
  const dashboard = new Dashboard(cli)
  await dashboard.follow()
  // Left to itself, Ink takes a `CI` variable to mean that nobody is watching.
  const options = { alternateScreen: true, interactive: true, patchConsole: false }
  await render(<App dashboard={dashboard} paint={painter(process.stdout)} />, options).waitUntilExit()
}
