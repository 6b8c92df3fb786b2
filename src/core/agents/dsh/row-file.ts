import { parseDocument } from 'yaml'
import * as z from 'zod'
import { SETTING_KEYS, isSettingKey } from '../../base/settings.ts'
import type { RowGap } from '../../base/settings.ts'

/** What one file of patches sets on Tacit's row. */
export interface Layer {
  config?: unknown
  disabled?: unknown
  gap?: RowGap | undefined
}

/** Stands for a `!!js` value, which only the harness can evaluate. */
class Expression {}

const EXPRESSION = { tag: 'tag:yaml.org,2002:js', resolve: () => new Expression() }

const entry = z.looseObject({ id: z.unknown().optional(), insert: z.array(z.unknown()).optional() })

function rowsIn(entries: unknown[]): Layer[] {
  return entries.flatMap((each) => {
    const { id, insert, ...rest } = entry.parse(each)
    if (insert) return rowsIn(insert)
    const isOurs = id === 'tacit' || rest['name'] === 'dsh-tacit'
    // The harness silently ignores both mistakes, which could lose an exclusion.
    if (isOurs ? Object.keys(rest).some(isSettingKey) : /^(?:dsh-)?tacit$/i.test(String(id)))
      throw new Error('A misplaced setting')
    return isOurs ? [rest] : []
  })
}

const holdsExpression = (value: unknown): boolean =>
  value instanceof Expression || (value instanceof Object && Object.values(value).some(holdsExpression))

function withoutExpressions(file: string, config: unknown): { config: unknown; gap: RowGap | undefined } {
  if (!holdsExpression(config)) return { config, gap: undefined }
  const entries = Object.entries(config as object)
  const keys =
    config instanceof Expression
      ? SETTING_KEYS
      : entries.filter(([, value]) => holdsExpression(value)).map(([key]) => key)
  return {
    config: Object.fromEntries(entries.filter(([, value]) => !holdsExpression(value))),
    gap: { file, cause: 'expression', line: 0, keys },
  }
}

/** As in the harness, a later `config` replaces an earlier one whole. */
export function readRowFile(file: string, text: string): Layer {
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), { customTags: [EXPRESSION], merge: true })
  try {
    if (document.errors.length === 0) {
      const row: Layer = Object.assign({}, ...rowsIn(z.array(z.unknown()).parse(document.toJS() ?? [])))
      return 'config' in row ? { ...row, ...withoutExpressions(file, row.config) } : row
    }
  } catch {
    // It is YAML, but not a list of patches that the harness would apply.
  }
  return {
    gap: { file, cause: 'broken', line: document.errors[0]?.linePos?.[0].line ?? 0, keys: SETTING_KEYS },
  }
}
