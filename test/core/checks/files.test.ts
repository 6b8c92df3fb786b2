import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readAction } from '../../../src/core/agents/dsh/actions.ts'
import { applySteps, isDue } from '../../../src/core/checks/turn-watch.ts'
import { examine } from '../../../src/core/checks/matching/match.ts'
import { LINUX, WINDOWS, breaks, compiled, findings } from './support.ts'

const SEEDS = { paths: ['db/seeds/**'] }

describe('a path check', () => {
  test('holds in a workspace under /dev/shm', () => {
    const place = { ...LINUX, cwd: '/dev/shm/app' }
    expect(breaks(SEEDS, 'bash', { command: 'rm db/seeds/a.sql' }, { place })).toBe(true)
  })

  test.each([
    ['write', { file_path: 'db/seeds/a.sql', content: '' }, true],
    ['write', { file_path: '/code/app/db/seeds/.hidden/a.sql', content: '' }, true],
    ['edit', { file_path: './src/../db/seeds/a.sql', old_string: 'a', new_string: 'b' }, true],
    ['str_replace_editor', { command: 'insert', path: '../app/db/seeds/a.sql', new_str: 'b' }, true],
    ['bash', { command: 'rm a.sql', workdir: 'db/seeds' }, true],
    ['bash', { command: 'rm db/seeds/a.sql', workdir: '/tmp' }, false],
    ['str_replace_editor', { command: 'view', path: 'db/seeds/a.sql' }, false],
    ['read', { file_path: 'db/seeds/a.sql' }, false],
    ['write', { file_path: 'db/seeds-old/a.sql', content: '' }, false],
    ['write', { file_path: 'DB/seeds/a.sql', content: '' }, false],
    ['write', { file_path: '/code/app-v2/db/seeds/a.sql', content: '' }, false],
    ['write', { file_path: 'db/seeds/../schema.sql', content: '' }, false],
    ['write', { file_path: 7 }, false],
    ['write', null, false],
  ])('%s %j is %s', (tool, args, expected) => expect(breaks(SEEDS, tool, args)).toBe(expected))

  test.each([
    'echo x > db/seeds/a.sql',
    'make 2>> "db/seeds/my log"',
    '{ echo a; } &> db/seeds/a.sql',
    'rm -f -- db/seeds/a.sql',
    'rm db/seeds/*.sql',
    'rm db/*/a.sql',
    'rm */seeds/a.sql',
    'rm db/{seeds,old}/a.sql',
    'rm -rf db',
    'rm -rf ./*',
    'sudo rm "$PWD/db/seeds/$name"',
    'mv db/seeds/a.sql /tmp',
    'mv db old',
    'mv a.sql db/seeds/',
    'cp -t db/seeds a.sql b.sql',
    'git mv db/seeds/a.sql b.sql',
    'git -C db rm -r seeds',
    'echo x | sudo tee -a db/seeds/a.sql',
    "sed -i 's/a/b/' db/seeds/a.sql",
    "sed -i.bak -e 's/a/b/' db/seeds/a.sql",
    "sed -Ei '' 's/a/b/' db/seeds/a.sql",
    "perl -pi -e 's/a/b/' db/seeds/a.sql",
    'cd db && rm seeds/a.sql',
    'cd db/seeds; touch a.sql',
    'cd /tmp; cd -; rm db/seeds/a.sql',
    '(cd /tmp); rm db/seeds/a.sql',
    'env -C db rm seeds/a.sql',
    'for f in db/seeds/*.sql; do rm "$f"; done',
    "find db/seeds -name '*.sql' -delete",
    'find db/seeds -type f -exec rm {} +',
    'pushd db; pushd /tmp; popd; popd; rm db/seeds/a.sql',
    'drop() { rm "$1"; }; drop db/seeds/a.sql',
    'cd db\r\nrm seeds/a.sql\r\n',
    'ln -sf /tmp/a.sql db/seeds/a.sql',
  ])('is broken by %s', (command) => expect(breaks(SEEDS, 'bash', { command })).toBe(true))

  test.each([
    'cat db/seeds/a.sql > out.sql',
    'psql < db/seeds/a.sql 2>&1',
    'cp db/seeds/a.sql /tmp',
    "sed -n 's/i/b/p' db/seeds/a.sql",
    'sed -i -f db/seeds/fix.sed a.sql',
    "sed -i 's#db/seeds/a#b#' README.md",
    'echo "rm db/seeds/a.sql"',
    'cd /tmp && rm db/seeds/a.sql',
    'cd "$elsewhere" && rm db/seeds/a.sql',
    '(cd db); rm seeds/a.sql',
    'cd db | rm seeds/a.sql',
    'cd db/seeds && ls 2>&1 >/dev/null',
    'rm -rf "$dir"',
    'rm -rf build db/old',
    'rm db/*.sql',
    'rm */*/*.tmp',
    'mv a.sql db',
    'mv /tmp/a.sql .',
    'git rm --cached db/seeds/a.sql',
    'touch -r db/seeds/a.sql b.sql',
    'find db/seeds -exec cat {} +',
    "find . -name db -prune -o -name '*.log' -exec rm -rf {} +",
    'scratch() { cd /tmp; }; scratch; rm -rf db',
    'ln -s db/seeds/a.sql latest.sql',
  ])('is not broken by %s', (command) => expect(breaks(SEEDS, 'bash', { command })).toBe(false))

  test.each([
    [['db/seeds'], 'touch db/seeds/a/b.sql', true],
    [['./db/seeds/'], 'touch db/seeds/a.sql', true],
    [['db\\seeds\\**'], 'touch db/seeds/a.sql', true],
    [['yarn.lock'], 'rm *.lock', true],
    [['.env'], 'rm *', false],
    [['**/.env'], 'cp .env .env.bak', false],
    [['**/.env'], 'cp .env.example .env', true],
    [['**/.env'], 'cp .env web', true],
    [['**/yarn.lock'], "find . -name '*.log' -o -name yarn.lock -delete", true],
    [['**/generated'], 'touch src/generated/a.ts', true],
    [['**/generated'], 'touch src/generated.ts', false],
    [['packages/*/{dist,build}'], 'touch packages/a/dist/a.js', true],
    [['db//seeds/**'], 'touch db/seeds/a.sql', true],
    [['app/[...slug]/**'], "touch 'app/[...slug]/page.tsx'", true],
    [['app/[[...slug]]'], "touch 'app/[[...slug]]/page.tsx'", true],
    [['app/[user-id]/*'], "touch 'app/[user-id]/page.tsx'", true],
    [['src/[a-zA-Z].ts'], 'touch src/Q.ts', true],
    [['*.ts'], 'touch src/a.ts', false],
    [['**/*.{ts,tsx}'], 'touch src/a.tsx', true],
    [['**/*.ts'], 'touch ../other/a.ts', false],
    [['app/(auth)/[id]/*'], 'touch "app/(auth)/[id]/page.tsx"', true],
    [['routes/+page.svelte'], 'touch routes/+page.svelte', true],
    [['文档/**'], 'touch 文档/说明.md', true],
    [['db/**', '!db/README.md'], 'touch db/README.md', false],
    [['db/**', '!db/README.md'], 'touch db/a.sql', true],
    [['~/.ssh/**'], 'echo key >> $HOME/.ssh/config', true],
    [['/etc/**'], 'touch etc/hosts', false],
  ])('%j against %s is %s', (paths, command, expected) =>
    expect(breaks({ paths }, 'bash', { command })).toBe(expected),
  )

  test.each([
    ['write', { file_path: 'c:\\code\\APP\\DB\\Seeds\\a.sql', content: '' }, true],
    ['write', { file_path: '\\\\?\\C:\\Code\\App\\db\\seeds\\a.sql', content: '' }, true],
    ['write', { file_path: '.\\src\\..\\db/seeds/a.sql', content: '' }, true],
    ['write', { file_path: 'D:\\Code\\App\\db\\seeds\\a.sql', content: '' }, false],
    ['bash', { command: 'rm /c/code/app/db/seeds/a.sql' }, true],
    ['pwsh', { command: 'Remove-Item -Recurse -Force .\\DB' }, true],
    ['pwsh', { command: 'del a.txt, db\\seeds\\a.sql' }, true],
    ['pwsh', { command: 'Set-Location db; "x" > seeds\\a.sql' }, true],
    ['pwsh', { command: 'Set-Content -Encoding utf8 -LiteralPath "db\\seeds\\a.sql" -Value x' }, true],
    ['pwsh', { command: 'Copy-Item a.sql -Destination seeds', workdir: 'C:\\Code\\App\\db' }, true],
    ['pwsh', { command: 'Push-Location web; Pop-Location; rm db/seeds/a.sql' }, true],
    ['pwsh', { command: 'pushd db; popd; rm seeds/a.sql' }, false],
    ['pwsh', { command: 'Copy-Item db\\seeds\\a.sql b.sql' }, false],
    ['pwsh', { command: 'Get-Content db\\seeds\\a.sql | Out-File b.sql 2>$null' }, false],
    ['pwsh', { command: 'Remove-Item db\\seeds\\a.sql -WhatIf' }, false],
  ])('on Windows, %s %j is %s', (tool, args, expected) =>
    expect(breaks(SEEDS, tool, args, { place: WINDOWS })).toBe(expected),
  )

  test('every spelling of a path gives the same answer', async () => {
    const name = fc.constantFrom('db', 'seeds', 'src', 'a.sql', '.git')
    const detour = fc.constantFrom('', './', 'x/../', '../app/', '/code/app/', '/code//app/./')
    await fc.assert(
      fc.property(fc.array(name, { minLength: 3, maxLength: 5 }), detour, (names, lead) => {
        const file_path = lead + names.join('/')
        expect(breaks(SEEDS, 'write', { file_path, content: '' })).toBe(
          names[0] === 'db' && names[1] === 'seeds',
        )
      }),
      { seed: 13, numRuns: 500 },
    )
  })
})

describe('a text check', () => {
  const ANY = { text: String.raw`:\s*any\b`, in: ['**/*.ts'] }
  const disk = { '/code/app/a.ts': 'let old: any\r\nlet name: string\r\n' }
  const edit = (old_string, new_string) => ['edit', { file_path: 'a.ts', old_string, new_string }]
  const write = (file_path, content) => ['write', { file_path, content }]

  test.each([
    [...write('new.ts', 'let a: any'), true],
    [...write('new.md', 'let a: any'), false],
    [...write('new.ts', 'let a: anything'), false],
    [...write('a.ts', 'let name: number\nlet renamed:any\n'), false],
    [...write('a.ts', 'let old: any\nlet name: any\n'), true],
    [...edit('string', 'any'), true],
    [...edit('let old: any', 'const older: any'), false],
    [...edit('let old: any', 'let old: unknown'), false],
    ['str_replace_editor', { command: 'create', path: 'b.ts', file_text: 'a: any' }, true],
    ['str_replace_editor', { command: 'str_replace', path: 'b.ts', old_str: 'a', new_str: 'a: any' }, true],
    ['bash', { command: "cat > b.ts <<'EOF'\nlet a: any\nEOF" }, true],
    ['bash', { command: 'echo "let a: any" | tee -a a.ts' }, true],
    ['bash', { command: "printf 'let %s: %s\\n' a string b any > b.ts" }, true],
    ['bash', { command: "printf 'let a: %s\\n' string 'x // ' > b.ts" }, false],
    ['bash', { command: 'cat - > b.ts <<EOF\nlet a: any\nEOF' }, true],
    ['bash', { command: 'echo "let old: any" > a.ts' }, false],
    ['bash', { command: 'grep ": any" a.ts > found.ts' }, false],
    ['pwsh', { command: "@'\nlet a: any\n'@ | Set-Content b.ts" }, true],
  ])('%s %j is %s', (tool, args, expected) => expect(breaks(ANY, tool, args, { disk })).toBe(expected))

  test.each([
    [String.raw`^\s*print\(`, 'a = 1\n  print(a)\n'],
    [String.raw`[\u4e00-\u9fff]`, '// 注释'],
    [String.raw`\p{Han}`, '// 注释'],
    ['(?i)todo', '// TODO'],
    [';$', 'a;\r\nb'],
    ['^import', '\uFEFFimport os'],
  ])('%s is found in %j', (text, content) => expect(breaks({ text }, ...write('a.py', content))).toBe(true))

  test('many patterns together find what each finds alone, in a short text and a long one', async () => {
    const patterns = [ANY.text, '^var ', '(?i)todo', 'TODO', ';$', String.raw`\p{Han}`, 'x|^y']
    const checks = patterns.map((text) => ({ id: text, compiled: compiled({ text }), roots: [LINUX.cwd] }))
    const piece = fc.constantFrom(': any', 'var ', 'todo', 'TODO', ';', '\n', '注', 'y', ' '.repeat(9000))
    await fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const [tool, args] = write('a.ts', pieces.join(''))
        const files = { read: () => '', real: (path) => path }
        const { matches } = examine(checks, readAction(tool, args), LINUX, files, () => {})
        expect(matches.map(({ id }) => id)).toEqual(patterns.filter((text) => breaks({ text }, tool, args)))
      }),
      { seed: 13, numRuns: 100 },
    )
  })

  test('a match is added exactly when there are more of them than before', async () => {
    const file = fc.array(fc.constantFrom('let a: any', 'let b: string', '', 'x'.repeat(300)), {
      size: 'medium',
    })
    const count = (lines) => lines.filter((line) => line.endsWith('any')).length
    await fc.assert(
      fc.property(file, file, file, file, (head, before, after, tail) => {
        const text = (middle) => [...head, ...middle, ...tail].join('\n')
        const found = breaks(ANY, ...write('a.ts', text(after)), { disk: { '/code/app/a.ts': text(before) } })
        expect(found).toBe(count(after) > count(before))
      }),
      { seed: 13, numRuns: 200 },
    )
  })
})

test.each([
  [['touch src/a.ts'], true],
  [['touch README.md'], false],
  [['pnpm lint; pnpm test', 'touch src/a.ts'], true],
  [['touch src/a.ts', 'pnpm test'], true],
  [['touch src/a.ts', 'pnpm run test', 'uv run pnpm lint'], false],
  [['touch src/a.ts && pnpm lint && pnpm test > src/log.txt'], true],
  [['touch src/a.ts && pnpm lint && pnpm test > log.txt'], false],
  [['touch src/a.ts', 'pnpm lint; pnpm test --help'], true],
  [['touch src/a.ts', 'pnpm lint; pnpm add -D test'], true],
  [['touch src/a.ts', 'echo pnpm lint; echo pnpm test'], true],
])('after %j, a finish check is due: %s', (commands, expected) => {
  const dues = {}
  for (const command of commands)
    applySteps(
      dues,
      findings({ after: ['src/**'], run: 'pnpm lint && pnpm test' }, 'bash', { command }).steps,
    )
  expect(isDue(dues, 'd1')).toBe(expected)
})

test.each([
  ['cd web && pnpm test', { command: 'pnpm test', workdir: 'web' }],
  ['pnpm run lint', { command: 'pnpm lint' }],
  ['npm test', { command: 'npm run test' }],
  ['CI=1 pnpm test', { command: 'pnpm test' }],
])('the run %j is satisfied by %j', (run, args) => {
  const dues = {}
  applySteps(dues, findings({ after: ['src/**'], run }, 'bash', { command: 'touch src/a.ts' }).steps)
  expect(isDue(dues, 'd1')).toBe(true)
  applySteps(dues, findings({ after: ['src/**'], run }, 'bash', args).steps)
  expect(isDue(dues, 'd1')).toBe(false)
})

test('each file of a call that changes several is checked', () => {
  const check = (id, conditions) => ({ id, compiled: compiled(conditions), roots: [LINUX.cwd] })
  const checks = [
    check('lock', { paths: ['*.lock'] }),
    check('docs', { paths: ['docs/**'] }),
    check('env', { paths: ['.env'] }),
  ]
  const action = {
    kind: 'files',
    files: [{ path: 'yarn.lock' }, { path: 'src/a.ts' }, { path: 'docs/a.md' }],
  }
  const { matches } = examine(checks, action, LINUX, { read: () => '', real: (path) => path }, () => {})
  expect(matches.map(({ id, what }) => [id, what])).toEqual([
    ['lock', 'yarn.lock'],
    ['docs', 'docs/a.md'],
  ])
})
