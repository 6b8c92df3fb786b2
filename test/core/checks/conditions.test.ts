import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { COMMON } from '../../../src/core/base/i18n/common.ts'
import { translator } from '../../../src/core/base/i18n/translate.ts'
import { nameConditions } from '../../../src/core/operations/views/check.ts'
import { conditionsOf } from '../../../src/core/records/profile/check.ts'
import { put } from '../../cli/support.ts'
import { createWorld } from '../../support/world.ts'
import { breaks, findings } from './support.ts'
import { agentIn, bash, logged, withCheck, write } from './world.ts'

const COAUTHOR = { commands: ['git commit'], with: '(?i)co-authored-by' }
const SUITE = { commands: ['pnpm test'], unless: String.raw`\.test\.|--filter` }
const PROD = { commands: ['kubectl'], with: String.raw`--context=prod\b` }
const MAIN = { commands: ['git commit'], branch: 'main' }
const OLD = { paths: ['db/migrations/**'], existing: true }
const ENV = { read: ['**/.env'] }

const scene = {
  disk: { '/code/app/db/migrations/1.sql': 'old', '/code/app/a.ts': '' },
  branches: { '/code/app': 'main', '/code/lib': 'fix' },
}

describe.each([
  {
    check: COAUTHOR,
    broken: [
      'git commit -m Fix -m "Co-Authored-By: A"',
      'git commit --trailer=co-authored-by:A',
      `git commit -m "$(cat <<'EOF'\nDon't\n\nCo-Authored-By: A\nEOF\n)"`,
      'git commit -F - <<EOF\nCo-Authored-By: A\nEOF',
      'printf "Fix\\n\\nCo-Authored-By: A" | git commit -F -',
      'MSG=$(echo Co-Authored-By: A); git commit -m "$MSG"',
      "git -c user.name=A commit -am $'Fix\\n\\nCo-Authored-By: A'",
      'cat > /tmp/message <<EOF\nCo-Authored-By: A\nEOF\ngit commit -F /tmp/message',
    ],
    kept: [
      'git commit -m Fix && git log | grep Co-Authored-By',
      'git log --grep Co-Authored-By',
      'echo Co-Authored-By > notes; echo Fix > message; git commit -F message',
    ],
  },
  {
    check: SUITE,
    broken: ['pnpm test', 'pnpm run test 2>&1 | grep a.test.ts'],
    kept: [
      'pnpm test a.test.ts',
      'pnpm --filter=web test',
      'pnpm test $(git diff --name-only)',
      'ls | xargs pnpm test',
      'pnpm -w add test',
    ],
  },
  {
    check: PROD,
    broken: [
      'kubectl --context prod get pods',
      'kubectl get pods --context=prod',
      'watch -n 2 kubectl --context prod get pods',
    ],
    kept: ['kubectl --context products get pods', 'kubectl --context prod --help'],
  },
  {
    check: MAIN,
    broken: [
      'git commit',
      'cd src && git commit',
      'git branch fix; git worktree list; git commit',
      'cd ../lib && git -C ../app commit',
      'git commit && git switch -c fix',
      'git checkout a.ts && git commit',
      'git checkout fix -- b.ts && git commit',
      'git -C ../lib switch next && git commit',
      'cd ../lib && git checkout main && git commit',
    ],
    kept: [
      'git checkout -b fix && git commit',
      'git switch fix; cd src; git commit',
      'cd ../lib && git commit',
      'git -C ../lib commit',
      'cd "$elsewhere" && git commit',
      'git worktree add .trees/fix && cd .trees/fix && git commit',
      'git clone ../lib vendor && cd vendor && git commit',
      'git switch --detach && git commit',
      'git branch -m fix && git commit',
      'gh pr checkout 12 && git commit',
    ],
  },
  {
    check: { paths: ['**/*.ts'], branch: '{main,next}' },
    broken: ['rm a.ts'],
    kept: ['git switch fix; rm a.ts'],
  },
  {
    check: OLD,
    broken: [
      'echo x >> db/migrations/1.sql',
      'sed -i s/a/b/ db/migrations/*.sql',
      'rm -r db',
      'cp /tmp/1.sql db/migrations',
    ],
    kept: [
      'echo x > db/migrations/2.sql',
      'cp db/migrations/1.sql db/migrations/2.sql',
      'mv 2.sql db/migrations',
      'touch db/migrations/$(date +%s).sql',
    ],
  },
  {
    check: ENV,
    broken: [
      'cat .env',
      'cat .env*',
      'cd api && head -n 3 ./.env',
      'grep -i -e key .env',
      'rg KEY api/.env',
      "sed -n '1p' .env",
      "awk -F= '{print $1}' .env",
      'jq -R --arg a b . .env',
      'jq -n --rawfile secrets .env .',
      'source .env',
      'export $(xargs < .env)',
      'find . -name .env -exec cat {} +',
    ],
    kept: [
      'cat .env.example',
      'cat *',
      'grep .env .gitignore',
      'grep --context 2 .env .gitignore',
      'rg --type ts --max-depth 2 .env src',
      'jq .env app.json',
      "jq --arg f .env '.files += [$f]' app.json",
      'jq --indent 4 --argjson n 1 .env app.json',
      'jq -n $ARGS --args .env',
      'diff --label .env a b',
      'grep -r --exclude .env KEY .',
      "rg -g '!.env' KEY",
      'ls -l .env; test -f .env',
      'echo A=1 >> .env',
      'echo "cat .env"',
    ],
  },
])('$check', ({ check, broken, kept }) => {
  test.each(broken)('is broken by %j', (command) =>
    expect(breaks(check, 'bash', { command }, scene)).toBe(true),
  )
  test.each(kept)('is kept by %j', (command) => expect(breaks(check, 'bash', { command }, scene)).toBe(false))
})

test.each([
  ['read', { file_path: 'api/.env' }, true],
  ['str_replace_editor', { command: 'view', path: '/code/app/.env' }, true],
  ['grep', { pattern: 'KEY', path: '.env' }, true],
  ['grep', { pattern: 'KEY', include: '.env' }, true],
  ['pwsh', { command: 'Get-Content -Raw .env' }, true],
  ['grep', { pattern: '.env' }, false],
  ['write', { file_path: '.env', content: '' }, false],
])('a read check takes %s %j as %s', (tool, args, expected) => expect(breaks(ENV, tool, args)).toBe(expected))

describe('contract: apply_patch {input}, by packages/fs/tool-fs/src/apply-patch.ts@71676cb of the harness', () => {
  const input = `*** Begin Patch
*** Add File: docs/new.md
+Hello
*** Update File: src/a.ts
@@ function a()
 let kept: any
-let b: string
+let b: number
@@
+console.log(b)
*** End of File
*** Update File: old/name.ts
*** Move to: lib/name.ts
@@
-let c = 1
+var c = 1
*** Delete File: db/seeds/a.sql
*** End Patch`

  describe.each([
    ['apply_patch', { input }],
    ['apply_patch', { input: input.replaceAll('\n', '\r\n') }],
    ['bash', { command: `apply_patch <<'EOF'\n${input}\nEOF` }],
    ['bash', { command: `cd /code/app && apply_patch '${input}'`, workdir: '/tmp' }],
  ])('as %s (%#)', (tool, args) => {
    test.each([
      [{ paths: ['docs/**'] }, 'docs/new.md'],
      [{ paths: ['old/**'] }, 'old/name.ts'],
      [{ paths: ['lib/**'] }, 'lib/name.ts'],
      [{ paths: ['db/seeds/**'] }, 'db/seeds/a.sql'],
      [{ paths: ['test/**'] }, undefined],
      [{ text: '^Hello$' }, 'docs/new.md: Hello'],
      [{ text: String.raw`console\.log` }, 'src/a.ts: console.log'],
      [{ text: '^var' }, 'lib/name.ts: var'],
      [{ text: ': any|: string|End|function' }, undefined],
    ])('%j finds %s', (check, what) => expect(findings(check, tool, args).matches[0]?.what).toBe(what))

    test('it makes a finish check due', () =>
      expect(findings({ after: ['lib/**'], run: 'make' }, tool, args).steps).toEqual([{ id: 'd1', due: 1 }]))
  })

  test('a backtest sees it, also if it stopped midway, which is no error', async () => {
    const { world, id } = await withCheck({ paths: ['docs/**'] })
    const tools = [logged(['apply_patch', { input }], { result: 'Patch stopped after 1 of 4 operations.' })]
    world.log('old', [{ prompt: 'Tidy up', tools }])
    expect((await world.ask('check-backtest', { id })).backtest.matches).toMatchObject([
      { what: 'docs/new.md' },
    ])
  })
})

test('contract: terminal_send {sessionId, text} is a command, by docs/tool-catalog.md@0036824 of the harness', () => {
  const typing = (text) =>
    breaks({ commands: ['npm install'] }, 'terminal_send', { sessionId: 'pty-1', text })
  expect(['cd web; npm install', 'pnpm install', 'y', ''].map(typing)).toEqual([true, false, false, false])
})

test('a file that was made during the turn is not an existing one, until the next turn', async () => {
  const { world } = await withCheck(OLD, 'armed')
  const agent = agentIn(world, 's')
  const edit = write('db/migrations/2.sql')
  expect(await agent.call(edit)).toBe('')
  await sleep(30)
  put(join(world.workspace(), 'db/migrations/2.sql'), 'x')
  expect([await agent.turn([edit]), await agent.turn([edit])]).toEqual([[false], [true]])
})

test('a backtest knows from the log which files were there', async () => {
  const { world, id } = await withCheck(OLD)
  const edit = (file_path) => logged(['edit', { file_path, old_string: 'a', new_string: 'b' }])
  const tools = [
    logged(write('db/migrations/2.sql')),
    edit('db/migrations/2.sql'),
    edit('db/migrations/1.sql'),
  ]
  world.log('old', [{ prompt: 'Add a column', tools }])
  expect((await world.ask('check-backtest', { id })).backtest.matches).toMatchObject([
    { what: 'db/migrations/1.sql' },
  ])
})

test("a backtest takes each call's branch from git's reflog, and a trial takes today's", async () => {
  const { world, id } = await withCheck(MAIN)
  const [git, hour] = [join(world.workspace(), '.git'), 3_600_000]
  const movedAt = world.tacit.now() - 5 * hour
  put(join(git, 'HEAD'), 'ref: refs/heads/fix\n')
  put(
    join(git, 'logs/HEAD'),
    `a b A <a@example.com> ${Math.floor(movedAt / 1000)} +0000\tcheckout: moving from main to fix\n`,
  )
  for (const [name, startAt] of [
    ['before', movedAt - hour],
    ['after', movedAt + hour],
  ])
    world.log(name, [{ prompt: 'Commit it', tools: [logged(bash('git commit'))] }], { startAt })
  expect((await world.ask('check-backtest', { id })).backtest.matches).toMatchObject([
    { sessionId: 'before' },
  ])
  const tried = async (folder) =>
    (await world.ask('check-try', { id, command: 'git commit', folder })).match?.kind
  expect([await tried(world.workspace()), await tried(join(world.folder, 'nowhere'))]).toEqual([
    undefined,
    'command',
  ])
})

test('a check that 1.1.0 saved with a * still matches that character', async () => {
  const { world } = await withCheck({ commands: ['git add X'] }, 'armed')
  const profile = world.json('profile.json')
  profile.directives[0].check.commands = ['git add *']
  world.put('profile.json', profile)
  await world.restart()
  expect(await agentIn(world, 's').turn([bash('git add *'), bash('git add a')])).toEqual([true, false])
})

test.each([
  [COAUTHOR, 'git commit, if it has "co-authored-by"', 'git commit（含有 "co-authored-by" 时）'],
  [
    SUITE,
    'pnpm test, unless it has ".test." or "--filter"',
    'pnpm test（含有 ".test." 或 "--filter" 时除外）',
  ],
  [{ commands: ['a'], with: 'b.*c' }, 'a, if it has /b.*c/', 'a（含有 /b.*c/ 时）'],
  [MAIN, 'git commit, on the branch main', '在 main 分支上：git commit'],
  [OLD, 'changing existing files that match db/migrations/**', '改动匹配 db/migrations/** 的已有文件'],
  [ENV, 'reading **/.env', '读取 **/.env'],
])('%j reads in plain words, and survives an export and an import', async (check, en, zh) => {
  const words = (language) => nameConditions(translator(COMMON, language), conditionsOf(check))
  expect([words('en'), words('zh')]).toEqual([en, zh])
  const [{ world }, other] = [await withCheck(check), createWorld()]
  await other.ask('directive-import', { text: JSON.stringify(await world.ask('directive-export')) })
  expect((await other.directives())[0].check).toMatchObject(check)
})
