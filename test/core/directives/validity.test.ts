import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { DAY_MS, addDays, dayOf } from '../../../src/core/base/calendar.ts'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { rulesList } from '../../../src/core/operations/views/weekly.ts'
import { teachingWorld } from '../../support/teaching.ts'
import { agentIn, bash } from '../checks/world.ts'

const DOWN = 'Staging is down, so do not deploy to it.'
const add = async (world, text, rest) =>
  (await world.ask('directives', { action: 'add', text, ...rest })).directive

function checkout(world) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: world.workspace(),
      stdio: 'ignore',
    })
  git('init', '-b', 'main')
  git('commit', '--allow-empty', '-m', 'Start')
  return git
}

test('a rule holds through its last day, is then withdrawn, and the history says so', async () => {
  const world = teachingWorld()
  const talk = await world.converse('s').say('Describe the parser')
  const { id } = await add(world, DOWN, { until: addDays(dayOf(world.now), 2) })
  world.now += 2 * DAY_MS
  expect((await talk.step()).note).toContain(`from now on:\n- ${DOWN}`)
  world.now += DAY_MS
  expect(await world.steers()).toEqual([])
  expect((await talk.step()).note).toContain(`no longer hold:\n- ${DOWN}`)
  const [change] = (await world.ask('directive-history', { id })).changes
  expect([change.why, await world.directives()]).toEqual(['expired', []])

  await world.ask('undo', { id: change.id })
  expect(await world.steers()).toEqual([DOWN])
})

test.each([
  ['2026-12-01', 'until-passed'],
  ['2027-02-30', undefined],
  ['next week', undefined],
])('the last day %s is refused', async (until, reason) => {
  const world = teachingWorld()
  const { code, reason: given } = await world.try('directives', { action: 'add', text: DOWN, until })
  expect([code, given, await world.directives()]).toEqual(['bad-request', reason, []])
})

test('a rule for a branch, and its check, follow the checkout within one conversation', async () => {
  const world = teachingWorld()
  const git = checkout(world)
  const text = 'Skip the changeset.'
  const { id } = await add(world, text, { workspace: world.workspace(), branch: 'hotfix/*' })
  await world.ask('check-set', { id, conditions: { commands: ['changeset'] } })
  const agent = agentIn(world, 's')
  expect([await world.steers(), await agent.turn([bash('changeset')])]).toEqual([[], [false]])
  git('switch', '-c', 'hotfix/login')
  expect((await agent.step()).note).toContain(`from now on:\n- ${text}`)
  expect(await agent.turn([bash('changeset')])).toEqual([true])
  const { reply } = await world.ask('slash-command', {
    conversation: world.converse('s').conversation,
    line: '',
  })
  expect(reply.text).toContain(`- ${text} (only in project · on branch hotfix/*)`)

  git('worktree', 'add', '../tree', 'main')
  expect(await world.steers(join(world.folder, 'tree'))).toEqual([])
  git('switch', '--detach')
  expect((await agent.step()).note).toContain(`no longer hold:\n- ${text}`)
})

test('a temporary rule is asked about every 14 days, until it is dismissed', async () => {
  const world = teachingWorld()
  const { id } = await add(world, DOWN, { temporary: true })
  const askedAfter = async (days) => {
    world.now += days * DAY_MS
    return (await world.inbox()).map(({ reason }) => reason)
  }
  expect([await askedAfter(13), await askedAfter(1)]).toEqual([[], ['still-true']])
  await world.keep(id)
  expect([await askedAfter(13), await askedAfter(1), await world.steers()]).toEqual([
    [],
    ['still-true'],
    [DOWN],
  ])
  await world.ask('inbox-act', { action: 'dismiss', id })
  expect([await askedAfter(14), await world.steers()]).toEqual([[], []])
})

test('limits can be changed, taken off, undone, exported and imported', async () => {
  const world = teachingWorld()
  const { id } = await add(world, DOWN, { branch: 'main' })
  await world.ask('directives', { action: 'edit', id, until: '2027-03-01', branch: '' })
  const limits = async (of) => (await of.directives()).map(({ until, branch }) => [until, branch])
  expect(await limits(world)).toEqual([['2027-03-01', undefined]])
  const other = teachingWorld()
  await other.ask('directive-import', { text: JSON.stringify(await world.ask('directive-export')) })
  await world.ask('undo')
  expect([await limits(world), await limits(other)]).toEqual([
    [[undefined, 'main']],
    [['2027-03-01', undefined]],
  ])
})

test('the Overview names the workspaces in which a rule has an exception', async () => {
  const world = teachingWorld()
  const directives = [
    { text: 'Use npm.', exceptIn: [world.workspace('docs')] },
    { text: 'Use pnpm.', workspace: world.workspace('web'), exceptionTo: ['Use npm.'] },
  ]
  await world.ask('directive-import', { text: JSON.stringify(directives) })
  expect(rulesList(translator(COMMON, 'en'), await world.ask('state')).items).toMatchObject([
    { text: 'Use pnpm. (only in web)' },
    { text: 'Use npm. (except in docs · except in web)' },
  ])
})
