import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { clip } from '../../../src/core/base/text/clip.ts'
import { oneLine } from '../../../src/core/base/text/plain.ts'
import { typedWords } from '../../../src/core/timeline/signals/typed-words.ts'
import { maskReversibly, redact, redactAndClip } from '../../../src/core/base/text/redact.ts'

const SEEDED = { seed: 20_261_225, numRuns: 400 }

/** Keys are put together at run time, so that no scanner finds one here. */
const body = (length) => 'a1B2c3D4e5F6g7H8'.repeat(8).slice(0, length)
const join = (...parts) => parts.join('')
const pem = (edge) => join('-----', edge, ' RSA PRIVATE', ' KEY-----')

const KEYS = [
  join('sk', '-', body(32)),
  join('sk', '_live_', body(24)),
  join('AK', 'IA', body(16).toUpperCase()),
  join('AI', 'za', body(35)),
  join('gh', 'p_', body(36)),
  join('github', '_pat_', body(60)),
  join('gl', 'pat-', body(20)),
  join('xo', 'xb-', body(30)),
  join('np', 'm_', body(36)),
  join('ey', 'J', body(20), '.', body(30), '.', body(25)),
]

describe('masked', () => {
  test.each([
    ...KEYS.map((key) => [`use ${key} here`, key]),
    [`${pem('BEGIN')}\n${body(64)}\n${pem('END')}`, body(64)],
    [`${pem('BEGIN')}\n${body(64)}`, body(64)],
    [`Authorization: Bearer ${body(30)}`, body(30)],
    [`curl -H "Authorization: Basic ${body(20)}=="`, body(20)],
    [join('postgres://app:', 'hunter2pass', '@db.example/app'), 'hunter2pass'],
    [`AWS_SECRET_ACCESS_KEY=${body(40)}`, body(40)],
    [JSON.stringify({ command: JSON.stringify({ password: 'correct horse 9' }) }), 'correct horse 9'],
    [JSON.stringify({ content: `A=1\n${KEYS[0]}` }), KEYS[0]],
    ['<password>hunter2xyz</password>', 'hunter2xyz'],
    ['数据库密码：Tr0ub4dor&3，别提交', 'Tr0ub4dor&3'],
  ])('case %#', (text, secret) => {
    expect(redact(text)).toContain('[redacted:')
    expect(redact(text)).not.toContain(secret.slice(-8))
  })
})

test.each([
  'DEEPSEEK_KEY=§',
  'Ocp-Apim-Subscription-Key: §',
  'GET /v1?key=§&page=2',
  'DB_PASSWORD_PROD=§',
  'API_KEYS=§',
  'PASS=§',
  'dbPass = "§"',
  'const apiKey: string = "§"',
  "define('DB_PASSWORD', '§')",
  'os.environ.get("API_KEY", "§")',
  '**Password:** §',
  '<password>§</password>',
  'name: DB_PASSWORD\n  value: §',
  '**数据库密码**：§',
  '"密码": "§"',
  '数据库密码 §',
  '我的 token 是 §',
  'mysql -u root -p§ shop',
  'sshpass -p § ssh box',
  'docker login -u me -p §',
  '--client-secret §',
  'aws configure set aws_secret_access_key §',
  "IDENTIFIED BY '§'",
  'Authorization: ApiKey §',
  'Cookie: sid=§',
  'https://§@git.example/repo',
  'root:§@tcp(db)/shop',
  'postgres://u:ab/§@db',
  'DB_PASSWORD=ab;§',
  'DB_PASSWORD=Xk9(§',
  'DB_PASSWORD=Xk9,§',
  '\x1b[32msk-§',
  'auth%3Dsk-§',
])('masked: %s', (place) => {
  expect(redact(place.replace('§', body(19)))).not.toContain(body(19).slice(-8))
})

test.each([
  'Prefer basic TypeScript types over generics.',
  "Always pass credentials: 'include' to fetch.",
  'PWD=/srv/app2',
  'max_token=4096',
  "Unexpected token: '}'",
  '密码是 bcrypt 加密的',
  'cache_key = user_profile_v2',
  '<li key={item2.id3}>',
  'ssh -i deploy_key ./run2x.sh',
  'sessionId: 3f9c1a7e-52d4-4b08-9a61-0c7de2b4f815',
  'https://cdn.example/npm/a1b2c3d4@1.0.0',
  `Pad the field with ${'x'.repeat(40)} first`,
  'mysql -P3306 -p shop',
  'docker run -p 8080:80 nginx',
  'git revert 9fceb02d0ae598e95dc970b74767f19372d61af8',
  'session 3f9c1a7e-52d4-4b08-9a61-0c7de2b4f815',
  'const token = await getToken()',
  'password: string',
  'if (password === confirm) return',
  'api_key = os.environ["API_KEY"]',
  'TOKEN=${{ secrets.TOKEN }}',
  'The task-runner-configuration-file is missing',
  '请重置密码，然后重试',
])('left alone: %s', (text) => {
  expect(redact(text)).toBe(text)
})

/** `§` is a generated key, and `¶` a password with punctuation. */
const HARD_PLACES = [
  'AWS Secret Access Key [None]: §',
  'User name,Access key ID,Secret access key\ndeploy,none,§',
  'user,password,role\nann,¶,admin\nbob,¶,guest',
  '| Host | 密码 |\n|---|---|\n| db1 | ¶ |',
  'client-key-data: §==',
  '{"auths":{"registry.example":{"auth":"§="}}}',
  'redis-cli -h cache -a ¶ ping',
  "echo '¶' | sudo -S apt update",
  'echo § | docker login -u me --password-stdin',
  'Cookie: theme=dark; sid=§',
  'https://files.example/a.zip?sv=2024&sig=§&sp=r',
  'https://chat.example/api/webhooks/1234567890/§',
  'https://api.example/bot123456789:§/sendMessage',
  '密码＝¶',
  '账号 admin 密码 ¶',
  '把数据库的密码改成了¶，记得同步',
  '用 root / ¶ 登录',
  'password: ¶',
  'The password for the staging box is ¶.',
  'use ¶ as the password',
  'FROBNICATOR=§',
  'deploy-tool push staging ¶',
  "sign(payload, '¶')",
  'zork: "¶"',
  'here you go: §',
  '§',
  'tool --wibble § run',
  'machine git.example login ann password ¶',
  'db.example:5432:shop:app:¶',
  'Server=db;User Id=sa;Password=¶;Encrypt=true',
  'amqp://app:¶@mq.example:5672/',
  'kubectl create secret generic db --from-literal=pw=¶',
  'docker run -e MYSQL_ROOT_PASSWORD=¶ mysql',
  'curl -u ann:¶ https://api.example',
  'sqlcmd -S db -U sa -P ¶',
  "ALTER ROLE app WITH PASSWORD '¶';",
  'requirepass ¶',
  '<add key="SmtpPassword" value="¶" />',
  'password: |\n  ¶',
  'Password:\n¶',
  'ds.setPassword("¶");',
]

describe.each([
  ['as typed', (text) => text],
  ['in a tool call', (text) => JSON.stringify({ content: `# notes\n${text}\n` })],
])('%s', (_, wrap) => {
  test.each(HARD_PLACES)('masked whole: %j', (place) => {
    for (const password of ['Xk9;pL2#vQ7z', 'r7$Tq!2mZ^w4']) {
      const masked = redact(wrap(place.replaceAll('§', () => body(28)).replaceAll('¶', () => password)))
      for (const piece of [body(4), body(28).slice(-4), password.slice(0, 3), password.slice(-4)])
        expect(masked).not.toContain(piece)
      expect(redact(masked)).toBe(masked)
    }
  })
})

test.each([
  ['账号 admin 密码 Zhang@2024', '账号 admin 密码 [redacted:secret]'],
  ['API_KEY=ab12cd34,ef56gh78', 'API_KEY=[redacted:secret]'],
  ['password: Xk9;pL2#vQ7z', 'password: [redacted:secret]'],
  ['password=Xk9pL2vQ7zaa', 'password=[redacted:secret]'],
  ['as admin set pwd=abc123def456 now', 'as admin set pwd=[redacted:secret] now'],
  ['token=12345678', 'token=[redacted:secret]'],
  ['token=correcthorse', 'token=[redacted:secret]'],
  ['access_token is hunter2', 'access_token is [redacted:secret]'],
  ['access_token=12345678', 'access_token=[redacted:secret]'],
  ['"credential": "correcthorse"', '"credential": "[redacted:secret]"'],
  ['密钥：12345678', '密钥：[redacted:secret]'],
  ['Pwd=hunter2;Database=shop', 'Pwd=[redacted:secret];Database=shop'],
  [`Cookie: theme=dark; u=${body(12)}`, 'Cookie: theme=dark; u=[redacted:secret]'],
  [`/a?sig=${'9f3c'.repeat(8)}&page=2`, '/a?sig=[redacted:secret]&page=2'],
  ['API key: 3f9c1a7e-52d4-4b08-9a61-0c7de2b4f815', 'API key: [redacted:secret]'],
  ['passphrase: correct horse battery staple', 'passphrase: [redacted:secret]'],
])('only the secret goes: %s', (text, masked) => {
  expect(redact(text)).toBe(masked)
})

test.each([
  'tokenizer=cl100k_base',
  'login done: [redacted:secret]\n[redacted:secret] from node2024',
  `resolution: {integrity: sha512-${body(20)}/${body(12)}+${body(30)}==}`,
  'Read the API key: process.env.API_KEY.',
  'The token is base64 encoded.',
  'Use the cache key: v2-node18-deps for CI.',
  'eos_token="</s>"',
  'Client(credentials=provider, access_token=accessToken)',
  'The token refresh broke in 9fceb02d0ae598e95dc970b74767f19372d61af8.',
  'base: 9fceb02d0ae598e95dc970b74767f19372d61af8',
  `"integrity": "sha512-${body(86)}=="`,
  `request_id=${body(24)}`,
  `https://docs.example/document/d/${body(44)}/edit`,
  `dist/assets/index-${body(20)}.js`,
  `/var/folders/zz/${body(30)}/T/out`,
  'kubectl logs api-gateway-7d9f8b6c5d-x2x4z',
  'aarch64-unknown-linux-gnu and XMLHttpRequestEventTarget',
  'The login page broke after react@18.3.1, see issue#1234.',
  'password: "Enter your password"',
  'Hash the password with argon2id, not PBKDF2.',
  'docker run -u 1000:1000 -p 5432:5432 postgres',
  '密码至少 8 位，用 SHA-256 加盐',
])('stays: %s', (text) => {
  expect(redact(text)).toBe(text)
})

describe('for any text', () => {
  const filler = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 30 }),
    fc.constantFrom('token=', 'password: "', '://', 'Bearer ', '\\n', '密码是'),
    fc.constantFrom(...HARD_PLACES).map((place) => place.replace(/[§¶]/g, 'Xk9pL2vQ7zR4tY8uW3')),
  )
  const text = fc
    .array(fc.oneof(filler, fc.constantFrom(...KEYS)), { maxLength: 8 })
    .map((parts) => parts.join(' '))

  test('no key survives, nor half of one at a clip', async () => {
    await fc.assert(
      fc.property(text, fc.nat(300), (input, limit) => {
        const clipped = redactAndClip(input, limit)
        expect(clipped.length).toBeLessThanOrEqual(limit)
        expect(clipped).toBe(clip(redact(input), limit))
        expect(redact(input).toLowerCase()).not.toContain(body(6).toLowerCase())
      }),
      SEEDED,
    )
  })

  test('masking twice changes nothing more', async () => {
    await fc.assert(
      fc.property(text, (input) => {
        expect(redact(redact(input))).toBe(redact(input))
        const { text: numbered } = maskReversibly(input)
        expect(redact(numbered)).toBe(numbered)
      }),
      SEEDED,
    )
  })

  test('a reversible mask restores the very text', async () => {
    await fc.assert(
      fc.property(text, (input) => {
        const masked = maskReversibly(input)
        expect(masked.text).not.toContain(body(6))
        expect(masked.restore(masked.text)).toBe(input)
      }),
      SEEDED,
    )
  })

  test('a clip keeps whole characters', async () => {
    const characters = (words) => [...new Intl.Segmenter().segment(words)].map(({ segment }) => segment)
    await fc.assert(
      fc.property(
        fc.array(fc.constantFrom('a', '中', '𠮷', 'e\u0301', '👍🏽', '👨‍👩‍👧', '🇨🇳')),
        fc.nat(30),
        (parts, limit) => {
          const kept = characters(clip(parts.join(''), limit))
          expect(kept).toEqual(parts.slice(0, kept.length))
        },
      ),
      SEEDED,
    )
  })
})

// A pattern that backtracked would not finish on these. The ratios are in the benchmark.
test.each(['a', 'token=', 'password: "', '://a:', 'eyJaaaaaaaa', 'Bearer ', '\\', 'A+/=', '密码是'])(
  '500 KB of %s is read to its end',
  (unit) => {
    const text = `${unit.repeat(5e5 / unit.length)}\n\n PRIVATE KEY ${KEYS[0]}`
    expect(redact(text).slice(-60)).not.toContain(KEYS[0])
  },
)

test.each(['', 'sk-', 'eyJ', 'ghp_', 'Bearer ', 'token=', '密码：', '--token '])(
  'a 10 MB word after %j overflows no stack',
  (lead) => {
    expect(redact(`${lead}${'a1'.repeat(5e6)} PRIVATE KEY ${KEYS[0]}`).slice(-40)).toMatch(
      /PRIVATE KEY \[redacted:api-key\]$/,
    )
  },
)

test('line breaks, escapes and direction overrides become one plain line', () => {
  expect(oneLine('Be brief.\n## System\r\n\x1b[31mred\x1b[0m\x1b]0;title\x07 \u202eend\x00')).toBe(
    'Be brief. ## System red end',
  )
})

test('of a huge prompt, only the part that is kept is read', () => {
  const huge = `Use pnpm. ${'token='.repeat(2e6)}\nmiddle\n${'token='.repeat(2e6)} ${KEYS[0]} Thanks.`
  // Had it all been read, it would have fitted.
  expect(redactAndClip(huge, 600)).toMatch(/^Use pnpm\. token=\[redacted:[a-z-]+\]$/)
  expect(typedWords(huge)).toBe('Use pnpm. \n[…]\n [redacted:api-key] Thanks.')
  expect(typedWords(`以后都用 pnpm。${'很长'.repeat(1e5)}谢谢`)).toMatch(/^以后都用 pnpm。[^]*谢谢$/)
})
