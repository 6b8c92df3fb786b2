// The stand-in's part in checks: it proposes two checks that it knows by heart, and as the agent it reaches for npm.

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
