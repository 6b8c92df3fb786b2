import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

// Made-up rows in the formats of other agents' logs.

const iso = (time: number): string => new Date(time).toISOString()

export function claudeRow(
  sessionId: string,
  cwd: string,
  time: number,
  content: unknown,
  rest: object = {},
): object {
  const message = { role: 'user', content }
  return {
    type: 'user',
    uuid: `${sessionId}-${time}`,
    sessionId,
    cwd,
    timestamp: iso(time),
    isSidechain: false,
    message,
    ...rest,
  }
}

export function codexRow(time: number, type: string, payload: object): object {
  return { timestamp: iso(time), type, payload }
}

export const jsonLines = (rows: readonly (object | string)[]): string =>
  rows.map((row) => `${typeof row === 'string' ? row : JSON.stringify(row)}\n`).join('')

export function writeLogFile(path: string, content: string | Buffer): string {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}
