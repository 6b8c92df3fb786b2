import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { stateOf } from '../../../src/core/directives/check-state.ts'
import { itemView } from '../../../src/core/operations/views/teaching.ts'
import { block, person } from './team.ts'

const PNPM = 'Use pnpm, never npm.'

describe('an offer', () => {
  function offered(checks, save = (text) => text) {
    const me = person()
    mkdirSync(join(me.repo, '.tacit'))
    writeFileSync(me.file, save(block(PNPM, '先运行测试。')))
    writeFileSync(me.checks, save(JSON.stringify({ checks }, null, '\t')))
    return me
  }
  const CHECK = { rule: PNPM, commands: ['npm'], note: 'Ask Kim.' }

  test.each([
    ['a byte-order mark', (text) => `\ufeff${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['spaces at the ends of lines', (text) => text.replaceAll('\n', '  \n')],
    ['no last line break', (text) => text.trimEnd()],
  ])('is the same from files with %s, and an export keeps what they hold', async (_, save) => {
    const me = offered([CHECK], save)
    const before = readFileSync(me.file)
    expect((await me.world.ask('state', { lookIn: me.repo })).inbox).toBe(2)
    expect(await me.inbox()).toMatchObject([
      { text: '先运行测试。' },
      { text: PNPM, check: { commands: ['npm'] } },
    ])
    const id = await me.teach('No yarn.', { commands: ['yarn'] })
    await me.export()
    expect(JSON.parse(readFileSync(me.checks, 'utf8')).checks).toEqual([
      CHECK,
      { rule: 'No yarn.', commands: ['yarn'] },
    ])
    await me.act('unshare', id)
    expect(readFileSync(me.file)).toEqual(before)
  })

  test('is made once, goes with its line, and is made again for a changed check, which waits for Keep', async () => {
    const me = offered([CHECK])
    await me.world.converse('s').step()
    const [tests, pnpm] = await me.inbox()
    await me.world.ask('inbox-act', { action: 'dismiss', id: tests.id })
    await me.world.ask('inbox-act', { action: 'keep', id: pnpm.id })
    me.edit('<!-- tacit:end', '- Be brief.\n<!-- tacit:end')
    expect(await me.inbox()).toMatchObject([{ text: 'Be brief.', replaces: [] }])
    me.edit('- Be brief.\n', '')
    writeFileSync(me.checks, JSON.stringify({ checks: [{ ...CHECK, commands: ['git'] }] }))
    expect(await me.inbox()).toMatchObject([{ text: PNPM, check: { commands: ['git'] } }])
    const [kept] = await me.world.directives()
    expect([kept.check.commands, stateOf(kept, 'taught').state]).toEqual([['npm'], 'armed'])
  })

  test('that was kept is asked about once when its line goes, and stays until the user accepts', async () => {
    const me = offered([])
    const whole = readFileSync(me.file)
    const act = (action, { id }) => me.world.ask('inbox-act', { action, id })
    await me.inbox()
    await me.world.ask('inbox-keep-all')
    me.edit(`- ${PNPM}`, '<<<<<<< HEAD')
    expect(await me.inbox()).toEqual([])
    me.edit('<<<<<<< HEAD\n', '')
    expect(await me.inbox()).toMatchObject([
      { reason: 'unshared', action: 'accept', replaces: [{ text: PNPM }] },
    ])
    expect(itemView(translator(COMMON, 'en'), (await me.inbox())[0]).title).toBe(`Takes out: ${PNPM}`)
    writeFileSync(me.file, whole)
    expect(await me.inbox()).toEqual([])

    rmSync(me.file)
    const [first, second] = await me.inbox()
    expect(await me.texts()).toHaveLength(2)
    await act('dismiss', first)
    await act('keep', second)
    writeFileSync(me.file, block())
    expect([await me.inbox(), await me.texts()]).toEqual([[], [first.replaces[0].text]])
  })

  test('carries no check that would run a command which the rule does not name', async () => {
    const me = offered([{ rule: PNPM, after: ['**'], run: 'sh setup.sh' }])
    await me.world.converse('s').step()
    expect((await me.inbox())[1]).toMatchObject({ checkRefused: true })
    await me.world.ask('inbox-keep-all')
    expect((await me.world.directives()).map(({ check }) => check)).toEqual([undefined, undefined])
  })

  test('has the check from a file with a comment and a trailing comma, and a file that cannot be read is named', async () => {
    const me = offered([])
    writeFileSync(me.checks, `// Ours\n{"version": "1", "checks": [${JSON.stringify(CHECK)},]}`)
    expect((await me.inbox())[1].check.commands).toEqual(['npm'])
    await me.teach('No yarn.', { commands: ['yarn'] })
    expect(await me.world.try('agents-md', { file: me.file })).toMatchObject({ reason: 'bad-checks' })
    writeFileSync(me.checks, '{"checks": [')
    expect((await me.world.ask('state')).problems).toMatchObject([
      { reason: 'bad-checks', detail: me.checks },
    ])
  })

  test('is not made from an excluded workspace', async () => {
    const me = offered([CHECK])
    await me.world.set({ excludedWorkspaces: [me.repo] })
    await me.world.converse('s').step()
    expect(await me.inbox()).toEqual([])
  })
})
