import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createWorld, stored } from '../../support/world.ts'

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
      '---\ntitle: Rules\n---\n# Rules\n\nSome prose.\n\n- [x] Use pnpm,\n  not npm.\n\nMore\n====\n* 用中文\n  回答。\n\n---\n<!-- a\n- note -->\n```\n- code\n```\n',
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
      ['Never: Push to main', 'Use pnpm', 'Never: Skip hooks', 'Be brief'],
    ],
    [`- ${'Retry it. '.repeat(30)}But never in production.\n- Be brief`, ['Be brief']],
    ['When writing tests:\nuse vitest', ['When writing tests: use vitest']],
    [
      '1.Use pnpm\n-Be brief\na) Run tests\nnever mind this\n| a | b |\n|---|---|',
      ['Use pnpm', 'Be brief', 'Run tests'],
    ],
  ])('an item keeps the lead-in that it depends on, and nothing else: %j', async (text, directives) => {
    expect(await imported(text)).toEqual(directives)
  })

  test('says what became of each line, and a dry run says the same and writes nothing', async () => {
    const world = createWorld()
    const text = `Prose.\n\n- Use pnpm.\n- use pnpm\n- Skip the sandbox.\n- ${'long '.repeat(70)}\n- --force is never needed.`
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

describe('AGENTS.md', () => {
  async function withFile(content) {
    const world = createWorld()
    const file = join(world.workspace(), 'AGENTS.md')
    if (content !== undefined) writeFileSync(file, content)
    return { world, file, directive: await world.add('用 pnpm，不要用 $& npm。') }
  }

  test.each([
    ['a byte-order mark and CRLF', Buffer.from('\ufeff# Notes\r\n\r\nKeep me.  \r\n'), '\r\n'],
    ['no last line break', Buffer.from('# 说明'), '\n'],
    ['bytes that are not UTF-8', Buffer.from('caf\xe9\n', 'latin1'), '\n'],
    ['the markers quoted in code', Buffer.from('```\n<!-- tacit:begin -->\n```\n'), '\n'],
  ])('one block is kept in a file with %s, and the rest stays byte for byte', async (_, before, newline) => {
    const { world, file } = await withFile(before)
    await world.ask('agents-md', { file })
    const after = Buffer.from(`${newline}The user's own \xff ending`, 'latin1')
    writeFileSync(file, Buffer.concat([readFileSync(file), after]))
    await world.add('Be brief.')
    expect(await world.ask('agents-md', { file })).toMatchObject({ changed: true, written: 2 })
    expect(await world.ask('agents-md', { file })).toMatchObject({ changed: false })

    const bytes = readFileSync(file)
    expect([bytes.subarray(0, before.length), bytes.subarray(-after.length)]).toEqual([before, after])
    const added = bytes.subarray(before.length, -after.length).toString()
    expect(added.match(/tacit:begin/g)).toHaveLength(1)
    expect(added).toContain(
      `${newline}- 用 pnpm，不要用 $& npm。${newline}- Be brief.${newline}<!-- tacit:end -->`,
    )
  })

  test.each([
    ['half a block', Buffer.from('<!-- tacit:begin -->\nMine\n')],
    ['UTF-16', Buffer.from('\ufeff# Notes', 'utf16le')],
  ])('a file with %s is refused and left alone', async (_, content) => {
    const { world, file } = await withFile(content)
    expect(await world.try('agents-md', { file })).toMatchObject({
      code: 'bad-file',
      detail: expect.stringContaining(file),
    })
    expect(readFileSync(file)).toEqual(content)
  })

  test('a link stays a link, and its target keeps its mode', async () => {
    const { world, file } = await withFile(undefined)
    const target = join(world.workspace(), 'NOTES.md')
    writeFileSync(target, 'Mine\n')
    chmodSync(target, 0o664)
    symlinkSync(target, file)
    await world.ask('agents-md', { file })
    expect([lstatSync(file).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o664])
    expect(readFileSync(target, 'utf8')).toContain('pnpm')
  })

  test("it holds only this workspace's active directives, and none that is being tested or can be", async () => {
    const { world, file } = await withFile(undefined)
    const elsewhere = { workspace: world.workspace('other') }
    world.put('profile.json', {
      directives: [
        stored('a', 'Shared.'),
        stored('b', 'Tested.'),
        stored('c', 'Other.', elsewhere),
        stored('d', 'Off.', { enabled: false }),
      ],
    })
    await world.ask('directives', { action: 'start-test', id: 'b' })
    expect(await world.ask('agents-md', { file })).toMatchObject({ written: 1, underTest: 1 })
    expect(await world.try('directives', { action: 'start-test', id: 'a' })).toMatchObject({
      code: 'in-agents-md',
      detail: file,
    })
    writeFileSync(file, '')
    expect((await world.try('directives', { action: 'start-test', id: 'a' })).ok).toBe(true)
  })
})
