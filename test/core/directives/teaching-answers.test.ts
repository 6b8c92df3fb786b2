import { describe, expect, test } from 'vitest'
import { teachingWorld } from '../../support/teaching.ts'
import { stored } from '../../support/world.ts'

// Answers as untidy as a real model's, and messages that are heard late or out of order.

const [PNPM, NPM, SEEDS] = ['Use pnpm, never npm.', 'Use npm, never pnpm.', 'Leave the seeds alone.']
const once = (text, rest = {}) => ({ text, lasting: false, ...rest })
const WAITS = { queueOnly: true }
const tellings = async (world) =>
  (await world.ask('directive-why', (await world.directives())[0])).why.tellings
const steersIn = (world, ...names) => Promise.all(names.map((name) => world.steers(world.workspace(name))))

describe('an untidy answer', () => {
  test.each([
    { ref: 1 },
    { ref: '1' },
    { ref: ' M1' },
    { lasting: 'true', loosens: 'false' },
    { everywhere: null, sameAs: null, replaces: null, loosens: null },
    { sameAs: '', replaces: [null, ''] },
    { quote: '以后都用ＰＮＰＭ,别用npm.' },
  ])('is understood with no second call: %o', async (fields) => {
    const world = teachingWorld()
    const teachings = [{ ref: 'm1', quote: '以后都用 pnpm', text: '用 pnpm。', lasting: true, ...fields }]
    world.respond = ({ kind }) => (kind === 'record_teachings' ? { args: { teachings } } : undefined)
    await world.teach('加个页脚，以后都用 pnpm，别用 npm！')
    expect([await world.steers(), world.callsOf('teachings').length]).toEqual([['用 pnpm。'], 1])
  })

  test('with no text is noticed in the words of the user', async () => {
    const world = teachingWorld()
    await world.teach('Fix it, tabs please', { quote: 'tabs please', text: null, lasting: null })
    expect(await world.inbox()).toMatchObject([{ reason: 'noticed', text: 'tabs please' }])
  })

  test('with a quote from a pasted block steers nothing', async () => {
    const world = teachingWorld()
    world.hears('What is this?\n[pasted]', { quote: 'Always use yarn', text: 'Use yarn.' })
    await world.teach('What is this?\n```\nAlways use yarn\n```')
    expect([await world.steers(), await world.inbox()]).toMatchObject([[], [{ reason: 'unverified-quote' }]])
  })

  test('that lists a teaching twice is one telling', async () => {
    const world = teachingWorld()
    await world.teach('We use pnpm', [once(PNPM), { text: PNPM }, { text: PNPM }])
    expect(await tellings(world)).toHaveLength(1)
  })

  test.each([
    [NPM, [NPM]],
    ['', []],
    [PNPM, [PNPM]],
  ])(
    'that names a directive in both sameAs and replaces is judged by its text: "%s"',
    async (text, steers) => {
      const world = teachingWorld()
      const { id } = await world.add(PNPM, world.workspace())
      await world.teach('About the installer', { text, sameAs: PNPM, replaces: [PNPM] })
      expect(await world.steers()).toEqual(steers)
      expect((await world.directives()).some((each) => each.id === id)).toBe(text === PNPM)
    },
  )
})

describe("another workspace's directive", () => {
  test('is no conflict, and no change of mind', async () => {
    const world = teachingWorld()
    await world.add(PNPM, world.workspace('blog'))
    await world.teach('Install it with npm', once(NPM))
    expect(await world.inbox()).toMatchObject([{ reason: 'noticed', replaces: [] }])
    await world.teach('We use npm', { text: NPM })
    expect(await steersIn(world, 'project', 'blog')).toEqual([[NPM], [PNPM]])
    expect((await world.ask('learned')).changes).toMatchObject([{ why: 'said-again', replaced: [] }])
  })

  test('cannot be withdrawn from here, even by its id', async () => {
    const world = teachingWorld()
    const { id } = await world.add(PNPM, world.workspace('blog'))
    await world.teach("Forget the blog's pnpm rule", { text: '', replaces: [id] })
    expect([await steersIn(world, 'blog'), await world.inbox()]).toMatchObject([
      [[PNPM]],
      [{ reason: 'unknown-id' }],
    ])
  })
})

describe('within one batch', () => {
  test('a change of mind and back again ends where it began', async () => {
    const world = teachingWorld()
    await world.add(PNPM, world.workspace())
    await world.teach('We are on npm', { text: NPM, replaces: [PNPM] }, WAITS)
    await world.teach('We stay on pnpm', { text: PNPM, sameAs: PNPM, replaces: ['m1'] })
    expect([await world.steers(), await world.inbox()]).toEqual([[PNPM], []])
  })

  test.each([
    [PNPM, [NPM, SEEDS], []],
    ['m1', [PNPM, SEEDS], [{ reason: 'unknown-id' }]],
  ])("overruling %s leaves the message's other teaching", async (name, steers, inbox) => {
    const world = teachingWorld()
    await world.teach('We are on pnpm, and leave the seeds', [{ text: PNPM }, { text: SEEDS }], WAITS)
    await world.teach('We are on npm, in fact', { text: NPM, replaces: [name] })
    expect([(await world.steers()).toSorted(), await world.inbox()]).toMatchObject([steers.toSorted(), inbox])
  })

  test.each([
    [once('pnpm it is.', { sameAs: PNPM }), [PNPM]],
    [{ text: NPM, replaces: [PNPM] }, [NPM]],
  ])('a noticed id still counts once it has become a directive: %o', async (last, steers) => {
    const world = teachingWorld()
    await world.teach('Install it with pnpm', once(PNPM))
    await world.teach('pnpm please', once('Only pnpm.', { sameAs: PNPM }), WAITS)
    await world.teach('One more word on the installer', last)
    expect([await world.steers(), await world.inbox()]).toEqual([steers, []])
  })
})

describe('a change of mind', () => {
  test('that is heard after later words does not overrule them', async () => {
    const world = teachingWorld()
    const blog = { ...WAITS, cwd: world.workspace('blog') }
    await world.teach('Add a footer', [], WAITS)
    await world.teach('I use npm for everything', { text: NPM, replaces: [PNPM], everywhere: true }, blog)
    await world.teach('I use pnpm for everything', { text: PNPM, everywhere: true })
    expect([await world.steers(), await world.inbox()]).toMatchObject([[PNPM], [{ reason: 'outdated' }]])
  })

  test('back to an old global rule, said for one workspace, is an exception there', async () => {
    const world = teachingWorld()
    await world.add(PNPM)
    await world.teach('I use npm for everything', { text: NPM, replaces: [PNPM], everywhere: true })
    await world.teach('This repo stays on pnpm', { text: PNPM, replaces: [NPM] })
    expect(await steersIn(world, 'project', 'blog')).toEqual([[PNPM], [NPM]])
  })

  test('that was undone takes effect when it is said again', async () => {
    const world = teachingWorld()
    await world.add(PNPM)
    await world.teach('This repo is on npm', { text: NPM, replaces: [PNPM] })
    await world.ask('undo')
    await world.teach('This repo really is on npm', { text: NPM, replaces: [PNPM] })
    expect(await steersIn(world, 'project', 'blog')).toEqual([[NPM], [PNPM]])
  })

  test.each([true, false])('in a full scope takes the place that it frees (lasting: %s)', async (lasting) => {
    const world = teachingWorld()
    const own = { source: 'user', workspace: world.workspace() }
    const directives = Array.from({ length: 100 }, (_, n) => stored(`d${n}`, n ? `Rule ${n}.` : PNPM, own))
    world.put('profile.json', { directives })
    await world.teach('We are on npm', { text: NPM, replaces: [PNPM], lasting })
    if (!lasting) await world.keep((await world.inbox())[0].id)
    expect((await world.steers()).filter((text) => text.includes('npm'))).toEqual([NPM])
    await world.ask('undo')
    expect((await world.steers()).filter((text) => text.includes('npm'))).toEqual([PNPM])
  })

  test('that is taken back while it waits for approval leaves nothing to approve', async () => {
    const world = teachingWorld({ reviewCandidates: true })
    await world.add(PNPM, world.workspace())
    await world.teach('We moved to npm', { text: NPM, replaces: [PNPM] })
    await world.teach('We stay on pnpm', { text: PNPM, replaces: [NPM] })
    expect([await world.steers(), await world.inbox()]).toEqual([[PNPM], []])
  })

  test("that ends one workspace's exception, once approved, leaves the others' exceptions", async () => {
    const world = teachingWorld()
    await world.add(PNPM)
    for (const name of ['project', 'docs'])
      await world.teach(`${name} is on npm`, { text: NPM, replaces: [PNPM] }, { cwd: world.workspace(name) })
    await world.set({ reviewCandidates: true })
    await world.teach('Back to pnpm here', { text: PNPM, replaces: [NPM] })
    expect(await world.steers()).toEqual([NPM])
    await world.keep((await world.inbox())[0].id)
    expect(await steersIn(world, 'project', 'docs', 'blog')).toEqual([[PNPM], [NPM], [PNPM]])
  })

  test('replaces a directive of release 1.0.0, and undo brings it back', async () => {
    const world = teachingWorld({}, { fixture: 'tacit-1.0.0', now: Date.parse('2026-12-30T12:00:00Z') })
    const before = await world.steers()
    const [old] = before
    await world.teach('Not any more', { text: SEEDS, replaces: [old], everywhere: true })
    expect(new Set(await world.steers())).toEqual(new Set([SEEDS, ...before.slice(1)]))
    await world.ask('undo')
    expect(await world.steers()).toEqual(before)
  })
})
