// What a hook of Claude Code or Codex costs, as the built program, against a Node that does nothing.
import { spawnSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../scripts/set-up.js'
import { createTacit } from '../src/core/operations/create.ts'
import { dispatch } from '../src/core/operations/table.ts'
import { addChecks, callAt, code, conditionsAt } from './checks.ts'
import { race, ratio, scratch } from './measure.ts'
import type { Result } from './measure.ts'

const PROGRAM = join(root, 'bin', 'tacit-hook.cjs')
const TOOLS: Record<string, string> = { bash: 'Bash', read: 'Read', edit: 'Edit', write: 'Write' }

/** With the argument `cpu` it compares CPU time, which a busy machine disturbs less. That needs bash. */
export async function* hooks(argument?: string): AsyncGenerator<Result> {
  using folder = scratch()
  const [home, cwd] = [join(folder.path, 'home'), join(folder.path, 'project')]
  mkdirSync(join(cwd, 'src'), { recursive: true })
  writeFileSync(join(cwd, 'src', 'a.ts'), code(320, 'kept'))
  await addChecks(
    home,
    Array.from({ length: 100 }, (_, index) => conditionsAt(index)),
  )
  const tacit = createTacit({ home })
  for (let index = 100; index < 200; index++) {
    const added = await dispatch(tacit, 'directives', {
      action: 'add',
      text: `Keep rule ${index}.`,
      workspace: cwd,
    })
    if (!added.ok) throw new Error(added.code)
  }
  await dispatch(tacit, 'config', { patch: { listen: 'off' } })
  await tacit.store.close()

  const run = (args: string[], input = '', turnsBack = false): number | undefined => {
    const timed = ['-c', 'TIMEFORMAT="%3U %3S"; time "$0" "$@"', process.execPath, ...args]
    const options = { cwd, input, encoding: 'utf8', env: { TMPDIR: folder.path, HOME: folder.path } } as const
    const { stdout, stderr } =
      argument === 'cpu' ? spawnSync('/bin/bash', timed, options) : spawnSync(process.execPath, args, options)
    if (stdout.includes('"deny"') !== turnsBack) throw new Error(`Unexpected answer: ${stdout}`)
    return argument === 'cpu'
      ? stderr.split(' ').reduce((ms, seconds) => ms + Number(seconds) * 1000, 0)
      : undefined
  }
  let count = 0
  const hook = (hook_event_name: string, rest: object, turnsBack = false): number | undefined =>
    run(
      [PROGRAM, 'claude-code', home],
      JSON.stringify({ hook_event_name, session_id: 's1', cwd, ...rest }),
      turnsBack,
    )
  const call = (event: string, index: number): number | undefined => {
    const [name, args] = callAt(index)
    const path = 'file_path' in args && { file_path: join(cwd, String(args.file_path)) }
    return hook(
      event,
      { tool_name: TOOLS[name], tool_input: { ...args, ...path }, tool_use_id: `c${count++}` },
      index === 7,
    )
  }
  const ms = await race(30, {
    bare: () => run(['-e', '0']),
    prompt: () => hook('UserPromptSubmit', { prompt: 'Go on with the next chore', prompt_id: `p${count++}` }),
    shell: () => call('PreToolUse', 5),
    read: () => call('PreToolUse', 4),
    edit: () => call('PreToolUse', 1),
    write: () => call('PreToolUse', 0),
    after: () => call('PostToolUse', 5),
    turnedBack: () => call('PreToolUse', 7),
  })
  if (tacit.store.problems.list().length > 0) throw new Error('A hook failed.')
  yield ratio(
    'before a shell line, with 200 directives and 100 checks: over node -e 0',
    ms.shell,
    ms.bare,
    1.5,
  )
  yield ratio('before a read', ms.read, ms.bare, 1.5)
  yield ratio('before an edit that 20 text checks cover', ms.edit, ms.bare, 1.5)
  yield ratio('before a new file that they cover', ms.write, ms.bare, 1.5)
  yield ratio('after a call', ms.after, ms.bare, 1.5)
  yield ratio('before a call that is turned back', ms.turnedBack, ms.bare)
  yield ratio('at a prompt', ms.prompt, ms.bare)
}
