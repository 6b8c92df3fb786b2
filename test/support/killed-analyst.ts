// Analyses turn 1 of conversation `s`, and dies right after renaming the named file into place:
// node killed-analyst.ts <home> <file name>
import fs from 'node:fs'
import { flushCompileCache, syncBuiltinESMExports } from 'node:module'
import { basename } from 'node:path'
import { instantModel } from '../../scripts/lab/instant-model.ts'
import { createTacit } from '../../src/core/operations/create.ts'
import { dispatch } from '../../src/core/operations/table.ts'

// A killed process saves no compile cache, and the next one would strip the types of all core again.
flushCompileCache()
const [home, name] = process.argv.slice(2)
const rename = fs.renameSync
fs.renameSync = (from, to) => {
  rename(from, to)
  if (basename(to) === name) process.kill(process.pid, 'SIGKILL')
}
syncBuiltinESMExports()
await dispatch(createTacit({ home, model: instantModel() }), 'analyze', { sessionId: 's', turn: 1 })
