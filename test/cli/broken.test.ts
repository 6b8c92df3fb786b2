import { describe, expect, test } from 'vitest'
import { SESSION, brokenShell, createShell, flat, widths } from './support.ts'

describe('what was broken', () => {
  test.each(['status', 'weekly', 'weekly --markdown'])(
    '%s opens with it, and each rule has one action',
    async (command) => {
      const { run, push } = await brokenShell()
      const { stdout } = await run(command)
      expect(stdout.split('\n')[2]).toContain('Broken and caught this week')
      expect(flat(stdout)).toMatch(
        new RegExp(
          `Never force-push\\. .?broken in 2 turns · in shop.? Arm its check: tacit directives check ${push} --arm . ` +
            'Use pnpm, never npm\\. .?caught once · in shop.? See the turn: tacit why 3f9c1a7e 1',
        ),
      )
    },
  )

  test('the weekly review goes on with the inbox, the rules with their checks, and only then its figures', async () => {
    const { run } = await brokenShell()
    expect(flat((await run('weekly')).stdout)).toMatch(
      /Broken and caught.*Waiting for you.*Rules and their checks.*watches for: git.*stops: npm.*Correction rate/,
    )
  })

  test("the week's count of catches is that of the rules that it lists", async () => {
    const { json, run, pnpm } = await brokenShell()
    expect((await json('weekly')).thisWeek.caught).toBe(1)
    await run(`directives remove ${pnpm} --yes`)
    expect(await json('weekly')).toMatchObject({ thisWeek: { caught: 0 }, broken: [{ caught: 0 }] })
  })

  test('a conversation has the breaches that were only watched, as they were worded', async () => {
    const { world, json, push } = await brokenShell()
    world.now += 1000
    await world.ask('directives', { action: 'edit', id: push, text: 'Push gently.' })
    expect((await json('turns last')).breaches).toEqual(
      [2, 3].map((turn) => ({ turn, id: push, text: 'Never force-push.', judged: false })),
    )
  })

  test('with nothing seen, the status has no such list, and the weekly review says so', async () => {
    const { run } = createShell()
    expect((await run('status')).stdout).not.toContain('Broken')
    expect((await run('weekly')).stdout).toContain('No current rule was seen broken')
  })

  test('the status lists three, and counts the others', async () => {
    const { world, run } = await brokenShell()
    for (const tool of ['yarn', 'bun']) {
      const { id } = await world.add(`Never run ${tool}.`)
      await world.ask('check-set', { id, conditions: { commands: [tool] }, state: 'armed' })
      const talk = world.converse(tool)
      await talk.step()
      const action = { kind: 'shell', dialect: 'bash', command: tool, workdir: '' }
      await world.ask('before-tool', {
        conversation: talk.conversation,
        turn: 1,
        callId: tool,
        action,
        mayRemind: true,
      })
      await talk.say('Describe the parser')
    }
    const { stdout } = await run('status')
    expect(stdout.match(/^• /gm)).toHaveLength(3)
    expect(stdout).toContain('1 more: tacit weekly')
  })

  test.each(['C', 'zh_CN.UTF-8'])('it fits 40 columns (%s)', async (LANG) => {
    const { run } = await brokenShell()
    for (const command of ['weekly', 'why last', 'why never']) {
      const { stdout } = await run(command, { env: { LANG, COLUMNS: '40' } })
      expect(stdout).toContain('force-push')
      expect(Math.max(...widths(stdout)), stdout).toBeLessThanOrEqual(40)
    }
  })
})

describe('why', () => {
  test('says so when there is no last conversation', async () => {
    const { status, stderr } = await createShell().run('why last')
    expect([status, stderr]).toEqual([1, expect.stringContaining('There is no conversation yet.')])
  })

  test('explains the last turn, or the one that is named', async () => {
    const { run, json, pnpm, push } = await brokenShell()
    expect(flat((await run('why last')).stdout)).toMatch(
      new RegExp(
        `turn 3 · shop .* In force • Never force-push\\. broken · ${push} • Use pnpm, never npm\\. ${pnpm} `,
      ),
    )
    expect(flat((await run('why 3f9c 1')).stdout)).toContain(
      `• Use pnpm, never npm. 1 reminder, 1 heeded · ${pnpm} • Never force-push. ${push} `,
    )
    expect((await json('why last 2')).account).toMatchObject({ sessionId: SESSION, turn: 2 })
    expect(await run('why 3f9c 9')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('tacit turns 3f9c1a7e'),
    })
  })

  test('finds a directive by its id or its words, and lists several to pick from', async () => {
    const { world, run, json, pnpm, push } = await brokenShell()
    const node = await world.add('Build with Node 24 last of all.')
    for (const [what, id] of [
      [pnpm, pnpm],
      ['PNPM', pnpm],
      ['never npm', pnpm],
      ['node 24', node.id],
      ['last of all', node.id],
    ])
      expect((await json(`why ${what}`)).why.id, what).toBe(id)

    const several = await run('why never')
    expect(several).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/Use pnpm[^]*force-push[^]*Give more words/),
    })
    expect(await json('why never')).toMatchObject({
      ok: false,
      code: 'ambiguous-id',
      detail: `${pnpm}, ${push}`,
    })
    expect(await json('why yarn')).toMatchObject({ ok: false, code: 'unknown-directive', detail: 'yarn' })
    expect((await run(['why', ' '])).status).toBe(2)
  })
})

test('steering --session prints what is in force there, and no rule that has ended', async () => {
  const { world, run, push } = await brokenShell()
  await world.add('Run the tests first.')
  await world.ask('directives', { action: 'remove', id: push })
  const { stdout } = await run('steering --session last')
  expect(stdout).toMatch(/^- Use pnpm, never npm\.\n[^]*^In force from a note.*\n- Run the tests first\.\n$/m)
  expect(stdout).not.toContain('force-push')
  expect(await run('steering --session nothing')).toMatchObject({ status: 1, stdout: '' })
  expect((await run('steering --session last --workspace .')).status).toBe(2)
})
