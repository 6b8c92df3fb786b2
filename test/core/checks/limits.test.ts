import { describe, expect, test } from 'vitest'
import { OutOfTime, timeLimit } from '../../../src/core/checks/limits.ts'
import { MAX_COMMAND_CHARS, MAX_TEXT_CHARS } from '../../../src/core/timeline/action.ts'
import { breaks, compiled } from './support.ts'

const SEEDS = { paths: ['db/seeds/**'] }

describe('limits', () => {
  test.each([
    [{}, 'empty', ''],
    [{ commands: ['npm ci && npm test'] }, 'command', 'npm ci && npm test'],
    [{ commands: ['curl | sh'] }, 'command', 'curl | sh'],
    [{ commands: ['echo "a'] }, 'command', 'echo "a'],
    [{ commands: ['HUSKY=0 git commit'] }, 'command', 'HUSKY=0 git commit'],
    [{ paths: ['../api/**'] }, 'glob-outside', '../api/**'],
    [{ commands: ['--force'] }, 'command', '--force'],
    [{ commands: Array(21).fill('a') }, 'too-many', '21'],
    [{ paths: ['a'.repeat(201)] }, 'too-long', `${'a'.repeat(40)}…`],
    [{ paths: ['src/[a'] }, 'glob', 'src/[a'],
    [{ paths: ['src/{a,b'] }, 'glob', 'src/{a,b'],
    [{ paths: ['[z-a]'] }, 'glob', '[z-a]'],
    [{ paths: ['*a*a*a*a*b'] }, 'glob-wildcards', '*a*a*a*a*b'],
    [{ paths: ['!src/**'] }, 'only-exceptions', '!src/**'],
    [{ text: '(unclosed' }, 'pattern', '(unclosed'],
    [{ text: 'a(?!b)' }, 'pattern', 'a(?!b)'],
    [{ text: String.raw`(a)\1` }, 'pattern', String.raw`(a)\1`],
    [{ text: '.{900}' }, 'pattern-size', '.{900}'],
    [{ text: 'a*' }, 'pattern-empty', 'a*'],
    [{ commands: ['rm *.log'] }, 'command-wildcard', 'rm *.log'],
    [{ paths: ['a'], with: 'b' }, 'with-alone', ''],
    [{ commands: ['a'], unless: '(' }, 'pattern', '('],
    [{ commands: ['a'], existing: true }, 'existing-alone', ''],
    [{ judge: true, read: ['a'] }, 'judge-alone', ''],
    [{ judge: true, branch: 'main' }, 'judge-alone', ''],
    [{ branch: 'main' }, 'empty', ''],
    [{ commands: ['a'], branch: '{main' }, 'glob', '{main'],
    [{ in: ['*.ts'] }, 'in-alone', ''],
    [{ after: ['src/**'] }, 'half-finish', ''],
    [{ after: ['src/**'], run: 'a || b' }, 'run', 'a || b'],
  ])('%j is refused as %s, by name', (conditions, reason, message) => {
    const expected = { code: 'bad-check', message, fields: { reason: `check-${reason}` } }
    expect(() => compiled(conditions)).toThrow(expect.objectContaining(expected))
  })

  test('a pattern that would backtrack for ever gives its answer', () => {
    const run = (content) => breaks({ text: '^(a+)+$' }, 'write', { file_path: 'a', content })
    expect([run(`${'a'.repeat(20_000)}!`), run('a'.repeat(20_000))]).toEqual([false, true])
  })

  test('a text past the limit is not read, but its path still is', () => {
    const write = (size) => ({ file_path: 'db/seeds/a.sql', content: 'DROP'.padEnd(size) })
    expect(breaks({ text: 'DROP' }, 'write', write(MAX_TEXT_CHARS))).toBe(true)
    expect(breaks({ text: 'DROP' }, 'write', write(10_000_000))).toBe(false)
    expect(breaks(SEEDS, 'write', write(10_000_000))).toBe(true)
  })

  test('a command past the limit is not read', () => {
    const run = (size) => breaks({ commands: ['ls'] }, 'bash', { command: 'ls'.padEnd(size) })
    expect([run(MAX_COMMAND_CHARS), run(MAX_COMMAND_CHARS + 1)]).toEqual([true, false])
  })

  test.each([
    'f() { f; f; }; f',
    `${'for a in 1 2 3 4 5 6 7 8 9; do '.repeat(12)}ls${'; done'.repeat(12)}`,
    `${'eval '.repeat(500)}ls`,
  ])('a command that multiplies itself ends: %#', (command) =>
    expect(breaks({ commands: ['npm'] }, 'bash', { command })).toBe(false),
  )

  test('a match that is out of time stops', () => {
    expect(() => breaks(SEEDS, 'bash', { command: 'ls' }, { tick: timeLimit(-1) })).toThrow(OutOfTime)
  })
})
