import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { writeFact } from '../../../src/core/records/facts.ts'
import { block, git, person, team } from './team.ts'

const PNPM = 'Use pnpm, never npm.'
const JOB = 'I am job hunting, so keep commits presentable.'

test('two people share, edit, pull and sync on one repository', async () => {
  const { origin, a, b } = team()
  await a.world.add(JOB)
  const pnpm = await a.teach(PNPM, { commands: ['npm install'] })
  const seeds = await a.teach('Never edit the seeds.', { paths: ['db/seeds/**'] })
  await a.export({ sync: true })
  await a.teach('Remind me that Lee reviews slowly.')
  a.push()

  b.pull()
  await b.world.add('Answer me in French.')
  const agent = b.world.converse('s')
  const install = async (callId) =>
    JSON.stringify(
      await b.world.ask('before-tool', {
        conversation: agent.conversation,
        turn: 1,
        callId,
        action: { kind: 'shell', dialect: 'bash', command: 'npm install', workdir: '' },
        mayRemind: true,
      }),
    )
  await agent.step()
  expect(await b.inbox()).toMatchObject([
    { reason: 'shared', check: { paths: ['db/seeds/**'] } },
    { reason: 'shared', text: PNPM, check: { commands: ['npm install'] } },
  ])
  expect(await b.texts()).toEqual(['Answer me in French.'])
  expect(await install('1')).not.toContain(PNPM)
  await b.world.ask('inbox-keep-all')
  await agent.step()
  expect(await install('2')).toContain(PNPM)

  const tabs = await b.teach('Indent with tabs.')
  await b.export({ sync: true })
  await b.act('edit', tabs, { text: 'Indent with tabs, also in YAML comments.' })
  b.push()

  a.pull()
  await a.act('edit', pnpm, { text: 'Use pnpm, never npm or yarn.' })
  await a.world.ask('check-set', { id: pnpm, conditions: { commands: ['npm install', 'yarn'] } })
  await a.act('remove', seeds)
  expect((await a.inbox()).map(({ text }) => text)).toEqual(['Indent with tabs, also in YAML comments.'])
  a.push()

  b.pull()
  // Neither the old wording nor the withdrawn rule comes back.
  expect(await b.export({ sync: true })).toMatchObject({ changed: false, withdrawn: 2 })
  const [offer, ...more] = (await b.inbox()).toReversed()
  expect([offer, more]).toMatchObject([{ replaces: [{ text: PNPM }] }, [{ reason: 'unshared' }]])
  const { directive } = await b.world.ask('inbox-act', { action: 'keep', id: offer.id })
  expect(directive.check.commands).toEqual(['npm install', 'yarn'])
  expect(await b.texts()).toHaveLength(4)
  expect(await b.texts()).not.toContain(PNPM)
  expect(b.rules()).toEqual(['Use pnpm, never npm or yarn.', 'Indent with tabs, also in YAML comments.'])
  expect(git(b.repo, 'status', '--short')).toBe('')
  expect(git(origin, 'log', '-p')).not.toMatch(/job hunting|Lee reviews|French|storages/)
})

test.each([0, 1])(
  'two people add a rule at once to %i shared, and keep both sides of the conflict',
  async (shared) => {
    const { a, b } = team()
    if (shared) await a.teach(PNPM, { commands: ['npm'] })
    await a.export()
    a.push()
    b.pull()
    await a.act('share', await a.teach('No yarn.', { commands: ['yarn'] }))
    a.push()
    const own = await b.teach('No bun.', { commands: ['bun'] })
    await b.act('share', own)
    git(b.repo, 'add', '-A')
    git(b.repo, 'commit', '-m', 'Mine')
    expect(() => git(b.repo, 'pull', '--no-rebase', 'origin', 'main')).toThrow()
    for (const path of [b.file, b.checks])
      writeFileSync(path, readFileSync(path, 'utf8').replace(/^[<=>]{7}.*\n/gm, ''))
    expect((await b.inbox())[0]).toMatchObject({ text: 'No yarn.', check: { commands: ['yarn'] } })
    await b.act('unshare', own)
    const left = [PNPM, 'No yarn.'].slice(1 - shared)
    const { checks } = JSON.parse(readFileSync(b.checks, 'utf8'))
    expect([b.rules(), checks.map(({ rule }) => rule)]).toEqual([left, left])
  },
)

describe('a file in a checkout', () => {
  test('gets no personal rule from --sync, and no new one', async () => {
    const me = person()
    await me.teach(PNPM)
    await me.export({ sync: true })
    await me.world.add(JOB)
    await me.world.add('Deploy via bastion.globex.internal.')
    await me.teach('Be brief.')
    expect(me.rules()).toEqual([PNPM])
    expect((await me.world.ask('state')).staleBlocks).toEqual([])
    expect(await me.export({ withGlobal: true })).toMatchObject({ written: 4, global: 2, personal: 0 })
    expect(await me.export({ workspaceOnly: true })).toMatchObject({ written: 2, personal: 2 })
    expect(me.rules()).toEqual([PNPM, 'Be brief.'])
  })

  test("keeps a teammate's 12 rules byte for byte, whatever is done to one's own", async () => {
    const me = person()
    const theirs = Array.from({ length: 12 }, (_, n) => `Rule ${n}: caf\xe9.  `)
    const before = Buffer.from(block(...theirs).replace('- Rule 3', 'A remark.\r\n- Rule 3'), 'latin1')
    writeFileSync(me.file, before)
    const id = await me.teach(PNPM)
    await me.export({ sync: true })
    expect(me.rules()).toHaveLength(13)
    await me.act('remove', id)
    expect(readFileSync(me.file)).toEqual(before)
  })

  test('leaves a line that someone has changed, and offers it in place of the rule', async () => {
    const me = person()
    const id = await me.teach(PNPM)
    await me.export({ sync: true })
    me.edit(PNPM, 'Use bun.')
    await me.export({ sync: true })
    expect(await me.inbox()).toMatchObject([{ text: 'Use bun.', replaces: [{ id }] }])
    await me.act('edit', id, { text: 'Use yarn.' })
    expect(await me.world.try('directives', { action: 'unshare', id })).toMatchObject({
      reason: 'not-shared',
    })
    await me.act('remove', id)
    expect(me.rules()).toEqual(['Use bun.'])
  })

  test('takes single rules with their checks, and gives them back', async () => {
    const me = person()
    const [id] = [await me.teach(PNPM, { commands: ['npm'] }), await me.teach('Be brief.')]
    expect((await me.act('share', id)).files).toEqual([me.file])
    expect(me.rules()).toEqual([PNPM])
    expect(JSON.parse(readFileSync(me.checks, 'utf8'))).toEqual({
      version: 1,
      checks: [{ rule: PNPM, commands: ['npm'] }],
    })
    expect((await me.world.ask('directive-list')).shared).toEqual({ [id]: [me.file] })
    const directiveId = (await me.world.directives())[0].id
    expect((await me.world.ask('forget-preview', { directiveId })).files).toEqual([me.file, me.checks])
    const edited = await me.act('edit', id, { text: 'Use pnpm only.' })
    expect((await me.world.ask('state')).staleBlocks).toEqual([me.file])
    expect((await me.inbox()).filter(({ reason }) => reason === 'shared')).toEqual([])
    await me.act('unshare', edited.directive.id)
    expect(me.rules()).toEqual([])
    expect(readFileSync(me.checks, 'utf8')).not.toContain('npm')
  })

  test('refuses a global or limited rule, and then writes none of the others', async () => {
    const me = person()
    const [id, { id: global }] = [await me.teach(PNPM), await me.world.add(JOB)]
    const share = (ids, rest = {}) =>
      me.world.try('directive-share', { ids, shared: true, cwd: me.repo, ...rest })
    expect(await share([id, global])).toMatchObject({ reason: 'share-global' })
    expect(existsSync(me.file)).toBe(false)
    await share([global], { withGlobal: true })
    await me.export()
    expect(me.rules()).toEqual([JOB, PNPM])
    await me.export({ workspaceOnly: true })
    for (const limit of [{ until: '2027-01-05' }, { branch: 'hotfix/*' }, { temporary: true }]) {
      await me.export({ sync: true })
      expect(me.rules()).toEqual([PNPM])
      await me.act('edit', id, limit)
      expect(me.rules()).toEqual([])
      expect(await me.export()).toMatchObject({ written: 0, limited: 1 })
      expect(await share([id])).toMatchObject({ reason: 'share-limited' })
      await me.act('edit', id, { until: '', branch: '', temporary: false })
    }
  })

  test('is taken over from release 1.1.0: its own lines follow, and no personal word is added', async () => {
    const me = person()
    const [id, { id: global }] = [await me.teach(PNPM), await me.world.add(JOB)]
    writeFileSync(me.file, block(JOB, PNPM, 'Theirs.'))
    await me.world.tacit.store.write((tx) => {
      writeFact(tx, 'agentsFiles', JSON.stringify([me.file]))
      writeFact(tx, 'agentsOptions', JSON.stringify({ [me.file]: { sync: true, workspaceOnly: false } }))
    })
    await me.act('edit', id, { text: 'Use pnpm.' })
    await me.world.add('Call me Sam.')
    expect(me.rules()).toEqual([JOB, 'Use pnpm.', 'Theirs.'])
    await me.act('edit', global, { text: 'I have an interview on Monday.' })
    expect(me.rules()).toEqual(['Use pnpm.', 'Theirs.'])
  })

  test.each([
    ['merge-conflict', (me) => me.edit('- Use', '<<<<<<< HEAD\n- Use')],
    ['bad-checks', (me) => writeFileSync(me.checks, '{"checks": [')],
  ])('is left alone with %s', async (reason, damage) => {
    const me = person()
    await me.teach(PNPM, { commands: ['npm'] })
    await me.export()
    damage(me)
    await me.teach('Be brief.')
    expect(await me.world.try('agents-md', { file: me.file })).toMatchObject({ reason })
    expect(me.rules()).toEqual([PNPM])
  })
})

describe("contract with the harness's rule files", () => {
  // deepseek-ai/deepseek-harness, packages/context/agent-instructions/src/files.ts at 802da1f: findProjectRoot.
  test('they load from the nearest .git, so a worktree inside the checkout is its own root', async () => {
    const me = person()
    git(me.repo, 'commit', '--allow-empty', '-m', 'Start')
    const [inside, outside] = [join(me.repo, '.worktrees', 'fix'), join(me.world.folder, 'outside')]
    for (const path of [inside, outside]) git(me.repo, 'worktree', 'add', path)
    const id = await me.teach(PNPM)
    await me.export()
    expect(me.world.converse('main').steering()).not.toContain(PNPM)
    expect(me.world.converse('inside', { cwd: inside }).steering()).toContain(PNPM)
    await me.world.ask('directive-share', { ids: [id], shared: true, cwd: outside })
    mkdirSync(join(outside, 'src'))
    expect(me.world.converse('outside', { cwd: join(outside, 'src') }).steering()).not.toContain(PNPM)
  })

  // The same file's userGlobalRoots, and docs/upgrade-guide/v0.2.1-rc.1/agent-instructions-chain-budgets/guide.md at f664bd9.
  test('newer releases also load ~/.agents/AGENTS.md, and give the global and the project files 64 KiB each', async () => {
    const { world, repo, file } = person()
    const shared = join(world.workspace('agents'), 'AGENTS.md')
    vi.stubEnv('DSH_AGENTS_HOME', world.workspace('agents'))
    onTestFinished(() => void vi.unstubAllEnvs())
    const [brief, pnpm] = [await world.add('Be brief.'), await world.add(PNPM, repo)]
    writeFileSync(shared, block(brief.text) + 'x'.repeat(40_000))
    writeFileSync(file, block(PNPM) + 'x'.repeat(40_000))
    // A newer release reads both, so neither can be withheld. An older one may not, so the steering has both.
    for (const [{ id }, detail] of [
      [brief, shared],
      [pnpm, file],
    ])
      expect(await world.try('directives', { action: 'start-test', id })).toMatchObject({
        code: 'in-agents-md',
        detail,
      })
    expect(world.converse('s').steering()).toMatch(/(?=[^]*Be brief)[^]*Use pnpm/)
  })
})
