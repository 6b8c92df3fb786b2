import stripJsonComments from 'strip-json-comments'
import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import { decode } from '../base/text/decode.ts'
import { salvage } from './salvage.ts'
import type { OnLoss } from './salvage.ts'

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

/** An object in a stored file. Unknown fields survive a rewrite, but stay out of the type. */
export function stored<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape) as z.ZodObject<Shape>
}

export const lastGoodName = (name: string): string => `${name}.last-good`

/** Undefined if the text is not JSON. A lenient parse accepts comments and trailing commas. */
function parseJson(text: string, lenient: boolean): unknown {
  try {
    return JSON.parse(lenient ? stripJsonComments(text, { trailingCommas: true }).trim() : text)
  } catch {
    return undefined
  }
}

function validate<T>(file: JsonFile<T>, json: unknown): Parsed<T> | undefined {
  if (json === undefined) return undefined
  const version = !file.typedByHand && json instanceof Object && 'version' in json ? json.version : undefined
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new Failure(
      'newer-format',
      `${file.name} has format version ${version}; this Tacit reads ${FORMAT_VERSION}`,
    )
  }
  const { value, whole } = salvage(file.schema, json, file.onLoss)
  return value === undefined ? undefined : { value, damaged: !whole }
}

/** `readLastGood` is called only if the file keeps such a copy and nothing in `bytes` can be read. */
export function parseFile<T>(
  file: JsonFile<T>,
  bytes: Uint8Array | undefined,
  readLastGood?: () => Uint8Array | undefined,
): Parsed<T> {
  if (!bytes) return { value: file.empty(), damaged: false }
  const text = decode(bytes)
  const parsed = validate(file, parseJson(text, file.typedByHand ?? false))
  if (parsed) return parsed
  if (file.keepsLastGood) {
    const copy = readLastGood?.()
    const lastGood = copy && validate(file, parseJson(decode(copy), false))
    if (lastGood) return { value: lastGood.value, damaged: true, fallback: 'last-good' }
    // Earlier releases kept no copy. A stray comma must not cost their users everything.
    const tolerated = validate(file, parseJson(text, true))
    if (tolerated) return { value: tolerated.value, damaged: true }
  }
  return { value: file.empty(), damaged: true, fallback: 'empty' }
}
