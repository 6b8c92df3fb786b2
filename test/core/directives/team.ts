import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createWorld } from '../../support/world.ts'

export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: '1' },
  })

/** Someone with their own home and their own checkout. */
export function person(origin?) {
  const world = createWorld()
  const repo = world.workspace()
  if (origin) git(repo, 'clone', origin, '.')
  else git(repo, 'init', '-b', 'main')
  const [file, checks] = [join(repo, 'AGENTS.md'), join(repo, '.tacit', 'checks.json')]
  const act = (action, id, rest = {}) => world.ask('directives', { action, id, ...rest })
  return {
    world,
    repo,
    file,
    checks,
    act,
    async teach(text, conditions?) {
      const { id } = await world.add(text, repo)
      if (conditions) await world.ask('check-set', { id, conditions })
      return id
    },
    export: (rest = {}) => world.ask('agents-md', { file, ...rest }),
    rules: () => readFileSync(file, 'utf8').match(/(?<=^- ).*/gm) ?? [],
    edit: (from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to)),
    inbox: async () => (await world.ask('inbox', { cwd: repo })).items,
    texts: async () => (await world.directives()).map(({ text }) => text),
    push() {
      git(repo, 'add', '-A')
      git(repo, 'commit', '-m', 'Rules')
      git(repo, 'push', 'origin', 'HEAD:main')
    },
    pull: () => git(repo, 'pull', '--ff-only', 'origin', 'main'),
  }
}

export function team() {
  const origin = createWorld().workspace('origin')
  git(origin, 'init', '--bare', '-b', 'main')
  return { origin, a: person(origin), b: person(origin) }
}

export const block = (...lines) =>
  `<!-- tacit:begin -->\n${lines.map((line) => `- ${line}\n`).join('')}<!-- tacit:end -->\n`
