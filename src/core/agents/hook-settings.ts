// Puts Tacit's hooks into an agent's settings, and takes them out. All else in the file keeps its bytes.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { isMap, isSeq, parseDocument } from 'yaml'
import type { Node, Pair, YAMLMap, YAMLSeq } from 'yaml'
import { Failure } from '../base/failure.ts'
import { listFolder, readBytes, replaceFiles } from '../store/files.ts'
import { writeUserFile } from '../store/user-files.ts'
import { fields } from './fields.ts'
import { HOOK_PROGRAM, badSettings, commandFor, copyFolder, ownHooks, readSettings } from './hook-installs.ts'
import type { Place } from './hook-installs.ts'
import type { HookAgent } from './names.ts'
import { AGENTS } from './registry.ts'

/** A file that Tacit created is this again once its hooks are out, and is then removed. */
const NEW_FILE = '{\n}\n'

/** In seconds, and above the hook's own deadlines. Both agents allow the end of a session no more than 3. */
const timeoutOf = (event: string): number => (event === 'SessionEnd' ? 3 : event === 'Stop' ? 20 : 10)

/** Where an entry of an object or a list starts and ends. */
interface Entry {
  key: unknown
  start: number | undefined
  end: number | undefined
}

/** The object or list at `place`. JSON is YAML, whose parser gives positions. */
function locate(text: string, place: Place): { open: number; entries: Entry[] } {
  const { contents } = parseDocument(text, { uniqueKeys: false })
  const pairsOf = (node: YAMLMap): Pair<Node, Node>[] => node.items as Pair<Node, Node>[]
  const node = place.reduce<unknown>(
    (parent, key) =>
      isMap(parent)
        ? pairsOf(parent).findLast((pair) => pair.key.toJSON() === key)?.value
        : (parent as YAMLSeq).items[Number(key)],
    contents,
  ) as YAMLMap | YAMLSeq<Node>
  const entries = isSeq(node)
    ? node.items.map(({ range }, key) => ({ key, start: range?.[0], end: range?.[1] }))
    : pairsOf(node).map(({ key, value }) => ({
        key: key.toJSON(),
        start: key.range?.[0],
        end: value?.range?.[1],
      }))
  return { open: (node.range?.[0] ?? 0) + 1, entries }
}

/** Adds a last entry, indented as the file is. `key` is for an object. */
function append(text: string, place: Place, key: string | undefined, value: unknown): string {
  const { open, entries } = locate(text, place)
  const [step = '  '] = /^[ \t]+(?=")/m.exec(text) ?? []
  const newline = (text.includes('\r\n') ? '\r\n' : '\n') + step.repeat(place.length + 1)
  const entry = `\n${key ? `"${key}": ` : ''}${JSON.stringify(value, null, step)}`.replaceAll('\n', newline)
  const at = entries.at(-1)?.end ?? open
  return `${text.slice(0, at)}${entries.length > 0 ? ',' : ''}${entry}${text.slice(at)}`
}

/** Removes an entry. A group, an event or `hooks` that has nothing else goes with it. */
function remove(text: string, place: Place): string {
  const { open, entries } = locate(text, place.slice(0, -1))
  // A hook's list is inside its group, beside the matcher.
  if (entries.length === 1 && place.length > 1)
    return remove(text, place.slice(0, place.length === 5 ? 3 : -1))
  const index = entries.findLastIndex(({ key }) => key === place.at(-1))
  const [before, own, after] = [entries[index - 1], entries[index], entries[index + 1]]
  const [from, to] = !before && after ? [own?.start, after.start] : [before?.end ?? open, own?.end]
  return text.slice(0, from) + text.slice(to)
}

function withoutOwn(text: string): string {
  const [hook] = ownHooks(JSON.parse(text))
  return hook ? withoutOwn(remove(text, hook.place)) : text
}

function withGroup(text: string, event: string, group: object): string {
  const { hooks } = fields(JSON.parse(text))
  if (hooks === undefined) return append(text, [], 'hooks', { [event]: [group] })
  return event in fields(hooks)
    ? append(text, ['hooks', event], undefined, group)
    : append(text, ['hooks'], event, [group])
}

/** Returns whether the settings now mean something else. */
function editSettings(file: string, change: (text: string) => string): boolean {
  const { mark, text = NEW_FILE } = readSettings(file)
  const changed = change(text)
  if (isDeepStrictEqual(JSON.parse(changed), JSON.parse(text))) return false
  if (changed === NEW_FILE) rmSync(file)
  else writeUserFile(file, Buffer.from(mark + changed))
  return true
}

/** The hooks run a copy, which outlives a clone or npx's cache, and whose path stays the same from release to release. */
export function copyHookProgram(home: string, source: string): void {
  const bundles = listFolder(join(source, 'dist')).filter((name) => /^(?:hook|price-table)/.test(name))
  if (!bundles.includes('hook.cjs')) throw new Failure('install-failed', source, { reason: 'not-built' })
  const names = [...bundles.map((name) => join('dist', name)), HOOK_PROGRAM, 'package.json']
  replaceFiles(
    names.map((name) => [join(copyFolder(home), name), readBytes(join(source, name)) ?? Buffer.alloc(0)]),
  )
}

export function addHooks(home: string, agent: HookAgent, source: string): boolean {
  const { events, settingsFile } = AGENTS[agent]
  const file = settingsFile()
  const wanted = Object.entries(events).map(([event, matcher]) => ({
    event,
    group: {
      ...(matcher && { matcher }),
      hooks: [{ type: 'command', command: commandFor(home, agent), timeout: timeoutOf(event) }],
    },
  }))
  return editSettings(file, (text) => {
    const { hooks = {} } = fields(JSON.parse(text))
    const isObject = hooks === fields(hooks) && !Array.isArray(hooks)
    if (
      !isObject ||
      !wanted.every(({ event }) => !(event in fields(hooks)) || Array.isArray(fields(hooks)[event]))
    )
      throw badSettings(file)
    copyHookProgram(home, source)
    // Codex trusts a hook by its place in the file, so hooks that are right stay where they are.
    const present = ownHooks(JSON.parse(text)).map(({ place, group }) => ({ event: place[1], group }))
    const isThere = (each: object): boolean => present.some((other) => isDeepStrictEqual(other, each))
    if (present.length === wanted.length && wanted.every(isThere)) return text
    return wanted.reduce((all, { event, group }) => withGroup(all, event, group), withoutOwn(text))
  })
}

export const removeHooks = (agent: HookAgent): boolean =>
  editSettings(AGENTS[agent].settingsFile(), withoutOwn)
