import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { stopTest } from '../directives/hold-back.ts'
import {
  addDirective,
  approveDirective,
  editDirective,
  findDirective,
  removeDirective,
  requireDirective,
  rescopeDirective,
  resolvePrefix,
  scopeFor,
  switchDirective,
} from '../directives/lifecycle.ts'
import type { Change } from '../directives/lifecycle.ts'
import { receiptOf, whyOf } from '../directives/receipt.ts'
import { applyingTo } from '../directives/scopes.ts'
import { editDirectives } from '../directives/settle.ts'
import { startTest } from '../directives/start-test.ts'
import { fitSteering } from '../directives/steering-text.ts'
import { previewSteering } from '../directives/steering.ts'
import { MAX_TYPED_CHARS, isCut } from '../directives/wording.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Profile } from '../records/profile/schema.ts'
import { scopeOf } from '../records/profile/status.ts'
import { statOf } from '../store/files.ts'
import { id, operation, path } from './operation.ts'

const text = z.string().max(MAX_TYPED_CHARS)
const action = <Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  shape: Shape,
): z.ZodObject<{ action: z.ZodLiteral<Name> } & Shape> => z.object({ action: z.literal(name), ...shape })

const change = z.discriminatedUnion('action', [
  action('add', { text, workspace: path.optional() }),
  action('edit', { id, text }),
  action('toggle', { id, enabled: z.boolean() }),
  action('rescope', { id, workspace: path }),
  action('remove', { id }),
  action('start-trial', { id }),
  action('start-test', { id, workspace: path.optional() }),
  action('stop-test', { id }),
])

function apply(tacit: Tacit, profile: Profile, input: z.output<typeof change>): Change {
  const now = tacit.now()
  if (input.action === 'add') return addDirective(profile, now, input.text, scopeFor(input.workspace))
  const directive = findDirective(profile, input.id)
  if (!directive || directive.status === 'removed') {
    if (input.action === 'remove') return { directive: null }
    throw new Failure('bad-request', 'id', { reason: 'unknown-directive' })
  }
  switch (input.action) {
    case 'edit':
      return editDirective(profile, now, directive, input.text)
    case 'toggle':
      return switchDirective(profile, now, directive, input.enabled)
    case 'rescope':
      return rescopeDirective(profile, now, directive, scopeFor(input.workspace))
    case 'remove':
      return removeDirective(now, directive)
    case 'start-trial':
      return approveDirective(tacit, profile, directive)
    case 'start-test':
      startTest(tacit, profile, directive, input.workspace)
      return { directive }
    case 'stop-test':
      stopTest(tacit, directive)
      return { directive }
  }
}

export const directives = operation({
  input: change,
  empty: (tacit) => ({ profile: readProfile(tacit), steering: previewSteering(tacit, '') }),
  async run(tacit, input) {
    const {
      directive,
      displaced = null,
      duplicate = false,
    } = await tacit.store.write((tx) => editDirectives(tacit, tx, (profile) => apply(tacit, profile, input)))
    return {
      profile: readProfile(tacit),
      steering: previewSteering(tacit, ''),
      directive,
      displaced,
      duplicate,
      shortened: 'text' in input && isCut(input.text),
      noFolder: 'workspace' in input && directive?.workspace !== undefined && !statOf(directive.workspace),
    }
  },
})

export const list = operation({
  input: z.object({ workspace: path.optional() }),
  run(tacit, { workspace }) {
    const all = readProfile(tacit).directives.filter(({ status }) => status !== 'removed')
    const shown = workspace ? applyingTo(all, workspace) : all
    // Each is judged in its own scope, or in the workspace asked for.
    const leftOut = shown.filter((directive) =>
      fitSteering(all, workspace || scopeOf(directive)).leftOut.includes(directive),
    )
    return { directives: shown, leftOut: leftOut.map((directive) => directive.id) }
  },
})

export const find = operation({
  input: z.object({ prefix: id }),
  run: (tacit, { prefix }) => ({ directive: resolvePrefix(readProfile(tacit), prefix) }),
})

export const receipt = operation({
  input: z.object({ id }),
  empty: () => ({ receipt: null }),
  run: (tacit, input) => ({ receipt: receiptOf(tacit, requireDirective(readProfile(tacit), input.id)) }),
})

export const why = operation({
  input: z.object({ id }),
  run: (tacit, input) => ({ why: whyOf(tacit, requireDirective(readProfile(tacit), input.id)) }),
})

export const steering = operation({
  input: z.object({ workspace: path.default('') }),
  run: (tacit, { workspace }) => ({
    workspace: scopeFor(workspace),
    steering: previewSteering(tacit, workspace),
  }),
})
