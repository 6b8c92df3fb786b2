import { join } from 'node:path'
import { storeFailure } from './database.ts'
import { listFolder, readBytes, replaceFiles, statOf } from './files.ts'
import { lastGoodName, parseFile } from './json-file.ts'
import type { JsonFile, Parsed } from './json-file.ts'
import type { Problems } from './problems.ts'

const CACHED_FILES = 16

/** Sets a value, and evicts the oldest when there are too many. */
function keep<T>(files: Map<string, T>, name: string, value: T): void {
  files.delete(name)
  for (const oldest of files.set(name, value).keys()) if (files.size > CACHED_FILES) files.delete(oldest)
}

/** Reads the store's JSON files. Each read goes to the disk, but bytes that have not changed are not parsed again. */
export class JsonFiles {
  readonly #root: string
  readonly #problems: Problems
  readonly #cache = new Map<string, { bytes: Buffer | undefined; parsed: Parsed<unknown> }>()

  constructor(root: string, problems: Problems) {
    this.#root = root
    this.#problems = problems
  }

  list(folder: string): string[] {
    return listFolder(join(this.#root, folder))
  }

  bytes(name: string): Buffer | undefined {
    try {
      return readBytes(join(this.#root, name))
    } catch (error) {
      throw storeFailure(error, join(this.#root, name))
    }
  }

  /** `parsed` is shared between callers. `isNew` is false if the last load saw the same bytes. */
  load<T>(file: JsonFile<T>): { parsed: Parsed<T>; bytes: Buffer | undefined; isNew: boolean } {
    const bytes = this.bytes(file.name)
    const last = this.#cache.get(file.name)
    const same = last && (bytes && last.bytes ? bytes.equals(last.bytes) : bytes === last.bytes)
    const parsed =
      same && last.parsed.fallback !== 'last-good' ? (last.parsed as Parsed<T>) : this.parse(file, bytes)
    keep(this.#cache, file.name, { bytes, parsed })
    return { parsed, bytes, isNew: !same }
  }

  /** Returns a value that the caller may change. */
  parse<T>(file: JsonFile<T>, bytes: Buffer | undefined): Parsed<T> {
    const last = this.#cache.get(file.name)
    if (bytes && last?.bytes?.equals(bytes) && !last.parsed.damaged)
      return structuredClone(last.parsed) as Parsed<T>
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
