import { randomBytes } from 'node:crypto'
import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'

/** Made at run time, so that no scanner finds a key in the repository. */
export const fakeKey = () => ['sk', randomBytes(16).toString('hex')].join('-')

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))

export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
}

/** Every file under a folder, the database included, as one text to search. */
export const allBytes = (folder) =>
  filesUnder(folder)
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n')
