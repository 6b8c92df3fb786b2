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

/** The names of the files under a folder, the database included, that hold any of the texts. */
export function filesHolding(folder, ...texts) {
  return filesUnder(folder).filter((path) => texts.some((text) => readFileSync(path).includes(text)))
}
