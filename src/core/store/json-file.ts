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
  /** People edit this file: comments, trailing commas and a blank file are fine. */
  typedByHand?: boolean
  onLoss?: OnLoss
}

export interface Parsed<T> {
  value: T
  damaged: boolean
}

const FORMAT_VERSION = 1

/** An object in a stored file. Unknown fields survive a rewrite, but stay out of the type. */
export function stored<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape) as z.ZodObject<Shape>
}

export function parseFile<T>(file: JsonFile<T>, bytes: Uint8Array | undefined): Parsed<T> {
  if (!bytes) return { value: file.empty(), damaged: false }
  const text = decode(bytes)
  let json: unknown
  try {
    json = JSON.parse(
      file.typedByHand ? stripJsonComments(text, { trailingCommas: true }).trim() || '{}' : text,
    )
  } catch {
    return { value: file.empty(), damaged: true }
  }
  const version = !file.typedByHand && json instanceof Object && 'version' in json ? json.version : undefined
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new Failure(
      'newer-format',
      `${file.name} has format version ${version}; this Tacit reads ${FORMAT_VERSION}`,
    )
  }
  const { value, whole } = salvage(file.schema, json, file.onLoss)
  return { value: value ?? file.empty(), damaged: !whole }
}
