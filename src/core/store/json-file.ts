import { join } from 'node:path'
import stripJsonComments from 'strip-json-comments'
import * as z from 'zod'
import { newerFormat, orUndefined } from '../base/failure.ts'
import { keepLatest } from '../base/latest.ts'
import { decode } from '../base/text/decode.ts'
import { namingFailures } from './database.ts'
import { readBytes, replaceFiles, settledStamp, statOf } from './files.ts'
import type { Problems } from './problems.ts'

export interface JsonFile<T> {
  /** The path under the store's folder. */
  name: string
  schema: z.ZodType<T>
  /** The value of a file that is missing or cannot be read. */
  empty(): T
  /** People edit this file: comments and trailing commas are fine. A blank file was cut, and is damaged. */
  typedByHand?: boolean
  /** A copy is kept as `<name>.last-good`, and is used while the file itself cannot be parsed. */
  keepsLastGood?: boolean
  onLoss?: OnLoss
}

export interface Parsed<T> {
  value: T
  damaged: boolean
  /** What `value` is when nothing in the file could be read. */
  fallback?: 'last-good' | 'empty'
}

const FORMAT_VERSION = 1
/** For a shorter text, zod takes longer to compile a parser than the parser saves. */
const COMPILED_FROM = 64 * 1024

/** An object in a stored file. Unknown fields survive a rewrite, but stay out of the type. */
export function stored<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape) as z.ZodObject<Shape>
}

export const lastGoodName = (name: string): string => `${name}.last-good`

/** Undefined if the text is not JSON. A lenient parse accepts comments and trailing commas. */
export function parseJson(text: string, lenient = false): unknown {
  return orUndefined(() =>
    JSON.parse(lenient ? stripJsonComments(text, { trailingCommas: true }).trim() : text),
  )
}

function validate<T>(file: JsonFile<T>, text: string, lenient = false): Parsed<T> | undefined {
  const json = parseJson(text, lenient)
  if (json === undefined) return undefined
  const version = !file.typedByHand && json instanceof Object && 'version' in json ? json.version : undefined
  if (typeof version === 'number' && version > FORMAT_VERSION)
    throw newerFormat(file.name, version, FORMAT_VERSION)
  return salvage(file, json, text.length < COMPILED_FROM)
}

/** `readLastGood` is called only if the file keeps such a copy and nothing in `bytes` can be read. */
function parseFile<T>(file: JsonFile<T>, bytes: Buffer, readLastGood: () => Buffer | undefined): Parsed<T> {
  const text = decode(bytes)
  const parsed = validate(file, text, file.typedByHand)
  if (parsed) return parsed
  if (file.keepsLastGood) {
    const copy = readLastGood()
    const lastGood = copy && validate(file, decode(copy))
    if (lastGood) return { value: lastGood.value, damaged: true, fallback: 'last-good' }
    // Earlier releases kept no copy. A stray comma must not cost their users everything.
    const tolerated = validate(file, text, true)
    if (tolerated) return { value: tolerated.value, damaged: true }
  }
  return { value: file.empty(), damaged: true, fallback: 'empty' }
}

type Container = Record<PropertyKey, unknown>

const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null

/** Called for each removed field, so that a file can correct a default that would be unsafe. */
type OnLoss = (holder: Container, key: PropertyKey) => void

/** Removes the value at `path`. If that is already missing, it removes the nearest parent instead. */
function takeOut(root: unknown, path: readonly PropertyKey[], onLoss?: OnLoss): boolean {
  const [key, ...rest] = path
  if (key === undefined || !isContainer(root) || !Object.hasOwn(root, key)) return false
  if (takeOut(root[key], rest, onLoss)) return true
  if (Array.isArray(root)) root.splice(Number(key), 1)
  else delete root[key]
  onLoss?.(root, key)
  return true
}

/**
 * Parses as much of `json` as fits the schema: a bad field falls back to its default, and an entry
 * that cannot do without it is left out. Undefined when nothing can be kept. Changes `json`.
 */
function salvage<T>({ schema, onLoss }: JsonFile<T>, json: unknown, jitless: boolean): Parsed<T> | undefined {
  for (let damaged = false; ; damaged = true) {
    const result = schema.safeParse(json, { jitless })
    if (result.success) return { value: result.data, damaged }
    // In reverse order, and one removal for each list entry, so that a removal never shifts a later path.
    const paths = result.error.issues.map(({ path }) => path).toReversed()
    const entryOf = (path: PropertyKey[]): string =>
      path.slice(0, path.findIndex((key) => typeof key === 'number') + 1 || path.length).join('.')
    const removals = [...new Map(paths.map((path) => [entryOf(path), path])).values()]
    if (!removals.map((path) => takeOut(json, path, onLoss)).includes(true)) return undefined
  }
}

const CACHED_FILES = 16

/** Reads the store's JSON files. Each load looks at the disk, but a file that has not changed is not parsed again. */
export class JsonFiles {
  readonly #root: string
  readonly #problems: Problems
  readonly #cache = new Map<string, { stamp: string; bytes: Buffer | undefined; parsed: Parsed<unknown> }>()

  constructor(root: string, problems: Problems) {
    this.#root = root
    this.#problems = problems
  }

  bytes(name: string): Buffer | undefined {
    const path = join(this.#root, name)
    return namingFailures(path, () => readBytes(path))
  }

  /** `parsed` is shared between callers. `isNew` is false if the last load saw the same bytes. */
  load<T>(file: JsonFile<T>): { parsed: Parsed<T>; bytes: Buffer | undefined; isNew: boolean } {
    const path = join(this.#root, file.name)
    const [last, stamp] = [this.#cache.get(file.name), namingFailures(path, () => settledStamp(path))]
    const bytes = stamp && stamp === last?.stamp ? last.bytes : this.bytes(file.name)
    const same = last && (bytes === last.bytes || (bytes && last.bytes?.equals(bytes)))
    const parsed =
      same && last.parsed.fallback !== 'last-good' ? (last.parsed as Parsed<T>) : this.parse(file, bytes)
    keepLatest(this.#cache, CACHED_FILES, file.name, { stamp, bytes, parsed })
    return { parsed, bytes, isNew: !same }
  }

  /** Returns a value that the caller may change. */
  parse<T>(file: JsonFile<T>, bytes: Buffer | undefined): Parsed<T> {
    if (!bytes) return { value: file.empty(), damaged: false }
    const last = this.#cache.get(file.name)
    if (last?.bytes?.equals(bytes) && !last.parsed.damaged) return structuredClone(last.parsed) as Parsed<T>
    return parseFile(file, bytes, () => this.bytes(lastGoodName(file.name)))
  }

  /** Keeps a damaged file's bytes beside it, and tells the user. */
  setAside(name: string, bytes: Buffer, { fallback }: Parsed<unknown>): void {
    const checksum = process.getBuiltinModule('node:zlib').crc32(bytes).toString(16)
    const copy = join(this.#root, `${name}.damaged-${checksum}`)
    if (!statOf(copy)) replaceFiles([[copy, bytes]])
    this.#problems.record(fallback === 'last-good' ? 'last-good-used' : 'damaged-file', copy)
  }
}
