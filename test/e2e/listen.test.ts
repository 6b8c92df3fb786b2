import { join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeRow, jsonLines, writeLogFile } from '../../scripts/lab/other-agents.ts'
import { start, until } from '../../scripts/lab/processes.ts'
import { BIN, flat } from '../cli/support.ts'
import { labForTest, printed, steeringSent } from '../support/lab.ts'
import { NO_SIGNALS } from '../support/platform.ts'

test.skipIf(NO_SIGNALS)(
  'a history of Claude Code is counted, listened to across a Ctrl-C, kept, and then steers',
  async () => {
    const lab = await labForTest()
    const cwd = lab.workspace()
    const said = Array.from({ length: 60 }, (_, n) => `Fix the bug on page ${n}.`)
    said[3] += ' From now on, use npm for installs.'
    said[50] += ' From now on, use pnpm for installs.'
    const rows = said.map((text, n) =>
      claudeRow('s', cwd, Date.parse('2026-03-01T12:00Z') + n * 60_000, text),
    )
    writeLogFile(
      join(lab.env.CLAUDE_CONFIG_DIR, 'projects', 'p', 's.jsonl'),
      jsonLines([...rows, '{"type":"us']),
    )
    const listen = ['listen', '--from', 'claude-code']
    const sent = () => lab.model.requests.map(({ messages }) => messages[0].content)

    expect(flat(await printed(lab, 'status'))).toContain('tacit listen --from claude-code')
    expect(flat(await printed(lab, ...listen, '--dry-run'))).toMatch(
      /you typed: 60, .*about \$0\.00.*provider deepseek-official.*rows skipped: 1/,
    )
    expect((await lab.tacit(listen)).status).toBe(2)
    expect(sent()).toEqual([])

    lab.model.respond = () => (lab.model.requests.length === 2 ? { fault: 'hang' } : undefined)
    const { child, finished } = start(process.execPath, [BIN, ...listen, '--yes'], { env: lab.env, cwd })
    await until('the second call', () => sent().length === 2)
    child.kill('SIGINT')
    expect(await finished).toMatchObject({
      status: 130,
      stderr: expect.stringContaining('Listened to 40 of 60'),
    })

    const resumed = flat((await lab.tacit([...listen, '--yes'])).stdout)
    expect(resumed).toMatch(/Tacit read 20 of your messages for \$0\.\d+.*Use pnpm for installs/)
    expect(sent()).toHaveLength(3)
    expect(sent()[2]).not.toContain('page 39.')
    expect(flat((await lab.tacit([...listen, '--yes'])).stdout)).toMatch(/No new message.*60 heard before/)
    expect(await printed(lab, 'steering')).not.toContain('pnpm')

    await printed(lab, 'inbox', 'keep-all')
    await lab.headless('Add zod')
    expect(steeringSent(lab, 'Add zod')).toContain('Use pnpm for installs.')
    expect(steeringSent(lab, 'Add zod')).not.toContain('Use npm')
  },
)
