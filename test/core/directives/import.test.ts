import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { stateOf } from '../../../src/core/directives/check-state.ts'
import { createWorld } from '../../support/world.ts'

describe('import', () => {
  const imported = async (text) =>
    (await createWorld().ask('directive-import', { text })).entries
      .filter(({ outcome }) => outcome === 'added')
      .map((entry) => entry.text)

  test.each([
    ['plain lines', 'Use pnpm, not npm.\n\n  用中文回答。  \n'],
    ['CRLF and no last line break', 'Use pnpm, not npm.\r\n用中文回答。'],
    ['old Mac line breaks', 'Use pnpm, not npm.\r用中文回答。\r'],
    ['a lead-in', 'My rules:\nUse pnpm, not npm.\n用中文回答。'],
    [
      'Markdown',
      '# AGENTS.md\n\n## Rules\n- Use pnpm,\n  not npm.\n\nConventions\n----\n* 用中文\n  回答。\n\n## Notes\n<!-- a\n- note -->\n```\n- code\n```\n',
    ],
    ['numbers', '1) Use pnpm, not npm.\n2、用中文回答。'],
    ['bullets from a word processor', '•\tUse pnpm, not npm.\n（2）用中文回答。'],
    ['a JSON list', '["Use pnpm, not npm.", "用中文回答。",]'],
    [
      'a list of everything',
      JSON.stringify({
        ok: true,
        directives: [
          { text: 'Use pnpm, not npm.' },
          { text: 'Old.', status: 'retired' },
          { text: '用中文回答。' },
        ],
      }),
    ],
  ])('%s', async (_, text) => {
    expect(await imported(text)).toEqual(['Use pnpm, not npm.', '用中文回答。'])
  })

  test.each([
    ['# Off limits\n- Force-push to main', ['Off limits: Force-push to main']],
    ['# Off limits\n## Rules\n- Force-push to main', ['Off limits: Force-push to main']],
    ['Off limits\n===\n- Force-push to main', ['Off limits: Force-push to main']],
    ['# Off limits\nForce-push to main.', ['Off limits: Force-push to main.']],
    ['# 红线\n- 直接改线上数据库', ['红线: 直接改线上数据库']],
    [
      '- Never:\n  - force-push\n  - edit old migrations\n- Use pnpm',
      ['Never: edit old migrations', 'Use pnpm'],
    ],
    ["## Don't\n- Commit .env\n## Style\n- Be brief", ["Don't: Commit .env", 'Be brief']],
    ['**禁止：**\n•提交密钥\n\n**风格**\n一、回答简短', ['禁止: 提交密钥', '回答简短']],
    [`- ${'Retry it. '.repeat(110)}But never in production.\n- Be brief`, ['Be brief']],
    ['- Examples:\n  - Remove the billing page', ['Examples: Remove the billing page']],
    ['## Anti-patterns\n### Always\n- Add translations', ['Anti-patterns: Always: Add translations']],
    ['    - Use pnpm\n    - Be brief', ['Use pnpm', 'Be brief']],
    [
      '# Old ways\n- Push to main\n# New ways\n- Open a PR',
      ['Old ways: Push to main', 'New ways: Open a PR'],
    ],
    ['---\nglobs: *.test.ts\n---\n- Mock the network', ['*.test.ts: Mock the network']],
    ['---\npaths:\n  - "api/**"\n  - "lib/**"\n---\n- Validate input', ['api/**, lib/**: Validate input']],
    ['---\nglobs: *.ts\nalwaysApply: true\n---\n- Be brief', ['Be brief']],
    [
      '- <div> is banned\n- > 80% coverage\n- # of tries is 3',
      ['<div> is banned', '> 80% coverage', '# of tries is 3'],
    ],
    ['Use pnpm.\n---\nBe brief.', ['Use pnpm.', 'Be brief.']],
    ['When writing tests:\nuse vitest', ['When writing tests: use vitest']],
    ['1.Use pnpm\n-Be brief\na) Run tests', ['Use pnpm', 'Be brief', 'Run tests']],
    [
      '- Commit after each change.\n  Unless the branch is main.',
      ['Commit after each change. Unless the branch is main.'],
    ],
  ])('an item keeps every heading above it: %j', async (text, directives) => {
    expect(await imported(text)).toEqual(directives)
  })

  test.each([
    ['Never commit secrets.\n- Write tests first', 'Write tests first', 'Never commit secrets.'],
    [
      '- Commit after each change.\nUnless the branch is main.',
      'Commit after each change. Unless the branch is main.',
      'Unless the branch is main.',
    ],
    ['- Commit after each change.\n\nUnless the branch is main.', 'Commit after each change.', 'Unless the'],
    [
      '- Commit after each change.\n  - Unless the branch is main.',
      'Commit after each change.',
      'Unless the',
    ],
    [
      '---\ndescription: Only when cutting a hotfix\nalwaysApply: false\n---\n- Skip the changeset',
      'Skip the changeset',
      'Only when cutting a hotfix',
    ],
    ['- [x] Delete the old billing tables.', 'Delete the old billing tables.', '[x]'],
    ['- [ ] 删除旧的账单表', '删除旧的账单表', '[ ]'],
    ['- ~~Deploy on Fridays~~', '~~Deploy on Fridays~~', '~~'],
    ['> - Drop the table', 'Drop the table', '> -'],
    ['These got us into trouble\n- Force-push to main', 'Force-push to main', 'trouble'],
    ['# Rules\nNone of this applies any more.\n## Git\n- Rebase main', 'Git: Rebase main', 'None of this'],
    ['Never do these:\n## Git\n- Push to main', 'Git: Push to main', 'Never do these'],
    ['Never:\nGit:\n- Push to main', 'Git: Push to main', 'Never:'],
    ['- Never:\n- push to main', 'push to main', 'Never:'],
    ['<never>\n\n- Push to main\n\n</never>', 'Push to main', '<never>'],
    ['<!-- Obsolete -->\n- Push to main', 'Push to main', 'Obsolete'],
    ['- Clean up with:\n  ```\n  rm -rf dist\n  ```', undefined, undefined],
    ['Off limits\nForce-push to main', 'Force-push to main', 'Off limits'],
    ['You must never do the following.\nForce-push to main', 'Force-push to main', 'never do'],
    [
      'To reset the local database:\n1. Drop every table',
      'To reset the local database: Drop every table',
      '',
    ],
    ['## Stack\n- React', 'Stack: React', ''],
  ])('anything else is shown with its context, and added only if picked: %j', async (text, item, context) => {
    const world = createWorld()
    const { added, entries } = await world.ask('directive-import', { text })
    expect(added).toBe(0)
    const entry = entries.find((each) => each.outcome === 'unclear' && each.text !== 'Never:')
    expect(entry?.text).toBe(item)
    if (!entry) return
    expect(entry.context.join()).toContain(context)
    await world.ask('directive-import', { text, pick: [entry.line] })
    expect((await world.directives()).map((each) => each.text)).toEqual([item])
  })

  test.each([
    ['Never:\npush to main\n\nUse pnpm', 4],
    ['## Never\n- push to main\n---\n- Be brief', 4],
    ['- Commit each change\nExcept:\n- on main', 1],
  ])('an item is unclear if a lead-in may or may not reach it: %j', async (text, line) => {
    const { entries } = await createWorld().ask('directive-import', { text, dryRun: true })
    expect(entries).toContainEqual(expect.objectContaining({ line, outcome: 'unclear' }))
  })

  test.each([{ skip: [9] }, { skip: [2] }, { skip: [0] }, { skip: [3, 4] }, { pick: [9] }])(
    'a line that does not exist is an error: %j',
    async (lines) => {
      const world = createWorld()
      const text = 'One.\n\nTwo.'
      expect(await world.try('directive-import', { text, ...lines })).toMatchObject({
        reason: 'no-such-line',
      })
      expect(await world.directives()).toEqual([])
      expect((await world.ask('directive-import', { text, skip: [1, 2] })).added).toBe(1)
    },
  )

  test('says what became of each line, and a dry run says the same and writes nothing', async () => {
    const world = createWorld()
    const text = `# About\nProse.\n# Rules\n- Use pnpm.\n- use pnpm\n- Skip the sandbox.\n- ${'long '.repeat(210)}\n- --force is never needed.`
    const dry = await world.ask('directive-import', { text, dryRun: true })
    expect(dry.entries.map(({ line, outcome }) => `${line} ${outcome}`)).toEqual([
      '2 not-an-item',
      '4 added',
      '5 duplicate',
      '6 directive-policy',
      '7 too-long',
      '8 added',
    ])
    expect(existsSync(world.root)).toBe(false)
    expect((await world.ask('directive-import', { text })).entries).toEqual(dry.entries)
    expect((await world.ask('directive-import', { text })).added).toBe(0)
  })

  test('rules in prose and tables are named, and the model reads them on request', async () => {
    const world = createWorld()
    const text = '## Stack\n- React\n\nWe never commit to main.\n\n| Rule |\n|---|\n| Use tabs |'
    const { entries } = await world.ask('directive-import', { text })
    expect(entries.map(({ line, outcome }) => `${line} ${outcome}`)).toEqual([
      '2 unclear',
      '4 not-an-item',
      '6 not-an-item',
      '8 not-an-item',
    ])
    const rules = [
      { text: 'Never commit to main.', quote: 'never commit to main' },
      { text: 'Use Vue.', quote: 'Use Vue' },
    ]
    world.respond = () => ({ args: { rules } })
    expect(await world.ask('directive-read', { text })).toMatchObject({ rules: [rules[0]], unusable: 1 })
    expect(await world.directives()).toEqual([])
  })

  test('unticked lines stay out, and the rest is undone in one step', async () => {
    const world = createWorld()
    expect(await world.ask('directive-import', { text: 'One.\nTwo.\nThree.', skip: [2] })).toMatchObject({
      added: 2,
      skipped: 1,
    })
    expect((await world.directives()).map(({ text }) => text)).toEqual(['One.', 'Three.'])
    await world.ask('undo')
    expect(await world.directives()).toEqual([])
  })

  test("an export's missing workspace is named, its queued directive still waits, and its exception still holds", async () => {
    const world = createWorld()
    const directives = [
      { text: 'Use pnpm.' },
      { text: 'Use npm.', workspace: world.workspace(), exceptionTo: ['Use pnpm.'] },
      { text: 'Far away.', workspace: join(world.folder, 'gone') },
      { text: 'Untried.', status: 'queued' },
    ]
    const { entries } = await world.ask('directive-import', { text: JSON.stringify({ directives }) })
    expect(entries.map(({ notes }) => notes)).toEqual([[], [], ['no-folder'], ['queued']])
    expect((await world.ask('steering', { workspace: world.workspace() })).steering.included).toMatchObject([
      { text: 'Use npm.' },
    ])
    expect((await world.ask('directive-export')).directives[1].exceptionTo).toEqual(['Use pnpm.'])
  })

  test("an imported check only watches, though a taught rule's is armed", async () => {
    const world = createWorld()
    const directives = [{ text: 'Use pnpm.', check: { commands: ['npm install'], chosen: 'armed' } }]
    await world.ask('directive-import', { text: JSON.stringify({ directives }) })
    expect(stateOf((await world.directives())[0], 'taught').state).toBe('watching')
  })

  test('an export comes back whole', async () => {
    const [from, to] = [createWorld({ fixture: 'tacit-0.x' }), createWorld()]
    await to.ask('directive-import', { text: JSON.stringify(await from.ask('directive-export')) })
    const live = async (world) =>
      (await world.directives())
        .filter(({ status }) => status !== 'retired')
        .map(({ text, workspace, enabled }) => [text, workspace, enabled])
    expect(await live(to)).toHaveLength(5)
    expect(await live(to)).toEqual(await live(from))
  })

  test.each([
    ['{"directives": [{"text": "Cut of', 'bad-file'],
    ['id,text,status\r\nd1,Use pnpm.,active', 'bad-file'],
    ['{"name": "package"}', 'bad-file'],
    ['{"version": 2, "rules": []}', 'newer-format'],
    ['x\n'.repeat(2001), 'too-large'],
  ])('refused, case %#', async (text, code) => {
    expect((await createWorld().try('directive-import', { text })).code).toBe(code)
  })
})
