import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { addItem } from '../../../src/core/records/inbox.ts'
import { filesHolding } from '../../support/files.ts'
import { chores, createWorld, stored } from '../../support/world.ts'

const sent = (world) => JSON.stringify(world.calls)

describe('what forgetting does to directives', () => {
  const RULE = 'From now on, always feed the zebrafish first.'

  test('one that was heard only there goes, with its history and its place in open conversations', async () => {
    const world = createWorld()
    await world.add('Be brief.')
    await world.converse('s').say(RULE)
    const open = await world.converse('open').say('Describe the parser')
    expect(open.steering()).toContain('zebrafish')
    await world.converse('s2', { queueOnly: true }).say('Never wake the zebrafish.')

    const target = { workspace: world.workspace() }
    const { directives } = await world.ask('forget-preview', target)
    expect(directives.deleted).toMatchObject([{ text: expect.stringContaining('zebrafish') }])
    expect((await world.ask('forget', target)).directives).toEqual(directives)
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
    expect(open.steering()).toContain('Be brief.')
    expect(open.steering()).not.toContain('zebrafish')
  })

  test('one that was also said elsewhere stays, in the words that were said there', async () => {
    const world = createWorld()
    await world.converse('s').say(RULE)
    const [{ id }] = await world.directives()
    const text = 'Always feed the fish first.'
    world.respond = ({ kind, input }) =>
      kind === 'record_teachings'
        ? {
            args: {
              teachings: [{ ref: input.messages[0].ref, quote: text, text, lasting: true, sameAs: id }],
            },
          }
        : undefined
    await world.converse('other').say(text)

    await world.ask('forget', { sessionId: 's' })
    expect(await world.directives()).toMatchObject([{ id, text }])
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })

  test('one that was distilled only from there goes', async () => {
    const world = createWorld({ settings: { directiveEvery: 1 } })
    await world.converse('s').say('Add lodash', 'No, use pnpm')
    const [{ id, text }] = await world.directives()
    expect((await world.ask('forget', { sessionId: 's' })).directives.deleted).toEqual([{ id, text }])
    expect(filesHolding(world.root, text)).toEqual([])
  })

  test.each([false, true])(
    'one that was distilled from other turns too is named, and goes if asked (%s)',
    async (withDirectives) => {
      const world = createWorld()
      world.log('s', chores(1))
      const evidence = ['s', 'other'].map((sessionId) => ({ sessionId, turn: 1 }))
      world.put('profile.json', { directives: [stored('d1', 'Use pnpm.', { evidence })] })
      const { directives } = await world.ask('forget', { sessionId: 's', withDirectives })
      expect(directives[withDirectives ? 'deleted' : 'kept']).toEqual([{ id: 'd1', text: 'Use pnpm.' }])
      expect(filesHolding(world.root, 'Use pnpm.').length > 0).toBe(!withDirectives)
    },
  )

  const WAYS = {
    said: (talk) => talk.say(RULE),
    distilled: (talk) => talk.say('Add lodash', 'No, that is wrong, pnpm'),
    remembered: ({ conversation }, world) =>
      world.ask('slash-command', { conversation, line: 'remember Feed the zebrafish.' }),
  }
  test.each(
    Object.keys(WAYS).flatMap((way) => [
      [way, 'workspace'],
      [way, 'sessionId'],
    ]),
  )('one that was %s there and then edited goes with its %s', async (way, by) => {
    const world = createWorld({ settings: { directiveEvery: 1 } })
    await WAYS[way](await world.converse('s').say('Describe the parser'), world)
    const [{ id }] = await world.directives()
    const text = 'Feed the zebrafish twice.'
    await world.ask('directives', { action: 'edit', id, text, workspace: '' })
    const { directives } = await world.ask('forget', { [by]: by === 'sessionId' ? 's' : world.workspace() })
    expect(directives.deleted).toEqual([{ id, text }])
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })

  test('one that was typed for the workspace stays, and is named, as is a workspace inside it', async () => {
    const world = createWorld()
    const [code, app] = [world.workspace('code'), world.workspace('code/app')]
    const { id, text } = await world.add('Use pnpm.', app)
    await world.add('Be brief.')
    await world.converse('s', { cwd: code }).say('Add a footer')
    expect(await world.ask('forget-preview', { workspace: code })).toMatchObject({
      workspaces: [app],
      directives: { deleted: [], kept: [], others: [{ id, text }] },
    })
    expect((await world.ask('forget-preview', { workspace: app })).workspaces).toEqual([])
  })

  test.each([false, true])(
    "it leaves an exported block (sync: %s), and the user's own copy is named",
    async (sync) => {
      const world = createWorld()
      await world.add('Be brief.')
      await world.converse('s').say(RULE)
      const { text } = (await world.directives()).find((each) => each.text.includes('zebrafish'))
      const [file, own] = ['AGENTS.md', 'CLAUDE.md'].map((name) => join(world.workspace(), name))
      writeFileSync(file, '# Ours\r\n')
      writeFileSync(own, `Remember: ${text}`)
      await world.ask('agents-md', { file, sync })
      expect((await world.ask('forget-preview', { sessionId: 's' })).files).toEqual([file, own])

      expect((await world.ask('forget', { sessionId: 's' })).files).toEqual([own])
      expect(filesHolding(world.workspace(), 'zebrafish')).toHaveLength(1)
      expect(readFileSync(file, 'utf8')).toMatch(/^# Ours\r\n.*- Be brief\.\r\n/s)
    },
  )

  test('one whose quotes were lost with the database is named', async () => {
    const world = createWorld()
    await world.converse('s').say(RULE)
    await world.restart()
    rmSync(join(world.root, 'tacit.db'))
    expect((await world.ask('forget', { sessionId: 's' })).directives.others).toHaveLength(1)
  })

  test("one that only a restore's copy or a backup still has goes from both, and the backup is named", async () => {
    const world = createWorld()
    await world.add('Be brief.')
    const { path: early } = await world.ask('backup')
    await world.converse('s').say(RULE)
    const { path: late } = await world.ask('backup', { path: join(world.folder, 'mine') })
    const { replaced } = await world.ask('restore', { path: early })
    expect(filesHolding(replaced, 'zebrafish')).not.toEqual([])

    expect((await world.ask('forget', { sessionId: 's' })).backups).toEqual([early, late])
    expect(filesHolding(join(world.home, 'backups'), 'zebrafish')).toEqual([])
    for (const path of [replaced, late]) {
      await world.ask('restore', { path })
      expect(await world.directives()).toMatchObject([{ text: 'Be brief.' }])
      expect(filesHolding(world.root, 'zebrafish')).toEqual([])
    }
  })

  test("one that a restore took away leaves an open conversation's steering and an exported block", async () => {
    const world = createWorld()
    await world.add('Be brief.')
    const { path } = await world.ask('backup')
    await WAYS.remembered(await world.converse('s').say('Describe the parser'), world)
    expect((await world.converse('open').step()).steering).toContain('zebrafish')
    await world.ask('agents-md', { file: join(world.workspace(), 'AGENTS.md') })
    expect(filesHolding(world.workspace(), 'zebrafish')).toHaveLength(1)
    await world.ask('restore', { path })
    await world.ask('forget', { sessionId: 's' })
    expect([world.root, world.workspace()].flatMap((each) => filesHolding(each, 'zebrafish'))).toEqual([])
  })

  test('a proposal goes with the fork whose correction its evidence drew on', async () => {
    const world = createWorld()
    const { turns } = await world.converse('s').say('Add lodash')
    await world.converse('fork', { turns, parent: 's', inherited: 1 }).say('No, that is wrong, zebrafish')
    const evidence = [{ sessionId: 's', turn: 1, trigger: 'correction' }]
    await world.tacit.store.write((tx) =>
      addItem(world.tacit, tx, {
        reason: 'covered',
        text: 'Mind the zebrafish.',
        scope: '',
        replaces: [],
        evidence,
      }),
    )
    await world.ask('forget', { sessionId: 'fork' })
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })

  test('one that was remembered in two conversations and removed is named, and goes with the second', async () => {
    const world = createWorld()
    for (const id of ['a', 'b']) await WAYS.remembered(await world.converse(id).say('Add a footer'), world)
    const [{ id, text }] = await world.directives()
    await world.ask('directives', { action: 'remove', id })
    expect((await world.ask('forget', { sessionId: 'a' })).directives.others).toEqual([{ id, text }])
    await world.ask('forget', { sessionId: 'b' })
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
  })

  test.each(['forget', 'exclusions'])('after %s, a reason of unknown origin is not sent', async (how) => {
    const world = createWorld()
    world.log('s', chores(1))
    world.put('profile.json', {
      feedbackLog: [{ verdict: 'down', reason: 'No zebrafish' }],
      styleRules: [{ rule: 'Leave out zebrafish.' }],
    })
    const done = await world.ask(how, how === 'forget' ? { sessionId: 's' } : { add: [world.workspace()] })
    await world.ask('improve', { draft: 'add a header' })
    expect(sent(world)).not.toContain('zebrafish')
    expect([done.reasons, filesHolding(world.root, 'zebrafish').length]).toEqual(
      how === 'forget' ? [2, 0] : [undefined, 2],
    )
  })

  test('one that was said, and then kept from the inbox in the same words, goes too', async () => {
    const world = createWorld()
    await world.converse('s').say(RULE)
    const [{ text, workspace }] = await world.directives()
    const { id } = await world.tacit.store.write((tx) =>
      addItem(world.tacit, tx, { reason: 'noticed', text, scope: workspace, replaces: [] }),
    )
    await world.ask('inbox-act', { action: 'keep', id })
    await world.ask('forget', { sessionId: 's' })
    expect(await world.directives()).toEqual([])
  })

  test('any one can be deleted for good, even after it was removed', async () => {
    const world = createWorld()
    const { id } = await world.add('Feed the zebrafish.')
    await world.converse('s').say('Describe the parser')
    await world.ask('directives', { action: 'remove', id })
    await world.ask('forget', { directiveId: id })
    expect(filesHolding(world.root, 'zebrafish')).toEqual([])
    expect(await world.try('forget', { directiveId: 'typo' })).toMatchObject({ code: 'unknown-directive' })
  })
})
