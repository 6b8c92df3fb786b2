import { basename } from 'node:path'
import { distil } from '../../src/core/learning/distillation/distil.ts'
import { openItems } from '../../src/core/records/inbox.ts'
import { readProfile } from '../../src/core/records/profile/profile.ts'
import { isLive } from '../../src/core/records/profile/status.ts'
import { noteProviders } from '../../src/core/records/providers.ts'
import { addUndistilled, writeReport } from '../../src/core/records/reports/reports.ts'
import { withRun } from '../../src/core/usage/open-run.ts'
import type { Measure } from '../case.ts'
import type { Finding, Words } from '../grade.ts'
import { seedId } from '../stage.ts'
import type { Seed, Stage } from '../stage.ts'

/** A corrected turn, as its analysis reported it. */
export type Corrected = [workspace: string, prompt: string, correction: string, finding: string]

export interface DistillationCase {
  directives?: Seed[]
  /** Oldest first. */
  corrections: Corrected[]
  /** `workspace` is a name, or '' for everywhere. */
  distils: (Words & { workspace?: string; replaces?: string[] })[]
}

function fileReports(stage: Stage, corrections: readonly Corrected[]): Promise<void> {
  const { tacit, route } = stage
  return tacit.store.write((tx) => {
    for (const [index, [workspace, prompt, followUp, what]] of corrections.entries()) {
      const sessionId = `conversation-${index + 1}`
      writeReport(tacit, tx, sessionId, {
        ok: true,
        turn: 1,
        time: tacit.now() - corrections.length + index,
        model: route.model,
        problems: [{ kind: 'unstated-preference', severity: 'medium', what, why: '' }],
        improvedPrompt: prompt,
        explanation: '',
        trigger: 'correction',
        promptExcerpt: prompt,
        followUp,
        cwd: stage.workspace(workspace),
      })
      addUndistilled(tx, sessionId, 1)
      // A report goes only to a provider that its workspace has used.
      noteProviders(tacit, tx, stage.workspace(workspace), [route])
    }
  })
}

/** A finding is a directive that is new or reworded, or one that was put in the inbox. */
export const distillation: Measure<DistillationCase> = {
  wanted: ({ distils }) =>
    distils.map(({ workspace, replaces = [], ...words }) => ({ facts: { workspace, replaces }, words })),
  async ask(stage, { directives = [], corrections }) {
    const { tacit, route } = stage
    await stage.seed(directives)
    await fileReports(stage, corrections)
    await withRun(tacit, { type: 'directive-distillation', trigger: 'auto' }, async (run) => ({
      done: await distil(tacit, run, route, ''),
    }))
    const live = readProfile(tacit).directives.filter(isLive)
    const replaces = [...directives.keys()].map(seedId).filter((id) => !live.some((each) => each.id === id))
    return [
      ...live
        .filter(({ distillationRunId }) => distillationRunId)
        .map(({ text, workspace = '' }): Finding => ({
          facts: { workspace: basename(workspace), replaces },
          text,
        })),
      ...openItems(tacit).map((item) => ({
        facts: {
          workspace: basename(item.scope),
          replaces: item.replaces.map(({ id }) => id),
          inbox: item.reason,
        },
        text: item.text,
      })),
    ]
  },
}
