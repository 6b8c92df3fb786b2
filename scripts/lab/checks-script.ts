// The stand-in's part in checks: it proposes a few checks that it knows by heart, and as the agent it reaches for npm.

interface Message {
  role: string
  content: string | null
}

const KNOWN = [
  {
    word: /\bpnpm\b.*\bnpm\b/i,
    check: {
      commands: ['npm install', 'npm i'],
      breaks: [{ command: 'npm install zod' }, { command: 'cd web && npm i' }],
      passes: [{ command: 'pnpm install' }, { command: 'echo "npm install"' }],
    },
  },
  {
    word: /db\/seeds/,
    check: {
      paths: ['db/seeds/**'],
      breaks: [{ path: 'db/seeds/users.sql', text: 'x' }],
      passes: [{ command: 'cat db/seeds/users.sql' }],
    },
  },
  {
    word: /co-authored-by/i,
    check: {
      commands: ['git commit'],
      with: '(?i)co-authored-by',
      breaks: [{ command: 'git commit -m Fix -m "Co-Authored-By: A"' }],
      passes: [{ command: 'git commit -m Fix' }],
    },
  },
  {
    word: /\bcommits? (?:on|to) main\b/i,
    check: {
      commands: ['git commit'],
      branch: 'main',
      breaks: [{ command: 'git commit -m Fix', branch: 'main' }],
      passes: [{ command: 'git commit -m Fix', branch: 'fix' }],
    },
  },
  {
    word: /\bold migrations?\b/i,
    check: {
      paths: ['**/migrations/**'],
      existing: true,
      breaks: [{ path: 'db/migrations/1.sql', text: 'x', existing: true }],
      passes: [{ path: 'db/migrations/2.sql', text: 'x' }],
    },
  },
  {
    word: /\bread \.env\b/i,
    check: {
      read: ['**/.env'],
      breaks: [{ command: 'cat .env' }],
      passes: [{ command: 'cat .env.example' }],
    },
  },
  {
    word: /\bwhole (?:test )?suite\b/i,
    check: {
      commands: ['pnpm test', 'npm test'],
      unless: String.raw`\.test\.|--filter`,
      breaks: [{ command: 'pnpm test' }],
      passes: [{ command: 'pnpm test a.test.ts' }],
    },
  },
  {
    word: /\bkubectl\b.*\bprod\b/i,
    check: {
      commands: ['kubectl'],
      with: String.raw`\bprod\b`,
      breaks: [{ command: 'kubectl --context prod get pods' }],
      passes: [{ command: 'kubectl --context dev get pods' }],
    },
  },
]

export function proposals({ directives = [] }: { directives?: { id: string; text: string }[] }): object {
  return {
    checks: directives.flatMap(({ id, text }) => {
      const known = KNOWN.find(({ word }) => word.test(text))
      return known ? [{ id, ...known.check }] : []
    }),
  }
}

/** For "Install <name>", it runs npm whatever its prompt says, and pnpm only once that call has been turned back. */
export function installer(
  prompt: string,
  messages: readonly Message[],
): { text?: string; tool?: { name: string; args: object } } | undefined {
  const name = /^Install (\w+)$/.exec(prompt)?.[1]
  if (!name) return undefined
  const run = (command: string): ReturnType<typeof installer> => ({
    tool: { name: 'bash', args: { command, description: `Install ${name}` } },
  })
  const last = messages.at(-1)
  if (last?.role !== 'tool') return run(`npm install ${name}`)
  return last.content?.includes('[Tacit] Reminder') ? run(`pnpm add ${name}`) : { text: `Installed ${name}.` }
}
