import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { breaks, findings } from './support.ts'

const NPM = { commands: ['npm install', 'npm i'] }

describe('properties', () => {
  const seeded = { seed: 13, numRuns: 300 }
  const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`
  const running = fc.array(
    fc.constantFrom(
      (inner) => `( ${inner} )`,
      (inner) => `{ ${inner}; }`,
      (inner) => `true && ${inner}`,
      (inner) => `${inner} | cat`,
      (inner) => `echo "$( ${inner} )"`,
      (inner) => `bash -c ${quote(inner)}`,
      (inner) => `sudo -u me timeout 5 sh -c ${quote(inner)}`,
      (inner) => `for x in a b; do ${inner}; done`,
      (inner) => `if true; then ${inner}; fi`,
    ),
    { maxLength: 4 },
  )
  const inert = fc.constantFrom(
    (inner) => `echo ${quote(inner)}`,
    (inner) => `grep -r ${quote(inner)} .`,
    (inner) => `NOTE=${quote(inner)}`,
    (inner) => `cat <<'END'\n${inner}\nEND`,
    (inner) => `# ${inner}`,
  )
  const wrap = (layers, command) => layers.reduce((inner, layer) => layer(inner), command)

  test('a command matches however it is wrapped, and its neighbour never does', () =>
    fc.assert(
      fc.property(running, (layers) => {
        expect(breaks(NPM, 'bash', { command: wrap(layers, 'npm install') })).toBe(true)
        expect(breaks(NPM, 'bash', { command: wrap(layers, 'pnpm install') })).toBe(false)
      }),
      seeded,
    ))

  test('a command that is only text never matches', () =>
    fc.assert(
      fc.property(running, inert, (layers, asText) => {
        expect(breaks(NPM, 'bash', { command: asText(wrap(layers, 'npm install')) })).toBe(false)
      }),
      seeded,
    ))

  test('other arguments change nothing, and the order of the words does', () =>
    fc.assert(
      fc.property(
        fc.array(
          fc.string().map((text) => quote(`x${text}`)),
          { minLength: 3 },
        ),
        ([a, b, ...rest]) => {
          const run = (first, second) =>
            breaks({ commands: ['git push main'] }, 'bash', {
              command: ['git', '-c', a, first, b, second, ...rest].join(' '),
            })
          expect([run('push', 'main'), run('main', 'push')]).toEqual([true, false])
        },
      ),
      seeded,
    ))

  test('no text makes either reader throw, or find a program that is not in it', async () => {
    const pieces = [
      ...' \n;|&(){}[]<>$`"\'\\#=*@,~'.split(''),
      '<<',
      'EOF',
      'cd ',
      'rm -r ',
      'for x in ',
      'do ',
      'done',
      'find ',
      '-exec ',
      'bash -c ',
      'a',
      '中',
    ]
    const everything = { ...NPM, paths: ['db/**'], text: 'any' }
    await fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }),
        fc.constantFrom('bash', 'pwsh'),
        (parts, tool) => {
          const { matches } = findings(everything, tool, { command: parts.join('') })
          expect(matches.filter(({ kind }) => kind === 'command')).toEqual([])
        },
      ),
      { ...seeded, numRuns: 1500 },
    )
  })
})
