import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import * as react from 'react'
import * as jsxRuntime from 'react/jsx-runtime'
import { expect, test } from 'vitest'

const bundle = readFileSync(join(import.meta.dirname, '../../dist/client.js'))

/** As the harness's page does it, where an unknown module stops every plugin from loading. */
function load() {
  const required = new Set()
  let entry
  const window = { __ModuleLoader__: { load: (given) => (entry = given) }, addEventListener() {} }
  const fetch = async () => new Response(readFileSync(join(import.meta.dirname, '../../dist/words.json')))
  const page = { window, fetch, AbortController, clearTimeout, queueMicrotask, MutationObserver: Object }
  runInNewContext(bundle.toString(), page)
  const plugin = entry.factory((name) => {
    required.add(name)
    return { react, 'react/jsx-runtime': jsxRuntime }[name]
  })
  // Only now, since the bundle would add its styles to a document while it loads.
  page.document = { addEventListener() {} }
  return { id: entry.id, plugin, required }
}

test('the bundle is under 190 KB, and holds no zod', () => {
  expect(bundle.length).toBeLessThan(190_000)
  expect(bundle.toString()).not.toMatch(/zod/i)
})

test('it loads under the package name, and requires only React', () => {
  const { id, required } = load()
  expect(id).toBe('dsh-tacit')
  expect(required).toEqual(new Set(['react', 'react/jsx-runtime']))
  expect(new Set(bundle.toString().match(/\brequire\([^)]*\)/g))).toEqual(
    new Set(['require("react")', 'require("react/jsx-runtime")']),
  )
})

test('it registers its words, and each slot only once the harness has that slot', async () => {
  const { plugin } = load()
  const [namespaces, waiting, entries] = [[], new Map(), []]
  plugin.apply({
    effect: (start) => start(),
    on() {},
    locale: { register: (namespace, words) => namespaces.push([namespace, Object.keys(words)]) },
    slots: {
      inject: (name, register) => waiting.set(name, register),
      register: (entry) => entries.push(entry),
    },
  })
  expect(plugin.inject).toEqual(['slots', 'locale'])
  await expect.poll(() => namespaces).toEqual([['dsh-tacit', ['en', 'zh']]])
  expect(entries).toEqual([])

  for (const register of waiting.values()) register()
  expect(entries.map(({ name }) => name)).toEqual([...waiting.keys()])
  expect(entries.map(({ name, id, order }) => [name, id, order])).toEqual([
    ['conversation.view', 'tacit', 30],
    ['conversation.input.left', 'tacit-improve', 100],
    ['conversation.input.overlay', 'tacit-preview', 10],
    ['conversation.input.dock', 'tacit-feedback', 10],
    ['settings.section', 'tacit', 32],
  ])
})
