// The rows of a log are narrowed by hand: a schema would cost more than parsing them.
import { orUndefined } from '../base/failure.ts'

export type Fields = Readonly<Record<string, unknown>>

const NO_FIELDS: Fields = {}

export const fields = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : NO_FIELDS
export const string = (value: unknown): string => (typeof value === 'string' ? value : '')

/** A string, or the text blocks of a list. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return string(content)
  return content
    .flatMap((block) => (fields(block)['type'] === 'text' ? [string(fields(block)['text'])] : []))
    .join('\n')
}

/** Undefined for a line that is not JSON, as when a write was cut short. */
export const parseRow = (line: string): Fields | undefined =>
  orUndefined(() => fields(JSON.parse(line.trim())))

export const list = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fields) : [])

/** The labels of the options in a list of questions to the user. Both agents give them this shape. */
export const labelsIn = (questions: unknown): string[] =>
  list(questions).flatMap(({ options }) => list(options).map(({ label }) => string(label)))
