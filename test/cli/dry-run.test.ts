import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeRow, jsonLines, writeLogFile } from '../../scripts/lab/other-agents.ts'
import { createShell, flat } from './support.ts'

test('with no harness to start, a dry run names the default provider only while nothing has changed it', async () => {
  const { world, run } = createShell()
  await world.add('Use pnpm.')
  const rows = [claudeRow('a', world.workspace(), world.now, 'Add zod')]
  const log = writeLogFile(join(world.folder, 'a.jsonl'), jsonLines(rows))
  const dryRun = async () => flat((await run(['listen', '--from', log, '--dry-run'])).stdout)
  expect(await dryRun()).toContain('provider deepseek-official')
  writeFileSync(join(world.home, 'settings.yaml'), 'agent-default-model: {provider: other, model: any}\n')
  expect(await dryRun()).toContain('provider that is the harness’s default')
})
