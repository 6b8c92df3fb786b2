import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { changeView } from '../../../src/core/operations/views/teaching.ts'
import { fakeKey } from '../../support/files.ts'
import { createWorld, stored } from '../../support/world.ts'

const change = (world, action, rest) => world.try('directives', { action, ...rest })
const texts = async (world) => (await world.directives()).map(({ text }) => text)

describe('history and undo', () => {
  test('each change says when, by whom, why, before and after', async () => {
    const world = createWorld()
    const { id } = await world.add('One.')
    await world.add('Other.')
    await change(world, 'edit', { id, text: 'Two.', workspace: world.workspace() })
    await change(world, 'toggle', { id, enabled: false })
    const { changes } = await world.ask('directive-history', { id })
    expect(changes[0].at).toBe(world.now)
    expect(
      changes.map((each) =>
        changeView(translator(COMMON, 'en'), each, (scope) => (scope ? 'project' : 'global')),
      ),
    ).toEqual([
      { title: 'Switched off · by you', lines: ['Two. (active → off)'] },
      { title: 'Edited · by you', lines: ['One. → Two. (global → project)'] },
      { title: 'Added · by you', lines: ['One. (new · global)'] },
    ])
  })

  test('a named change is undone past later ones, unless they changed the same thing', async () => {
    const world = createWorld()
    const { id } = await world.add('One.')
    const first = (await change(world, 'edit', { id, text: 'Two.' })).change
    const second = (await change(world, 'edit', { id, text: 'Three.' })).change
    await change(world, 'toggle', { id, enabled: false })
    expect(await world.try('undo', { id: first })).toMatchObject({ code: 'changed-meanwhile' })
    const undone = await world.ask('undo', { id: second })
    expect(await world.directives()).toMatchObject([{ text: 'Two.', enabled: false }])
    expect(await world.try('undo', { id: second })).toMatchObject({ reason: 'already-undone' })
    await world.ask('undo', { id: undone.change.id })
    expect(await texts(world)).toEqual(['Three.'])
    expect(await world.try('undo', { id: 'c99' })).toMatchObject({ code: 'unknown-change' })
  })

  test('undoing any sequence of changes, one by one, gives back each earlier state', async () => {
    const step = fc.record({
      action: fc.constantFrom('add', 'add', 'edit', 'toggle', 'rescope', 'remove', 'remove'),
      pick: fc.nat(20),
      enabled: fc.boolean(),
      scope: fc.nat(1),
      text: fc.nat(30).map((n) => `Rule ${n}.`),
    })
    const run = async (steps) => {
      const world = createWorld()
      const state = async () =>
        (await world.directives())
          .map(({ id, text, enabled, workspace }) => JSON.stringify([id, text, enabled, workspace]))
          .toSorted()
      const states = []
      for (const { action, pick, scope, ...rest } of steps) {
        const [before, directives] = [await state(), await world.directives()]
        const id = directives[pick % directives.length]?.id ?? 'none'
        world.now++
        if ((await change(world, action, { id, workspace: scope ? world.workspace() : '', ...rest })).change)
          states.push(before)
      }
      for (const expected of states.toReversed()) {
        await world.ask('undo')
        expect(await state()).toEqual(expected)
      }
      expect(await world.try('undo')).toMatchObject({ code: 'nothing-to-undo' })
    }
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 50 }), run), {
      seed: 3,
      numRuns: 4,
    })
  })
})

describe('an edit is one operation', () => {
  test('text and scope together are all or nothing', async () => {
    const world = createWorld()
    const workspace = world.workspace()
    const full = Array.from({ length: 100 }, (_, n) =>
      stored(`d${n}`, `Rule ${n}.`, { source: 'user', workspace }),
    )
    world.put('profile.json', { directives: [stored('mine', 'Old.', { source: 'user' }), ...full] })
    expect(await change(world, 'edit', { id: 'mine', text: 'New.', workspace })).toMatchObject({
      code: 'scope-full',
    })
    expect((await world.directives())[0]).toMatchObject({ text: 'Old.', version: 1 })
  })

  test('it warns first of a test and of quotes, which the history keeps and undo restores', async () => {
    const world = createWorld()
    const evidence = [{ sessionId: 's', turn: 1, trigger: 'correction' }]
    world.put('profile.json', { directives: [stored('d', 'Old.', { evidence })] })
    await world.ask('directives', { action: 'start-test', id: 'd' })
    expect(
      (await change(world, 'rescope', { id: 'd', workspace: world.workspace(), dryRun: true })).warnings,
    ).toEqual(['ends-test'])
    expect((await change(world, 'edit', { id: 'd', text: 'New.', dryRun: true })).warnings).toEqual([
      'ends-test',
      'detaches-quotes',
    ])
    expect([await texts(world), (await world.ask('directive-history')).changes]).toEqual([['Old.'], []])
    await change(world, 'edit', { id: 'd', text: 'New.' })
    const kept = { text: 'Old.', source: 'distilled', evidence, test: { endedAt: 0 } }
    expect((await world.ask('directive-history')).changes[0].edits[0].before).toMatchObject(kept)
    await world.ask('undo')
    expect(await world.directives()).toMatchObject([kept])
  })

  test("another directive's text is refused; a stale form is merged or refused", async () => {
    const world = createWorld()
    const { id } = await world.add('One.')
    await world.add('Other.')
    expect(await change(world, 'edit', { id, text: 'other' })).toMatchObject({ code: 'duplicate-directive' })
    const base = { text: 'One.', workspace: '' }
    await change(world, 'edit', { id, text: 'Theirs.' })
    expect(await change(world, 'edit', { id, text: 'Mine.', workspace: '', base })).toMatchObject({
      code: 'changed-meanwhile',
    })
    const { directive } = await change(world, 'edit', {
      id,
      text: 'One.',
      workspace: world.workspace(),
      base,
    })
    expect(directive).toMatchObject({ text: 'Theirs.', workspace: world.workspace() })
  })
})

describe('a review', () => {
  test('proposes fixes, which change nothing until each is accepted', async () => {
    const world = createWorld()
    for (const text of ['Use npm.', 'Install with pnpm.', 'Use pnpm.', 'Be brief.']) await world.add(text)
    const { items } = await world.ask('directive-review')
    expect(items.map(({ reason, action }) => [reason, action])).toEqual([
      ['contradiction', 'accept'],
      ['duplicate', 'accept'],
    ])
    expect(await texts(world)).toHaveLength(4)
    await world.ask('inbox-act', { action: 'keep', id: items[0].id })
    expect(await texts(world)).toEqual(['Install with pnpm.', 'Use pnpm.', 'Be brief.'])
    await change(world, 'edit', { id: items[1].keeps.id, text: 'Use bun.' })
    expect(await world.try('inbox-act', { action: 'keep', id: items[1].id })).toMatchObject({
      code: 'changed-meanwhile',
    })
    expect((await world.ask('inbox')).items).toEqual([])
  })

  test('proposes no contradiction between two workspaces', async () => {
    const world = createWorld()
    await world.add('Use npm.', world.workspace('blog'))
    await world.add('Use pnpm.', world.workspace())
    expect(await world.ask('directive-review')).toMatchObject({ items: [], unusable: 1 })
  })

  test('sends a rule file only when it is named, masked and without the exported block, and checks its quote', async () => {
    const world = createWorld()
    const workspace = world.workspace()
    const [{ id }] = [await world.add('Use tabs.', workspace), await world.add('Be brief.')]
    const file = join(workspace, 'CLAUDE.md')
    writeFileSync(file, `Indent with spaces. Key: ${fakeKey()}\n`)
    await world.ask('agents-md', { file })
    const finding = { kind: 'against-file', remove: [id], why: 'Tabs or spaces.' }
    const findings = [
      { ...finding, quote: 'Indent with spaces' },
      { ...finding, quote: 'Never use tabs' },
      { ...finding, remove: ['none'] },
    ]
    world.respond = () => ({ args: { findings } })
    expect((await world.ask('directive-review-preview', { workspace })).files).toMatchObject([{ path: file }])
    expect(await world.ask('directive-review', { workspace })).toMatchObject({ items: [], unusable: 3 })
    expect(world.calls[0].input).not.toHaveProperty('files')
    expect(
      await world.try('directive-review', { workspace, files: [join(world.root, 'profile.json')] }),
    ).toMatchObject({ code: 'bad-request' })
    expect(await world.ask('directive-review', { workspace, files: [file] })).toMatchObject({
      items: [{ file: { quote: 'Indent with spaces' }, replaces: [{ id }] }],
      unusable: 2,
    })
    expect(world.calls[1].input.files[0].text.trim()).toBe('Indent with spaces. Key: [redacted:api-key]')
  })
})
