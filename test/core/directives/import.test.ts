import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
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
      '---\ntitle: Rules\n---\n# Shop\n\nSome prose.\n\n## Rules\n- [x] Use pnpm,\n  not npm.\n\nConventions\n----\n* 用中文\n  回答。\n\n---\n<!-- a\n- note -->\n```\n- code\n```\n',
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
    [
      '- Never:\n  - force-push\n  - edit old migrations\n- Use pnpm',
      ['Never: force-push', 'Never: edit old migrations', 'Use pnpm'],
    ],
    ["## Don't\n- Commit .env\n## Style\n- Be brief", ["Don't: Commit .env", 'Be brief']],
    ['**禁止：**\n①提交密钥\n\n**风格**\n一、回答简短', ['禁止: 提交密钥', '回答简短']],
    [
      '## Never\n- Push to main\n\nOther things\n- Use pnpm\n\nNever:\n- Skip hooks\n\n---\n- Be brief',
      ['Never: Push to main', 'Never: Other things: Use pnpm', 'Never: Never: Skip hooks', 'Never: Be brief'],
    ],
    [`- ${'Retry it. '.repeat(30)}But never in production.\n- Be brief`, ['Be brief']],
    ['## Common mistakes\n- Commit straight to main', ['Common mistakes: Commit straight to main']],
    ['# Common mistakes\n- Commit straight to main', ['Common mistakes: Commit straight to main']],
    [
      'You must never do the following.\n- Force-push to main',
      ['You must never do the following: Force-push to main'],
    ],
    [
      'You must never do the following.\nForce-push to main',
      ['You must never do the following: Force-push to main'],
    ],
    ['To reset the local database:\n1. Drop every table', []],
    ['- Examples:\n  - Remove the billing page', ['Examples: Remove the billing page']],
    ['1. Examples\n  - Remove the billing page', ['Examples: Remove the billing page']],
    ['- Never:\n- push to main', ['Never: push to main']],
    ['- Use pnpm\nNever:\n- push to main', ['Use pnpm', 'Never: push to main']],
    ['## Anti-patterns\n### Always\n- Add translations', ['Anti-patterns: Always: Add translations']],
    ['## Legacy\nWe did this once.\n### Git\n- Rebase main', ['Legacy: We did this once: Git: Rebase main']],
    ['## Stack\n- React\n- Vite', []],
    ['- Clean up with:\n  ```\n  rm -rf dist\n  ```', []],
    ['    - Use pnpm\n    - Be brief', ['Use pnpm', 'Be brief']],
    [
      '# Old ways\n- Push to main\n# New ways\n- Open a PR',
      ['Old ways: Push to main', 'New ways: Open a PR'],
    ],
    ['# When writing tests\n- Mock the network', ['When writing tests: Mock the network']],
    ['# 踩过的坑\n- 直接改线上数据库', ['踩过的坑: 直接改线上数据库']],
    [
      '# Shop\nNever do the following.\n## Git\n- Push to main',
      ['Never do the following: Git: Push to main'],
    ],
    [
      'Things to avoid\n\nPush to main\n\nSkip hooks',
      ['Things to avoid: Push to main', 'Things to avoid: Skip hooks'],
    ],
    ['- Never:\n- push to main\n- Always:\n  - run tests', ['Never: push to main', 'Always: run tests']],
    ['Never run:\n```\nrm -rf\n```\nAlways:\n- Use pnpm', ['Always: Use pnpm']],
    ['---\nglobs: *.test.ts\n---\n- Mock the network', ['*.test.ts: Mock the network']],
    ['---\npaths:\n  - "api/**"\n  - "lib/**"\n---\n- Validate input', ['api/**, lib/**: Validate input']],
    ['---\nglobs: *.ts\nalwaysApply: true\n---\n- Be brief', ['Be brief']],
    [
      '- <div> is banned\n- > 80% coverage\n- # of tries is 3',
      ['<div> is banned', '> 80% coverage', '# of tries is 3'],
    ],
    ['Rebasing is forbidden\nUse pnpm', ['Rebasing is forbidden', 'Use pnpm']],
    ['Use pnpm.\n---\nBe brief.', ['Use pnpm.', 'Be brief.']],
    ['<never>\n\n- Push to main\n\n</never>\n\n- Use pnpm', ['<never>: Push to main', 'Use pnpm']],
    ['When writing tests:\nuse vitest', ['When writing tests: use vitest']],
    [
      '1.Use pnpm\n-Be brief\na) Run tests\nnever mind this\n| a | b |\n|---|---|',
      ['Use pnpm', 'Be brief', 'Run tests'],
    ],
  ])('an item is imported with all that stands above it, or skipped: %j', async (text, directives) => {
    expect(await imported(text)).toEqual(directives)
  })

  test.each([
    ['Never run:\n```\nrm -rf\n```\n- Use pnpm', '5 unclear'],
    ['Never:\npush to main\n\nUse pnpm', '4 unclear'],
    ['Never:\n- push\n\nSee the wiki.\n\n- edit migrations', '6 unclear'],
    ['## Never commit secrets\n## Git\n- Rebase first', '1 heading'],
    ['# Things that hurt\n- Push to main', '1 heading'],
    ['[Important]: never\n\n- Use pnpm', '1 not-an-item'],
    ['<!-- note --> Never push.\n\n## Git\n- Use pnpm', '1 not-an-item'],
  ])('a line that cannot be imported safely is named: %j', async (text, named) => {
    const { entries } = await createWorld().ask('directive-import', { text, dryRun: true })
    expect(entries.map(({ line, outcome }) => `${line} ${outcome}`)).toContain(named)
  })

  test('says what became of each line, and a dry run says the same and writes nothing', async () => {
    const world = createWorld()
    const text = `Prose.\n## Rules\n- Use pnpm.\n- use pnpm\n- Skip the sandbox.\n- ${'long '.repeat(70)}\n- --force is never needed.`
    const dry = await world.ask('directive-import', { text, dryRun: true })
    expect(dry.entries.map(({ line, outcome }) => `${line} ${outcome}`)).toEqual([
      '1 not-an-item',
      '3 added',
      '4 duplicate',
      '5 directive-policy',
      '6 too-long',
      '7 added',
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
      '2 fragment',
      '4 not-an-item',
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
    [`${'> '.repeat(5000)}x`, 'bad-file'],
  ])('refused, case %#', async (text, code) => {
    expect((await createWorld().try('directive-import', { text })).code).toBe(code)
  })
})
