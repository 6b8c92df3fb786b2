import { homedir } from 'node:os'
import { expect, test } from 'vitest'
import { readAction } from '../../src/core/agents/dsh/actions.ts'
import { paths } from '../../src/core/base/paths.ts'
import { mayConcern } from '../../src/core/checks/screen.ts'
import { findings } from '../core/checks/support.ts'

const place = { rules: paths, cwd: paths.resolve('.', '/code/app'), home: homedir() }

const GLOBS = [
  'db/seeds/**',
  './db//seeds/',
  'db\\seeds',
  '**/*.{ts,tsx}',
  '{db,lib}/*/{a,b}.sql',
  'yarn.lock',
  '*.lock',
  '.',
  '~/.ssh/**',
  'app/(auth)/[id]/page.tsx',
  'app/[[...all]]/*',
  'db/s[a-e]eds/?.sql',
  '/etc/**',
  '**/.env*',
  '文档/**',
  'c++/a|b',
]
const CHECKS = [
  ...['npm install', 'NPM.cmd i', '/usr/bin/git push --force', '"rm" -rf', 'cd lib', 'pip install'].map(
    (command) => ({ commands: [command] }),
  ),
  { commands: ['git commit'], unless: '--signoff' },
  ...GLOBS.flatMap((glob) => [
    { paths: [glob] },
    { read: [glob] },
    { after: [glob], run: 'cd web && pnpm run test' },
  ]),
  ...[[], ['!docs/**'], ['**/*.ts', '!**/*.d.ts']].flatMap((inside) =>
    [
      ':\\s*any\\b',
      '(?i)todo|fixme',
      '^\\s*var\\s',
      '@ts-(ignore|nocheck)',
      'colou?r',
      '[中]文',
      '\\x61ny',
      'a{0}ny',
      '\\Qa: any\\E',
      '[(]x|y[)]',
      'le(t|d) a',
      '[[:alpha:]]ny',
      'x+?z|a+?ny',
      '((l)(x|e))+t',
    ].map((text) => ({ text, in: inside })),
  ),
]
const PATHS = [
  'db/seeds/a.sql',
  'src/a.ts',
  'yarn.lock',
  '~/.ssh/id',
  `${homedir()}/.ssh/id`,
  'app/(auth)/[id]/page.tsx',
  'app/[[...all]]/x',
  '/etc/hosts',
  'web/.env.local',
  '文档/a.md',
  'c++/a|b',
  'README.md',
]
const TEXTS = ['let a: any // TODO 中文', '  var color // @ts-ignore (x', 'fine']
const COMMANDS = [
  'sudo npm install zod',
  'cd web && npm i',
  'pnpm -r t',
  'jq -n --rawfile secrets .env .',
  'git -C . push origin --force',
  'rm -fr db',
  'rm *.lock',
  'rm db/*/a.sql',
  'mv db old',
  'pnpm test',
  'bash -c "pnpm run test"',
  'python -m pip install x',
  'git commit -m x',
  'cd lib; ls',
  'cat web/.env*',
  'grep -r x db',
  'echo "let a: any" >> src/a.ts',
  'cat > src/a.ts <<E\nvar a\nE',
  'touch db/seeds/$(date).sql',
  'ls',
]
const CALLS = [
  ...COMMANDS.map((command) => ['bash', { command }]),
  ...PATHS.flatMap((file_path) => [
    ['read', { file_path }],
    ['edit', { file_path, old_string: 'string', new_string: 'x: any' }],
    ...TEXTS.map((content) => ['write', { file_path, content }]),
  ]),
]

const screen = (check, [tool, args], rest = {}) =>
  mayConcern({ directives: [{ check, ...rest }] }, place.cwd, readAction(tool, args))

test('the screen passes on every call that a check matches or counts, and few others', async () => {
  const counts = { matched: 0, passedOn: 0 }
  const missed = []
  for (const check of CHECKS)
    for (const call of CALLS) {
      const { matches, steps } = findings(check, ...call, { place })
      const [matched, passedOn] = [matches.length + steps.length > 0, await screen(check, call)]
      if (matched && !passedOn) missed.push([check, call])
      counts.matched += Number(matched)
      counts.passedOn += Number(passedOn)
    }
  expect(missed).toEqual([])
  expect(counts.matched).toBeGreaterThan(500)
  expect(counts.passedOn).toBeLessThan(2 * counts.matched)
})

test('a judged check wants every command, and a rule that is off wants none', async () => {
  const call = ['bash', { command: 'npm i' }]
  expect(await screen({ judge: true }, call)).toBe(true)
  expect(await screen({ commands: ['npm i'] }, call, { enabled: false })).toBe(false)
})

test('a pattern that would backtrack without end is passed on', async () => {
  const call = ['write', { file_path: 'a.ts', content: `${'a'.repeat(100)}!` }]
  expect(await screen({ text: '^(a+)+$' }, call)).toBe(true)
})

test.each([
  ['a\\Sb', 'a\u3000b'],
  ['c.d', 'c\rd'],
  ['^.文', '😀文'],
  ['(?i)\\btodo', '\u212atodo'],
])('/%s/ in %j, which JavaScript may read otherwise, is passed on', async (text, content) => {
  const call = ['write', { file_path: 'a.ts', content }]
  expect([findings({ text }, ...call, { place }).matches.length, await screen({ text }, call)]).toEqual([
    1,
    true,
  ])
})
