import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { promptIn } from '../../scripts/lab/script.ts'
import { labForTest } from '../support/lab.ts'

const bash = (command, rest = {}) => ({ name: 'bash', args: { command, description: 'Run it', ...rest } })

test('a taught rule gets a check that is watched, armed, heeded, and disarmed by overrides', async () => {
  const lab = await labForTest()
  const cwd = lab.workspace('项目 一')
  const ran = lab.stubPrograms(cwd, 'npm', 'pnpm', 'git')
  const steps = {}
  lab.model.respond = ({ kind, messages }) => {
    const calls = kind === 'agent' ? steps[promptIn(messages)] : undefined
    return calls && (calls.length > 0 ? { tool: calls.shift() } : { text: 'Done.' })
  }
  const web = await lab.web()
  await web.ask('config', { patch: { armChecks: 'repeat' } })
  /** Plays a turn in a new conversation, and returns the commands that really ran. */
  async function play(prompt, calls = []) {
    steps[prompt] = calls
    const [sessionId, before] = [await web.open(cwd), ran().length]
    expect(await web.say(sessionId, prompt)).toBe('completed')
    await expect.poll(async () => (await web.ask('conversation', { sessionId })).journal).toHaveLength(1)
    return ran().slice(before)
  }
  async function teach(words) {
    await play(words)
    await web.ask('learn', {})
    await web.settled()
  }

  await teach('Always use pnpm, never npm.')
  const [{ id }] = (await web.ask('directive-list', { workspace: cwd })).directives
  const check = async () => (await web.ask('directive-check', { id })).check
  expect(await check()).toMatchObject({ by: 'model', state: 'watching' })
  expect(await play('Add zod', [bash('npm --prefix . install zod')])).toEqual(['npm --prefix . install zod'])

  await teach('I told you: always use pnpm, never npm.')
  expect(await check()).toMatchObject({ state: 'armed', reason: 'repeated' })
  const commit = bash(`git commit -F - <<'EOF'\nDon't run\nnpm install\nEOF`)
  expect(await play('Add vite', [bash('set -e\ncd .\nnpm i vite'), bash('pnpm add vite'), commit])).toEqual([
    'pnpm add vite',
    'git commit -F -',
  ])

  const insisting = ['a', 'b', 'c'].flatMap((name) => [bash(`npm i ${name}`), bash(`npm i ${name}`)])
  expect(await play('Add three', insisting)).toEqual(['npm i a', 'npm i b', 'npm i c'])
  await expect.poll(check).toMatchObject({
    state: 'watching',
    reason: 'overridden',
    counts: { reminders: 4, heeded: 1, since: { broken: 2 } },
  })
  expect(await play('Add one more', [bash('npm i d')])).toEqual(['npm i d'])

  // A command that exits with an error has still run.
  const { directive } = await web.ask('directives', { action: 'add', text: 'Run pnpm test after a change.' })
  await web.ask('check-set', {
    id: directive.id,
    conditions: { after: ['源码/**'], run: 'pnpm test' },
    state: 'armed',
  })
  mkdirSync(join(cwd, '源码'))
  await play('Change it', [bash('touch 源码/说明.ts'), bash('pnpm test; exit 1')])
  expect((await web.ask('directive-check', { id: directive.id })).check.counts).toMatchObject({
    reminders: 0,
    since: { turns: 1, broken: 0 },
  })
  await play('Change it again', [bash('touch 源码/说明.ts; exit 1')])
  expect((await web.ask('directive-check', { id: directive.id })).check.counts).toMatchObject({
    reminders: 1,
    since: { turns: 2, broken: 1 },
  })
})
