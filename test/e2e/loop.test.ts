import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { inputIn } from '../../scripts/lab/script.ts'
import { filesHolding, fakeKey } from '../support/files.ts'
import { labForTest, steeringSent } from '../support/lab.ts'

const PNPM = 'Install packages and run scripts with pnpm, never npm.'

async function correct(web, cwd, pairs) {
  const session = await web.open(cwd)
  for (const [prompt, correction] of pairs) {
    await web.say(session, prompt)
    await web.say(session, correction)
    await web.settled()
  }
  return session
}

describe('the learning loop in the real harness', () => {
  test('corrections steer the next conversation, and a running one stays frozen across a restart', async () => {
    const lab = await labForTest()
    const cwd = lab.workspace()
    const key = fakeKey()
    let web = await lab.web()
    // So that only what Tacit infers can steer.
    await web.ask('config', { patch: { listen: 'off' } })
    const template = "Use docker inspect --format '{{.Id}}' and style={{ color: 1 }} in {{cwd}}"
    await web.ask('directives', { action: 'add', text: template })

    const first = await correct(web, cwd, [
      [`Add lodash. The registry key is ${key}`, "No, that's wrong. Use pnpm"],
      ['Add zod', 'I said pnpm, not npm'],
      ['Add vitest', `Wrong again: pnpm! And the key is ${key}`],
    ])
    const frozen = steeringSent(lab, 'Add zod')
    expect(frozen).toContain(template)
    expect(lab.model.tacitCalls.map(({ kind }) => kind)).toEqual([
      ...Array(3).fill('record_analysis'),
      'record_directives',
    ])
    expect(inputIn(lab.model.tacitCalls[1].messages)).toMatchObject({
      prompt: 'Add zod',
      followUp: 'I said pnpm, not npm',
    })
    const { profile } = await web.ask('state', {})
    expect(profile.directives[1]).toMatchObject({ text: PNPM, status: 'candidate', source: 'distilled' })
    expect(profile.directives[1].evidence).toHaveLength(3)

    const second = await web.open(cwd)
    expect(await web.say(second, 'Add dayjs')).toBe('completed')
    expect(steeringSent(lab, 'Add dayjs')).toContain(`- ${PNPM}`)
    await web.say(first, 'Now write the changelog')
    expect(steeringSent(lab, 'Now write the changelog')).toBe(frozen)

    await web.stop()
    web = await lab.web()
    expect(await web.say(first, 'Now tag the release')).toBe('completed')
    expect(steeringSent(lab, 'Now tag the release')).toBe(frozen)

    // Removal is the one change that reaches an open conversation.
    await web.ask('directives', { action: 'remove', id: profile.directives[0].id })
    await web.say(first, 'Now push the tag')
    expect(steeringSent(lab, 'Now push the tag')).toBe('')

    expect(lab.model.tacitCalls).toHaveLength(4)
    expect(JSON.stringify(lab.model.tacitCalls)).toContain('[redacted:')
    expect(JSON.stringify(lab.model.tacitCalls)).not.toContain(key)
    expect(filesHolding(lab.store, key)).toEqual([])
    expect((await web.ask('state', {})).problems).toEqual([])
  })

  test('a trial ends both ways', async () => {
    const lab = await labForTest()
    const cwd = lab.workspace()
    const web = await lab.web()
    await web.ask('config', { patch: { listen: 'off', directiveEvery: 1, directiveTrialTurns: 3 } })
    const play = async (prompts) => {
      const session = await web.open(cwd)
      for (const prompt of prompts) await web.say(session, prompt)
      await web.settled()
    }
    const directive = async (word) =>
      (await web.ask('directive-list', {})).directives.find(({ text }) => text.includes(word))
    const chores = (count) => Array.from({ length: count }, (_, index) => `Describe module number ${index}`)

    await play([...chores(11), 'No, that is wrong. Use pnpm'])
    expect(await directive('pnpm')).toMatchObject({
      status: 'candidate',
      trial: { baselineCorrectionRate: 1 / 11 },
    })
    await play(chores(4))
    await expect
      .poll(() => directive('pnpm'))
      .toMatchObject({ status: 'active', trial: { turns: 3, corrected: 0 } })

    await play(['Rename the helper', "That's wrong, you didn't run the tests"])
    await play(['Sort the imports', "That's not it", "It's still failing", 'Still broken'])
    await expect
      .poll(() => directive('tests'))
      .toMatchObject({ status: 'candidate', trial: { extendedAt: 3 } })
    await play(['Sort the exports', ...Array(10).fill('Still broken')])
    await expect
      .poll(() => directive('tests'))
      .toMatchObject({
        status: 'retired',
        enabled: false,
        retiredReason: 'correction rate went from 13% to 100%',
      })
    await play(['List the files'])
    expect(steeringSent(lab, 'List the files')).toContain(PNPM)
    expect(steeringSent(lab, 'List the files')).not.toContain('Run the tests before')
  })

  test('a messy headless turn is analysed by the next process, under the settings of the YAML row', async () => {
    const lab = await labForTest()
    const row =
      '- id: tacit\n  config:\n    model: deepseek-v4-pro\n    autoMinSteps: [not, a, number]\n    noSuchKey: 1\n'
    writeFileSync(join(lab.home, 'profiles/headless/cordis.patch.yml'), row)

    // A run that is slow to exit may start the work itself. A refusal leaves it queued all the same.
    lab.model.respond = ({ kind }) => (kind.startsWith('record_') ? { status: 429 } : undefined)
    expect(await lab.headless('Summarise missing.txt')).toMatchObject({ status: 0, stderr: '' })
    const analyses = () => lab.model.of('record_analysis').filter(({ served }) => served)

    // The harness exits with its turn, so the agent takes its time, as a real model does.
    lab.model.respond = async ({ kind }) => {
      if (kind === 'agent') await expect.poll(analyses).not.toEqual([])
    }
    expect(await lab.headless('Say hello')).toMatchObject({ status: 0, stderr: '' })

    expect(analyses()).toHaveLength(1)
    const [call] = analyses()
    expect(call.body.model).toBe('deepseek-v4-pro')
    expect(inputIn(call.messages)).toMatchObject({
      prompt: 'Summarise missing.txt',
      counters: { toolErrors: 1 },
    })
    expect(filesHolding(join(lab.store, 'reports'), '"trigger": "auto"')).toHaveLength(1)
  })
})
