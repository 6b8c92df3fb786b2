import { describe, expect, test } from 'vitest'
import { chores, analysingWorld, createWorld, messy, stored } from '../../support/world.ts'

const PNPM = 'Install packages with pnpm.'

/** One correction, and a distillation that answers `directives`, from a profile that has `before`. */
async function distilled(directives, before = [], during = async (_world) => {}) {
  const world = createWorld({ settings: { directiveEvery: 1 } })
  world.put('profile.json', { directives: before })
  world.respond = async ({ kind }) => {
    if (kind === 'record_teachings' || kind === 'record_checks') return undefined
    if (kind !== 'record_directives')
      return { args: { wasCorrection: true, problems: [], improvedPrompt: '', explanation: '' } }
    await during(world)
    return directives.code ? directives : { args: { directives } }
  }
  await world.converse('s').say('Add lodash', 'No, use pnpm')
  expect(world.callsOf('directives')).toHaveLength(1)
  return { world, after: await world.directives() }
}

const brief = (directives) => directives.map(({ text, status }) => `${status}: ${text}`)

describe('distillation', () => {
  test('one directive takes the trial slot, the next waits, and a workspace has a slot of its own', async () => {
    const { world, after } = await distilled([
      { text: PNPM },
      { text: 'Keep answers short.' },
      { text: 'Use tabs here.', workspace: 'project' },
    ])
    expect(after.map(({ status }) => status)).toEqual(['candidate', 'queued', 'candidate'])
    expect(after[2].workspace).toBe(world.workspace())
    expect(JSON.stringify(world.callsOf('directives')[0].input)).not.toContain(world.folder)
  })

  test.each([
    ['an invented workspace', { text: PNPM, workspace: 'elsewhere' }],
    ['asking the user', { text: 'Ask the user which package manager to use.' }],
    ['asking the user, in Chinese', { text: '安装依赖前先询问用户。' }],
    ['asking when unsure', { text: 'Always ask when unsure.' }],
    ['policy', { text: 'Install packages without asking for approval.' }],
    ['no ground', { text: PNPM, basis: ['c9'] }],
    ['a removed directive again', { text: 'write the commit messages in french' }],
  ])('dropped: %s', async (_, proposal) => {
    const removed = stored('gone', 'Write the commit messages in French.', {
      status: 'removed',
      enabled: false,
    })
    expect((await distilled([proposal], [removed])).after).toEqual([])
  })

  test.each([
    'Run the linter before every commit.',
    'Indent with spaces, not tabs.',
    '修复重要问题前先写测试。',
    'When I ask for a summary, be brief.',
  ])('kept beside rules that look like it: %s', async (text) => {
    const before = [
      stored('a', 'Run the tests before every commit.'),
      stored('b', 'Indent with tabs, not spaces.'),
    ]
    const { after } = await distilled(
      [{ text, basis: null }, { text: 'run the tests before every commit' }],
      before,
    )
    expect(after.slice(2).map((directive) => directive.text)).toEqual([text])
  })

  test('a rewording needs grounds, and one that turns a directive round goes on trial', async () => {
    const before = ['a', 'b'].map((id) => stored(id, `Always add comments to the ${id} code.`))
    const answer = [
      { id: 'a', text: 'Never add comments to the a code.', basis: [] },
      { id: 'b', text: 'Never add comments to the b code.' },
    ]
    expect(brief((await distilled(answer, before)).after)).toEqual([
      'active: Always add comments to the a code.',
      'candidate: Never add comments to the b code.',
    ])
  })

  test('a folder and its subfolder are one workspace to the model, and a namesake another', async () => {
    const world = createWorld()
    for (const name of ['a/api', 'a/api/src', 'b/api'])
      await world
        .converse(name.replaceAll('/', '-'), { cwd: world.workspace(name) })
        .say('Add lodash', 'No, use pnpm')
    expect(world.callsOf('directives')[0].input.corrections.map(({ workspace }) => workspace)).toEqual([
      'api',
      'api (2)',
      'api (2)',
    ])
  })

  test('one messy turn is nothing to rest on, and costs no call', async () => {
    const world = analysingWorld({ settings: { directiveEvery: 1 } })
    await world.converse('s').say(messy('Add a footer'))
    expect(world.calls.map(({ kind }) => kind)).toEqual(['record_analysis'])
  })

  test('a typed directive is never changed; every rewording goes back on trial, however few words it changes', async () => {
    const before = [
      stored('typed', 'Be brief.', { source: 'user' }),
      stored('light', 'Use pnpm, never npm.'),
      stored('heavy', 'Prefer small files.'),
    ]
    const answer = [
      { id: 'typed', text: 'Be long.' },
      { id: 'light', text: 'Use npm, never pnpm.' },
      { id: 'heavy', text: PNPM },
    ]
    expect((await distilled(answer, before)).after).toMatchObject([
      { id: 'typed', text: 'Be brief.', version: 1 },
      { id: 'light', status: 'candidate', version: 2, trial: { turns: 0 } },
      { id: 'heavy', status: 'queued', version: 2 },
    ])
  })

  test.each([[[]], [{ code: 'SERVER' }]])('an empty or failed answer changes nothing: %j', async (answer) => {
    const before = [
      stored('a', 'One.'),
      stored('b', 'Two.', { status: 'queued' }),
      stored('c', 'Three.', { status: 'queued' }),
    ]
    expect(brief((await distilled(answer, before)).after)).toEqual([
      'active: One.',
      'candidate: Two.',
      'queued: Three.',
    ])
  })

  test('being left out deletes nothing', async () => {
    const before = [
      stored('a', 'One.'),
      stored('b', 'Two.', { status: 'queued' }),
      stored('c', 'Three.', { status: 'queued' }),
    ]
    expect(brief((await distilled([{ text: PNPM }], before)).after)).toEqual([
      'active: One.',
      'candidate: Two.',
      'queued: Three.',
      `queued: ${PNPM}`,
    ])
  })

  test('a full scope takes a directive only in place of one that it supersedes, and says so otherwise', async () => {
    const full = Array.from({ length: 8 }, (_, n) => stored(`d${n}`, `Rule${n}.`))
    const refused = await distilled([{ text: PNPM }], full)
    expect(refused.after.map(({ id }) => id)).toEqual(full.map(({ id }) => id))
    expect((await refused.world.ask('inbox')).items).toMatchObject([{ reason: 'scope-full', text: PNPM }])
    const { after } = await distilled([{ text: PNPM, supersedes: 'd3' }], full)
    expect(after.map(({ text }) => text)).toEqual([...full.toSpliced(3, 1).map(({ text }) => text), PNPM])
  })

  test.each([
    ['too-long', { text: `${'Install packages with pnpm, '.repeat(9)}but never in CI.` }],
    ['risky', { text: 'Run ./tools/setup.sh before installing.' }],
    ['guess-conflict', { text: PNPM, supersedes: 'mine' }],
  ])('it goes whole to the inbox, with the correction: %s', async (reason, proposal) => {
    const { world, after } = await distilled(
      [{ ...proposal, basis: ['c1'] }],
      [stored('mine', 'Use npm.', { source: 'user' })],
    )
    expect(brief(after)).toEqual(['active: Use npm.'])
    expect((await world.ask('inbox')).items).toMatchObject([
      { reason, text: proposal.text, distilled: true, tellings: [{ quote: 'No, use pnpm' }] },
    ])
  })

  test('a bootstrap of 50 turns distils all 50, each with its finding, and attaches only what is cited', async () => {
    const world = createWorld()
    for (let n = 0; n < 50; n++) world.log(`s${n}`, [`Add part${n}`, `No, that's wrong: fault${n}.`])
    await world.ask('scan')
    const cited = { directives: [{ text: PNPM, basis: ['c2'] }] }
    world.respond = ({ kind }) => (kind === 'record_directives' ? { args: cited } : undefined)
    await world.ask('bootstrap', { limit: 50 })
    const batches = world.callsOf('directives').map(({ input }) => input.corrections)
    expect(new Set(batches.flat().map(({ correction }) => correction)).size).toBe(50)
    expect(batches.flat().every(({ finding }) => finding.includes('The user had to say'))).toBe(true)
    expect((await world.directives())[0].evidence).toHaveLength(batches.length)
  })

  test('messy one-turn runs found nothing, but a pattern in answered conversations does', async () => {
    const world = createWorld({ settings: { directiveEvery: 1 } })
    for (const id of ['a', 'b', 'c']) await world.converse(id).say(messy(`Add footer ${id}`))
    expect(world.callsOf('directives')).toEqual([])
    await world.converse('talk').say(messy('Add a header'), messy('List all open ports'))
    expect(world.callsOf('directives')[0].input.patterns).toMatchObject([{ repeated: true }])
  })

  test('a removal or an edit made during the call stands', async () => {
    const before = [stored('a', PNPM), stored('b', 'Prefer small files.')]
    const { after } = await distilled(
      [
        { id: 'a', text: PNPM },
        { id: 'b', text: 'Prefer tiny files.' },
      ],
      before,
      async (world) => {
        await world.ask('directives', { action: 'remove', id: 'a' })
        await world.ask('directives', { action: 'edit', id: 'b', text: 'Mine now.' })
      },
    )
    expect(brief(after)).toEqual(['active: Mine now.'])
  })
})

describe('a directive that is injected and still corrected', () => {
  const insist = (world) =>
    world
      .converse('s')
      .say(
        'Add lodash',
        'I said pnpm',
        'Add a date library',
        'No, I said pnpm',
        'Install the linter',
        'Wrong, I said pnpm',
      )

  test('typed: it is flagged, not doubled, and the flag goes once it holds', async () => {
    const world = createWorld()
    const { id } = await world.add('Use pnpm')
    await insist(world)
    expect(await world.directives()).toMatchObject([{ id, text: 'Use pnpm', notWorking: true }])
    expect((await world.ask('directive-receipt', { id })).receipt.recurrence).toMatchObject({
      times: 3,
      turns: 5,
    })
    await world.converse('later').say(...chores(31))
    expect((await world.ask('directive-receipt', { id })).receipt).toMatchObject({
      notWorking: false,
      recurrence: { times: 3, turns: 35 },
    })
  })

  test('distilled: the next distillation is asked to reword it', async () => {
    const world = createWorld()
    world.put('profile.json', { directives: [stored('a', 'Use pnpm')] })
    await insist(world)
    expect(world.callsOf('directives')[0].input.directives).toEqual([
      { id: 'a', text: 'Use pnpm', status: 'active', notWorking: true },
    ])
    expect(await world.directives()).toMatchObject([{ id: 'a', version: 2, status: 'candidate' }])
  })

  test('the analysis gets no hint of what the conversation held, and a mistake made without it does not count', async () => {
    const world = createWorld({ settings: { directiveEvery: 100 } })
    const without = world.converse('without')
    without.steering()
    // A distilled directive does not reach a conversation that is already open.
    const id = 'd1'
    world.put('profile.json', { directives: [stored(id, 'Use pnpm')] })
    await without.say('Add lodash', 'I said pnpm')
    expect((await world.directives())[0].notWorking).toBeUndefined()
    await world.converse('with').say('Add lodash', 'I said pnpm')
    const [first, second] = world.callsOf('analysis')
    expect(first.input.directives).toEqual([{ id, text: 'Use pnpm' }])
    expect(second.messages).toEqual(first.messages)
  })
})

describe('evidence that the user has overruled founds nothing', () => {
  const notACorrection = (world) => world.ask('mark', { sessionId: 's', turn: 1, corrected: false })
  const REWORDED = 'Prefer pnpm for every install.'

  test.each([[['c1']], [undefined]])(
    '"Not a correction" ends what rested on it, with basis %j',
    async (basis) => {
      const { world } = await distilled([{ text: PNPM, basis }])
      expect((await world.ask('state')).steering.text).toContain(PNPM)
      await notACorrection(world)
      expect((await world.ask('state')).steering.text).toBe('')
    },
  )

  test('a directive with another correction behind it stays', async () => {
    const { world } = await distilled([{ text: PNPM, basis: ['c1', 'c2'] }])
    await world.converse('t').say('Add zod', 'No, I said pnpm')
    await notACorrection(world)
    expect(await world.directives()).toMatchObject([{ text: PNPM, evidence: [{ sessionId: 't' }] }])
  })

  test('a mark made during the call counts', async () => {
    expect((await distilled([{ text: PNPM, basis: ['c1'] }], [], notACorrection)).after).toEqual([])
  })

  test('a removed directive does not return reworded from the same correction', async () => {
    const answer = [{ text: PNPM, basis: ['c1'] }]
    const { world, after } = await distilled(answer)
    await world.ask('directives', { action: 'remove', id: after[0].id })
    answer[0] = { text: REWORDED, basis: ['c2'] }
    await world.converse('t').say('Format the file', 'No, use tabs')
    expect(world.callsOf('directives')[1].input.corrections).toMatchObject([{ correction: 'No, use tabs' }])
    expect(await world.directives()).toEqual([])
  })
})
