import { expect, test } from 'vitest'
import { createShell, flat, widths } from './support.ts'

test('a check is set, tried, replayed, refused by name and cleared', async () => {
  const { world, run, json } = createShell()
  const tools = [{ name: 'bash', args: JSON.stringify({ command: 'cd web && npm i \u001b[31mzod' }) }]
  world.log('old', [{ prompt: 'Add zod', tools }, "No, that's wrong"])
  const { id } = await world.add('Use pnpm, never npm.')
  const check = (...args) => ['directives', 'check', id, ...args]

  const set = await run(
    check('--command', 'npm install', '--command', 'npm i', '--arm', '--try', 'sudo npm i', '--backtest'),
  )
  expect(flat(set.stdout)).toMatch(
    /stops: npm install, npm i .*Broken in 1 of 2 turns before.*Match: it runs npm i .*npm i zod.*corrected/,
  )
  expect(set.stdout).not.toContain('\u001b')
  expect(Math.max(...widths(set.stdout))).toBeLessThanOrEqual(80)

  expect(await run(check('--text', 'a(?!b)'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a(?!b)'),
  })
  expect((await run(check('--run', 'a', '--run', 'b'))).status).toBe(2)
  expect((await json(check())).check).toMatchObject({ commands: ['npm install', 'npm i'], state: 'armed' })
  expect((await json(check('--clear'))).check).toBeNull()
})

test('each condition has a flag, and a wildcard in a command points to --with', async () => {
  const { world, run } = createShell()
  const { id } = await world.add('Be careful.')
  const check = (line) => run(['directives', 'check', id, ...line.split(' ')])
  const set = await check(
    '--command kubectl --with prod --unless get --path db --existing --read .env --branch main',
  )
  expect(flat(set.stdout)).toContain(
    [
      'stops: kubectl, if it has "prod", unless it has "get", on the branch main',
      'stops: changing existing files that match db, on the branch main',
      'stops: reading .env, on the branch main',
    ].join(' '),
  )
  expect(await check('--command rm*')).toMatchObject({ status: 1, stderr: expect.stringContaining('--with') })
  expect((await check('--existing')).status).toBe(1)
  expect((await check('--clear --read .env')).status).toBe(2)
})

test("a judged check's backtest says its cost, and sends nothing without a yes", async () => {
  const { world, run } = createShell()
  const { id } = await world.add('Keep changes small.')
  expect((await run(`directives check ${id} --judge --backtest`)).stdout).toContain('no finished turn')
  world.log('old', ['Fix the typo', 'List the ports'])
  const { status, stderr } = await run(`directives check ${id} --backtest`)
  expect(flat(stderr)).toMatch(/Send 2 turns to the model, masked, for about \$0\.00\d+\?.*--yes/)
  expect(status).not.toBe(0)
})

test('an edit says once that it suspends the check', async () => {
  const { world, run } = createShell()
  const { id } = await world.add('Use pnpm.')
  await run(['directives', 'check', id, '--command', 'npm install', '--arm'])
  const { stdout, stderr } = await run(['directives', 'edit', id, 'Use yarn.'])
  expect((stdout + stderr).match(/Its check/g)).toHaveLength(1)
})
