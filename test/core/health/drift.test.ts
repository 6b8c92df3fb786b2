import { appendFileSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { VERSION } from '../../../src/cli/package.ts'
import { SIGHTS } from '../../../src/core/agents/dsh/features.ts'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { describeCondition } from '../../../src/core/operations/views/condition.ts'
import { installPlugin, put } from '../../cli/support.ts'
import { createWorld } from '../../support/world.ts'

const SURROUNDINGS = { version: VERSION, node: '24.1.0', harness: '0.2.9', source: 'path' }

/** Plays turns in which the plugin sees everything except `missing`. */
async function play(world, turns, missing, { version = '0.2.9', profile = 'web' } = {}) {
  const folder = world.workspace(`harness-${version}`)
  put(join(folder, 'package.json'), { name: '@deepseek-ai/dsh', version })
  const sights = SIGHTS.filter((sight) => ![...missing, 'unknown-write'].includes(sight))
  for (let turn = 0; turn < turns; turn++)
    await world.ask('sighted', { profile, harnessFile: join(folder, 'lib/bin.js'), sights })
  return (await world.ask('state')).condition
}

const findings = async (world) =>
  (await world.try('doctor', SURROUNDINGS)).checks.map(({ finding }) => finding)

test('a feature is named after three turns without its event, with the version, until the event shows', async () => {
  const world = createWorld()
  installPlugin(world.home)
  expect(await play(world, 2, ['assembly'])).toMatchObject({ kind: 'learning' })
  const condition = await play(world, 1, ['assembly'])
  expect(describeCondition(translator(COMMON, 'en'), condition).text).toMatch(
    /^Not working with harness 0\.2\.9 in the web profile: steering \(/,
  )
  expect(await world.try('doctor', SURROUNDINGS)).toMatchObject({
    code: 'harness-drift',
    report: expect.stringContaining('web on 0.2.9, not working: steering'),
  })
  expect(await play(world, 1, [])).toMatchObject({ kind: 'learning' })
})

test('what an older harness did proves nothing about the next, and a profile without the plugin is not named', async () => {
  const world = createWorld()
  const { folder } = installPlugin(world.home)
  await play(world, 3, [])
  expect(await play(world, 3, ['feedback'], { version: '0.3.0' })).toMatchObject({
    version: '0.3.0',
    features: ['thumbs'],
  })
  rmSync(folder, { recursive: true })
  expect(await findings(world)).not.toContain('harness-drift')
})

test('the terminal says in which profiles Tacit is learning', async () => {
  const world = createWorld({ profile: { name: 'web', disabled: false } })
  installPlugin(world.home)
  put(join(world.home, 'profiles/headless/package.json'), {})
  const { condition } = await world.ask('state')
  expect(describeCondition(translator(COMMON, 'en'), condition).text).toMatch(/, in: web\.$/)
})

test('doctor notices a plugin that has seen none of the conversations since its install', async () => {
  const world = createWorld()
  const { folder } = installPlugin(world.home)
  expect(await findings(world)).not.toContain('plugin-silent')
  utimesSync(join(folder, 'package.json'), 1, 1)
  world.log('one', ['Add zod'])
  expect(await findings(world)).toContain('plugin-silent')
  await play(world, 1, [])
  expect(await findings(world)).not.toContain('plugin-silent')
})

test('the bug report holds no private text, wherever it was planted', async () => {
  const world = createWorld({
    settings: {
      excludedWorkspaces: ['/home/CANARY/client'],
      prices: { CANARY: { CANARY: { cacheHit: 1, cacheMiss: 1, output: 1 } } },
      CANARY: true,
      model: 'CANARY',
      autoMinSteps: 7,
    },
  })
  rmSync(join(installPlugin(world.home, 'CANARY', '1.0.0-CANARY').own, 'dist'), { recursive: true })
  await world.add('Never tell CANARY.', world.workspace('CANARY'))
  await world.converse('CANARY').say('Ask CANARY', 'No, wrong, CANARY')
  await play(world, 3, ['llm'], { profile: 'CANARY', version: '0.2.9-CANARY' })
  world.tacit.store.report(new Error('Could not read /home/CANARY'))
  world.tacit.store.problems.record('hook-failed', 'codex, CANARY')
  const planted = { time: world.now, code: 'CANARY', detail: 'CANARY' }
  appendFileSync(join(world.root, 'problems.log'), `${JSON.stringify(planted)}\n`)
  world.put('profile.json', '{"CANARY')

  const { report, ...rest } = await world.try('doctor', { ...SURROUNDINGS, harness: '0.2.9+CANARY' })
  expect(JSON.stringify(rest)).toContain('CANARY')
  expect(report).not.toMatch(/canary|[/\\]/i)
  expect(report).toContain('hook-failed x1')
  for (const fact of [
    'harness: 0.2.9 (path)',
    'fail plugin failure custom 1.0.0 bad-install missing-file',
    'custom on 0.2.9, not working: model',
    'autoMinSteps=7',
    'internal x1',
    'other x1',
  ])
    expect(report).toContain(fact)
})
