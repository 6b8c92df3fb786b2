import { existsSync, readFileSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { root } from '../../scripts/set-up.js'
import { SETTINGS, rangeOf } from '../../src/core/base/settings.ts'
import { OPERATIONS } from '../../src/core/operations/table.ts'

const read = (name) => readFileSync(join(root, name), 'utf8')
const rowsOf = (name) =>
  [...read(name).matchAll(/^\| `.*/gm)].map(([row]) =>
    row
      .split('|')
      .slice(1)
      .map((cell) => cell.trim().replaceAll('`', '')),
  )

test('the settings page has every key, with its default and range', () => {
  const expected = Object.entries(SETTINGS).map(([key, setting]) => [
    key,
    JSON.stringify(setting.default).replaceAll('"', ''),
    'min' in setting ? rangeOf(key) : '',
  ])
  expect(new Set(rowsOf('docs/settings.md').map((row) => row.slice(0, 3)))).toEqual(new Set(expected))
})

test('the API page has every route', () => {
  const listed = [...read('docs/http-api.md').matchAll(/^- `([a-z-]+)/gm)].map(([, name]) => name)
  expect(new Set(listed)).toEqual(new Set(Object.keys(OPERATIONS).filter((name) => !OPERATIONS[name].local)))
})

test('every link leads to a file, and to a heading in it', () => {
  const anchorsOf = (name) =>
    [...read(name).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const pages = [
    'README.md',
    'README.zh.md',
    'CHANGELOG.md',
    'CONTRIBUTING.md',
    ...readdirSync(join(root, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ]
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page
      return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : [`${page}: ${link}`]
    }),
  )
  expect(broken).toEqual([])
})
