import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { clip } from '../../../src/core/base/text/clip.ts'
import { oneLine } from '../../../src/core/base/text/plain.ts'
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

describe('for any text', () => {
  const filler = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 30 }),
    fc.constantFrom('token=', 'password: "', '://', 'Bearer ', '\\n', '密码是'),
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
  '2 MB of %s is read to its end',
  (unit) => {
    const text = `${unit.repeat(2e6 / unit.length)}\n\n PRIVATE KEY ${KEYS[0]}`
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
