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

/** Empty for a file that has gone since it was listed, as a running harness's journal and temporary files do. */
function bytesOf(path) {
  try {
    return readFileSync(path)
  } catch (error) {
    if (error.code === 'ENOENT') return Buffer.alloc(0)
    throw error
  }
}

/** The names of the files under a folder, the database included, that hold any of the texts. */
export function filesHolding(folder, ...texts) {
  return filesUnder(folder).filter((path) => texts.some((text) => bytesOf(path).includes(text)))
}
