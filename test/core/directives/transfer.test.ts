import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createWorld, stored } from '../../support/world.ts'
import { NO_FILE_MODES } from '../../support/platform.ts'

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

  test('global directives are counted for a warning, or left out; none can open a comment', async () => {
    const { world, file } = await withFile(undefined)
    await world.add('Never leave <!-- in a template.', world.workspace())
    expect(await world.ask('agents-md', { file })).toMatchObject({ written: 2, global: 1 })
    expect(await world.ask('agents-md', { file, workspaceOnly: true })).toMatchObject({
      written: 1,
      global: 0,
    })
    expect(readFileSync(file, 'utf8').match(/<!--/g)).toHaveLength(3)
  })

  test('the steering does not repeat what a conversation gets from the block, which is named once it is out of date', async () => {
    const { world, file, directive } = await withFile(undefined)
    await world.ask('agents-md', { file })
    expect((await world.ask('state')).staleBlocks).toEqual([])
    await world.add('Be brief.')
    expect((await world.ask('state')).staleBlocks).toEqual([file])
    expect(world.converse('here').steering().split('\n').slice(2)).toEqual(['- Be brief.'])
    expect(world.converse('there', { cwd: world.workspace('other') }).steering()).toContain(directive.text)
  })

  test('a folder stands for its AGENTS.md, even if it has only a CLAUDE.md', async () => {
    const { world, file } = await withFile(undefined)
    const claude = join(world.workspace(), 'CLAUDE.md')
    writeFileSync(claude, 'Mine\n')
    await world.ask('agents-md', { file: world.workspace() })
    expect(readFileSync(file, 'utf8')).toContain('pnpm')
    expect(readFileSync(claude, 'utf8')).toBe('Mine\n')
  })

  test('an item that release 1.0.0 wrote with no escape is neither repeated nor tested', async () => {
    const text = 'Never leave <!-- in a template.'
    const { world } = await withFile(`<!-- tacit:begin -->\n- ${text}\n<!-- tacit:end -->\n`)
    const { id } = await world.add(text, world.workspace())
    expect(world.converse('here').steering()).not.toContain(text)
    expect(await world.try('directives', { action: 'start-test', id })).toMatchObject({
      code: 'in-agents-md',
    })
  })

  test('a CLAUDE.md is kept in sync, until its block is deleted', async () => {
    const world = createWorld()
    const file = join(world.workspace(), 'CLAUDE.md')
    writeFileSync(file, 'Mine\n')
    await world.ask('agents-md', { file, sync: true })
    await world.add('Be brief.')
    expect(readFileSync(file, 'utf8')).toContain('- Be brief.')
    await world.ask('undo')
    expect(readFileSync(file, 'utf8')).not.toContain('Be brief.')
    writeFileSync(file, 'Mine\n')
    await world.add('Be kind.')
    expect(readFileSync(file, 'utf8')).toBe('Mine\n')
  })

  test.skipIf(NO_FILE_MODES)('a link stays a link, and its target keeps its mode', async () => {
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
