import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readRow } from '../../../src/core/agents/dsh/profiles.ts'
import { installPlugin, put } from '../../cli/support.ts'
import { createWorld } from '../../support/world.ts'

const ROW =
  '# Mine\n- id: other\n  config: {a: !!js process.cwd()}\n- id: tacit\n  config:\n    autoMinSteps: 7\n'

function homeWith(files) {
  const { home } = createWorld()
  for (const [folder, text] of Object.entries(files)) put(join(home, folder, 'cordis.patch.yml'), text)
  return home
}

test.each([
  ['plain', ROW],
  ['Notepad', `\ufeff${ROW.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${ROW}`, 'utf16le')],
  ['CR alone', ROW.replaceAll('\n', '\r')],
  ['inserted', '- insert: [{id: tacit, name: dsh-tacit, config: {autoMinSteps: 7}}]'],
  ['anchored', '- {id: other, config: &c {autoMinSteps: 7}}\n- {id: tacit, config: {<<: *c}}'],
  ['set twice', `- {id: tacit, config: {paused: true}}\n${ROW}`],
])('a row is read when it is %s', async (_form, text) => {
  expect(await readRow(homeWith({ 'profiles/web': text }))).toEqual({
    profile: 'web',
    config: { autoMinSteps: 7 },
    disabled: false,
  })
})

test("the home's config replaces the profile's whole, and its other keys leave it alone", async () => {
  expect(
    (await readRow(homeWith({ 'profiles/web': ROW, '.': '- {id: tacit, config: {paused: true}}' }))).config,
  ).toEqual({ paused: true })
  expect(
    await readRow(homeWith({ 'profiles/web': ROW, '.': '- {id: tacit, disabled: true}' })),
  ).toMatchObject({ config: { autoMinSteps: 7 }, disabled: true })
})

test('web is the profile if it has the plugin or a row, and else another that does', async () => {
  const home = homeWith({ 'profiles/web': '[] # tacit', 'profiles/work': ROW })
  expect((await readRow(home)).profile).toBe('work')
  installPlugin(home)
  expect((await readRow(home)).profile).toBe('web')
})

test.each([
  ['- id: tacit\n  config: [', { cause: 'broken' }],
  ['id: tacit\nconfig: {}', { cause: 'broken' }],
  ['- id: tacit\n  config: {paused: true, paused: false}', { cause: 'broken', line: 2 }],
  [
    '- {id: tacit, config: {model: session, excludedWorkspaces: [!!js x]}}',
    { cause: 'expression', keys: ['excludedWorkspaces'] },
  ],
  ['- {id: tacit, config: !!js x}', { cause: 'expression', keys: expect.arrayContaining(['paused']) }],
])('what cannot be read is a gap: %j', async (text, gap) => {
  expect((await readRow(homeWith({ 'profiles/web': text }))).gap).toMatchObject(gap)
})

test.each([
  '- id: tacit\n  config:\n  excludedWorkspaces: [/a]',
  '- id: dsh-tacit\n  config: {excludedWorkspaces: [/a]}',
])('a row that the harness would pass over is a gap: %j', async (text) => {
  expect((await readRow(homeWith({ 'profiles/web': text }))).gap).toMatchObject({ cause: 'broken' })
})
