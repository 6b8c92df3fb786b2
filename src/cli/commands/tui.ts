import type { Command } from '../command.ts'
import { Refusal } from '../refusal.ts'

export const tui: Command = async (cli, _args, { json }) => {
  if (json || !process.stdin.isTTY || !process.stdout.isTTY || process.env['TERM'] === 'dumb')
    throw new Refusal({ ok: false, code: 'no-terminal', detail: 'tacit status' }, cli.t('tui.noTerminal'))
  await (await import('../tui/start.tsx')).startDashboard(cli)
  return 0
}
