import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import { currentCheck } from '../directives/check-state.ts'
import { EXPORT_VERSION } from '../directives/import/entries.ts'
import { importDirectives } from '../directives/import/import.ts'
import { exportTo, ruleFileAt, setShared } from '../directives/sharing/share.ts'
import { noticeShared } from '../learning/offers.ts'
import { conditionsOf } from '../records/profile/check.ts'
import { profileDamage, readProfile } from '../records/profile/profile.ts'
import { partFor } from '../records/profile/schema.ts'
import { isLive } from '../records/profile/status.ts'
import { MAX_FILE_BYTES } from '../store/user-files.ts'
import { id, operation, path } from './operation.ts'

const dryRun = z.boolean().default(false)

/** The live directives, without their evidence: an export is made to be shared. */
export const exportAll = operation({
  run(tacit) {
    const live = readProfile(tacit).directives.filter(isLive)
    // An empty export of a damaged profile would pass for "you have no directives".
    const damage = live.length === 0 && profileDamage(tacit)
    if (damage) throw new Failure('damaged-profile', damage.file)
    const directives = live.map((directive) => {
      const { overrides, check } = directive
      return {
        ...partFor('export', directive),
        /** The texts of the wider directives to which it is an exception. */
        exceptionTo: overrides && live.filter((each) => overrides.includes(each.id)).map(({ text }) => text),
        /** Without its state. A suspended check is left out. */
        check: check && currentCheck(directive) && conditionsOf(check),
      }
    })
    return { format: 'tacit-directives', version: EXPORT_VERSION, directives }
  },
})

export const importText = operation({
  input: z.object({
    text: z.string().max(MAX_FILE_BYTES),
    workspace: path.optional(),
    skip: z.array(z.int()).default([]),
    pick: z.array(z.int()).default([]),
    /** The user gave the text as one rule on each line, so none of them is a title. */
    typed: z.boolean().default(false),
    dryRun,
  }),
  async run(tacit, input) {
    const { importable: readCheck } = await import('../checks/try.ts')
    const { entries, ...rest } = await importDirectives(tacit, input.text, { ...input, readCheck })
    const added = entries.filter(({ outcome }) => outcome === 'added').length
    return { dryRun: input.dryRun, added, skipped: entries.length - added, entries, ...rest }
  },
})

/** Adds a directive for each line. Unlike an import it fails if a line is refused, but the other lines stay added. */
export const addLines = operation({
  input: importText.input,
  async run(tacit, input, signal) {
    const result = await importText.run(tacit, { ...input, typed: true }, signal)
    if (result.entries.length === 0) throw new Failure('bad-request', 'text')
    for (const { outcome, line } of result.entries) {
      if (outcome === 'too-long') throw new Failure('bad-request', `line ${line}`, result)
      if (outcome === 'directive-policy' || outcome === 'scope-full')
        throw new Failure(outcome, `line ${line}`, result)
    }
    return result
  },
})

export const readDocument = operation({
  input: z.object({ text: z.string().max(MAX_FILE_BYTES).regex(/\S/), workspace: path.default('') }),
  run: async (tacit, { text, workspace }) =>
    (await import('../learning/read-rules.ts')).readRules(tacit, text, workspace),
})

export const agentsMd = operation({
  input: z.object({
    file: path,
    workspaceOnly: z.boolean().default(false),
    withGlobal: z.boolean().default(false),
    sync: z.boolean().default(false),
    dryRun,
  }),
  async run(tacit, { file, dryRun: dry, ...options }) {
    const at = ruleFileAt(file)
    if (dry) return exportTo(tacit, at, options)
    // A line that a teammate has just changed must not be written again in its old wording.
    await noticeShared(tacit, '', [at])
    return tacit.store.write((tx) => exportTo(tacit, at, options, tx))
  },
})

export const share = operation({
  input: z.object({
    ids: z.array(id).min(1),
    shared: z.boolean(),
    /** Says which worktree is meant, and for a global rule which repository. */
    cwd: path.default(''),
    withGlobal: z.boolean().default(false),
  }),
  run: async (tacit, { ids, ...options }) => ({
    files: await tacit.store.write((tx) => setShared(tacit, tx, ids, options)),
  }),
})
