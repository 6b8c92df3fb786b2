import type { CheckKind } from '../../../core/checks/matching/match.ts'
import type { Conditions } from '../../../core/records/profile/check.ts'

export type Field = keyof Conditions

/** The editor's fields as they are typed, with a line for each entry of a list. */
export type Draft = Record<Field, string>

export const FIELDS: Record<CheckKind, Field[]> = {
  command: ['commands'],
  path: ['paths'],
  text: ['text', 'in'],
  finish: ['after', 'run'],
}

export const KINDS = Object.keys(FIELDS) as CheckKind[]

export const isList = (field: Field): boolean => field !== 'text' && field !== 'run'

export function draftOf(check: Conditions | undefined): Draft {
  const lines = (list: string[] = []): string => list.join('\n')
  return {
    commands: lines(check?.commands),
    paths: lines(check?.paths),
    text: check?.text ?? '',
    in: lines(check?.in),
    after: lines(check?.after),
    run: check?.run ?? '',
  }
}

export function conditionsIn({ commands, paths, text, in: inside, after, run }: Draft): Conditions {
  const list = (lines: string): string[] => lines.split('\n').filter((line) => line.trim() !== '')
  return { commands: list(commands), paths: list(paths), text, in: list(inside), after: list(after), run }
}

export const isFilled = (draft: Draft, kind: CheckKind): boolean =>
  FIELDS[kind].some((field) => draft[field].trim() !== '')
