import { globSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { root } from '../../scripts/set-up.js'

/** From the top down. Folders on one floor may not import each other. */
const FLOORS = [
  ['operations'],
  ['learning', 'improve', 'review', 'upkeep'],
  ['queue'],
  ['checks'],
  ['directives'],
  ['model', 'evidence'],
  ['usage'],
  ['records'],
  ['context'],
  ['agents'],
  ['timeline'],
  ['store'],
  ['base'],
]

const sources = Object.fromEntries(
  globSync('src/**/*.{ts,tsx}', { cwd: root }).map((file) => [
    file.replaceAll('\\', '/'),
    readFileSync(join(root, file), 'utf8'),
  ]),
)

const coreFolderOf = (file) => /^src\/core\/([^/]+)/.exec(file)?.[1]
const floorOf = (folder) => FLOORS.findIndex((floor) => floor.includes(folder))

/** The files that one imports. Type imports and dynamic imports count too. */
const importsOf = (file, text) =>
  [...text.matchAll(/(?:from|import\(?)\s*'(\.[^']+)'/g)].map(([, path]) =>
    posix.join(posix.dirname(file), path),
  )

const importsWhere = (files, test) =>
  Object.entries(files).flatMap(([file, text]) =>
    importsOf(file, text).flatMap((target) => (test(file, target) ? [`${file} → ${target}`] : [])),
  )

const importsThatGoUp = (files) =>
  importsWhere(files, (file, target) => {
    const [from, to] = [coreFolderOf(file), coreFolderOf(target)]
    return from && to !== from && floorOf(to) <= floorOf(from)
  })

test('every folder of core is on a floor', () => {
  expect(new Set(Object.keys(sources).flatMap((file) => coreFolderOf(file) ?? []))).toEqual(
    new Set(FLOORS.flat()),
  )
})

test.each(FLOORS.flat())('%s/ says in two lines what it owns and what it does not', (folder) => {
  expect(readFileSync(join(root, 'src/core', folder, 'README.md'), 'utf8')).toMatch(
    new RegExp(`^- \`${folder}/\` owns .+\n- It does not own .+\n$`),
  )
})

test('core imports only from the floors below', () => {
  expect(importsThatGoUp(sources)).toEqual([])
})

test.each([
  ['src/core/store/a.ts', "import { b } from '../learning/b.ts'"],
  ['src/core/records/usage/a.ts', "import type { B } from '../../usage/b.ts'"],
  ['src/core/improve/a.ts', "await import('../learning/b.ts')"],
  ['src/core/operations/a.ts', "export { b } from '../../plugin/b.ts'"],
])('an import that goes up or sideways is caught in %s', (file, text) => {
  expect(importsThatGoUp({ [file]: text })).toHaveLength(1)
})

/** One circle for each import that leads back to a file whose imports are still being followed. */
function circlesIn(files) {
  const [circles, done] = [[], new Set()]
  function follow(file, trail) {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' → '))
    else if (file in files && !done.has(file)) {
      for (const target of new Set(importsOf(file, files[file]))) follow(target, [...trail, file])
      done.add(file)
    }
  }
  for (const file of Object.keys(files)) follow(file, [])
  return circles
}

test('no files import each other in a circle', () => {
  expect(circlesIn(sources)).toEqual([])
})

test.each([
  "import { a } from '../a.ts'",
  "import type { A } from '../a.ts'",
  "import '../a.ts'",
  "export { a } from '../a.ts'",
  "await import('../a.ts')",
  "type A = typeof import(\n'../a.ts'\n)",
])('a circle is caught when it is closed by %j', (text) => {
  const open = {
    'src/a.ts': "import './b.tsx'; import './x/c.ts'",
    'src/b.tsx': "import './x/c.ts'",
    'src/x/c.ts': '',
  }
  expect(circlesIn(open)).toEqual([])
  expect(circlesIn({ ...open, 'src/x/c.ts': text })).toEqual(['src/a.ts → src/b.tsx → src/x/c.ts → src/a.ts'])
})

/** An agent's folder is for the registry, and for the agent's own front end. */
const importsPastTheRegistry = (files) =>
  importsWhere(files, (file, target) => {
    const agent = /^src\/core\/agents\/([^/]+)\//.exec(target)?.[1]
    const frontEnd = agent === 'dsh' ? 'src/plugin/' : 'src/hooks/'
    return agent && coreFolderOf(file) !== 'agents' && !file.startsWith(frontEnd)
  })

test("only agents/ and an agent's own front end import its folder", () => {
  expect(importsPastTheRegistry(sources)).toEqual([])
})

test.each([
  ['src/cli/a.ts', "import type { Row } from '../core/agents/dsh/row.ts'"],
  ['src/core/upkeep/a.ts', "await import('../agents/dsh/install.ts')"],
  ['src/plugin/a.ts', "import { codex } from '../core/agents/codex/agent.ts'"],
])('an import past the registry is caught in %s', (file, text) => {
  expect(importsPastTheRegistry({ [file]: text })).toHaveLength(1)
})

test("in core, only agents/ spells the harness's name", () => {
  // A migration is SQL that never changes once released, so it cannot use the constant.
  const holders = Object.keys(sources).filter(
    (file) => sources[file].includes("'dsh'") && file !== 'src/core/store/migrations.ts',
  )
  expect(new Set(holders.flatMap((file) => coreFolderOf(file) ?? []))).toEqual(new Set(['agents']))
})

test('SQL stands only in records/ and store/', () => {
  const sql =
    /\b(?:SELECT\b[^;]*?\bFROM|INSERT (?:OR \w+ )?INTO|UPDATE \w+ SET|DELETE FROM|CREATE TABLE|PRAGMA)\b/
  const holders = Object.keys(sources).filter((file) => sql.test(sources[file]))
  expect(new Set(holders.map((file) => coreFolderOf(file) ?? file))).toEqual(new Set(['records', 'store']))
})

/** What each thread of the plugin may load from core. Types cost nothing, and may come from the ports and the table. */
const HARNESS_THREAD =
  /^(?:base|timeline)\/|^store\/missed\.ts$|^agents\/(?:names|dsh\/(?:actions|events|failures|features))\.ts$/
const WORKER_THREAD =
  /^(?:base|timeline|agents)\/|^operations\/(?:table|create|background|runner-messages)\.ts$|^usage\/price-source\.ts$/
const TYPES = /^(?:context|operations)\//

function pluginImportsPastTheTable(files) {
  return Object.entries(files).flatMap(([file, text]) => {
    if (!file.startsWith('src/plugin/')) return []
    const runsCore = /^src\/plugin\/(?:worker|runner)\b/.test(file)
    const imports = text.matchAll(/(?:import|export)\b( type)?[^'"]*?(?:from |\(| )'(\.[^']+)'/g)
    return [...imports].flatMap(([, typeOnly, path]) => {
      const target = posix.join(posix.dirname(file), path)
      const part = /^src\/core\/(.*)/.exec(target)?.[1]
      const allowed = part
        ? (runsCore ? WORKER_THREAD : HARNESS_THREAD).test(part) || (typeOnly && TYPES.test(part))
        : runsCore || typeOnly || !target.startsWith('src/plugin/worker')
      return allowed ? [] : [`${file} → ${target}`]
    })
  })
}

test("the plugin reaches core through the operations and the ports, and the harness's thread loads only pure code", () => {
  expect(pluginImportsPastTheTable(sources)).toEqual([])
})

test.each([
  ['src/plugin/a.ts', "import { dispatch } from '../core/operations/table.ts'"],
  ['src/plugin/a.ts', "import type { Job } from '../core/records/queue.ts'"],
  ['src/plugin/a.ts', "await import('./worker/connect.ts')"],
  ['src/plugin/worker/a.ts', "import { steeringFor } from '../../core/directives/steering.ts'"],
])('an import past the table is caught in %s: %s', (file, text) => {
  expect(pluginImportsPastTheTable({ [file]: text })).toHaveLength(1)
})
