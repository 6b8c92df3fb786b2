// A directive as every list shows it: its badges, what is said under it, and what can be done to it.

import type { Named } from '../../records/inbox.ts'
import type { Directive, FieldFor, HoldBackTest } from '../../records/profile/schema.ts'
import { isLive, isTaught, isUnderTest, scopeOf, whyNotShared } from '../../records/profile/status.ts'
import type { directives, list as listed } from '../directives.ts'
import type { InputOf, OutputOf } from '../operation.ts'
import type { state } from '../state.ts'
import { checkLine } from './check.ts'
import { joined, lastName, present, sentences } from './parts.ts'
import type { T, Tone, Toned } from './parts.ts'
import { describeRetirement, describeTest, describeTrial } from './sentences.ts'

export type State = OutputOf<typeof state>

/** Names a scope: a workspace's path, or '' for the global one. */
export type ScopeName = (scope: string) => string

/** Names a scope by the label that every screen gives its workspace. */
export function scopeNames(t: T, { workspaces }: Pick<State, 'workspaces'>): ScopeName {
  const labels = new Map(workspaces.map(({ cwd, label }) => [cwd, label]))
  return (scope) => (scope ? (labels.get(scope) ?? scope) : t('scope.global'))
}

export type Tagged = Pick<Directive, FieldFor<'tag'>>

/** A rule's folder, exceptions, last day and branch, for a screen with no column for them. Empty if it has none. */
export function describeValidity(t: T, rule: Tagged): string {
  const { workspace = '', exceptIn = [] } = rule
  const nameOf: ScopeName = (path) =>
    path && path === workspace ? t('directive.onlyIn', { name: lastName(path) }) : lastName(path)
  // An exception in its own scope is one for a time or a branch, which that rule's line says.
  return describeTags(t, { ...rule, exceptIn: exceptIn.filter((path) => path && path !== workspace) }, nameOf)
}

/** A rule for a list of plain lines. */
export const withValidity = (t: T, rule: Tagged & { text: string }): string =>
  describeValidity(t, rule) ? `${rule.text} (${describeValidity(t, rule)})` : rule.text

/** The badges that say where and when a directive applies, by the field that they show. */
export function tagsOf(
  t: T,
  { workspace = '', exceptIn = [], until, branch, temporary }: Tagged,
  scopeName: ScopeName,
): Record<keyof Tagged, Toned[]> {
  const tag = (text: string | false | undefined): Toned[] => (text ? [{ text, tone: 'warn' }] : [])
  return {
    workspace: [{ text: scopeName(workspace), tone: workspace ? 'info' : 'plain' }],
    until: tag(until && t('directive.until', { day: until })),
    branch: tag(branch && t('directive.branch', { branch })),
    temporary: tag(temporary && t('directive.temporary')),
    exceptIn: exceptIn.flatMap((folder) => tag(t('directive.exceptIn', { scope: scopeName(folder) }))),
  }
}

export function describeTags(t: T, directive: Tagged, scopeName: ScopeName): string {
  const tags = Object.values(tagsOf(t, directive, scopeName)).flat()
  return joined(...tags.map(({ text }) => text))
}

const STATUS_TONES = {
  queued: 'plain',
  candidate: 'info',
  active: 'good',
  retired: 'bad',
  removed: 'plain',
} as const

export interface Standing {
  /** Its status, or "off" if the user switched it off. */
  status: Toned
  /** Who made it. */
  source: string
  flags: Toned[]
}

/** The badges of a directive. `leftOut` says that the steering has no room for it. */
export function standingOf(t: T, directive: Directive, leftOut = false, isShared = false): Standing {
  const live = isLive(directive)
  const flags: [shown: boolean | undefined, text: string, tone: Tone][] = [
    [live && directive.notWorking, t('directive.notWorking'), 'bad'],
    [isUnderTest(directive), t('directive.underTest'), 'info'],
    [leftOut, t('directive.leftOut'), 'warn'],
    [isShared, t('directive.shared'), 'info'],
  ]
  return {
    status:
      live && !directive.enabled
        ? { text: t('directive.off'), tone: 'plain' }
        : { text: t(`status.${directive.status}`), tone: STATUS_TONES[directive.status] },
    source: t(`source.${directive.origin ?? directive.source}`),
    flags: flags.flatMap(([shown, text, tone]) => (shown ? [{ text, tone }] : [])),
  }
}

/** What a queued directive waits for. `all` is every directive of the profile. */
export function whyQueued(t: T, directive: Directive, all: Directive[], reviewCandidates: boolean): string {
  if (isTaught(directive)) return t(`inbox.reason.${directive.flagged ?? 'approval'}`)
  if (reviewCandidates && !directive.approvedAt) return t('queued.approval')
  const onTrial = all.find((other) => other.status === 'candidate' && scopeOf(other) === scopeOf(directive))
  return onTrial ? t('queued.slot', { text: onTrial.text }) : t('directive.noRoom')
}

const VERDICT_TONES = { 'not-enough-evidence': 'plain', helps: 'good', harms: 'bad' } as const

/** A hold-back test's verdict, and its figures once it has counted a turn. */
export function testResult(t: T, test: HoldBackTest): { verdict: Toned; figures: string[] } {
  const [text = '', ...figures] = describeTest(t, test)
  return {
    verdict: { text, tone: VERDICT_TONES[test.verdict] },
    figures: test.with.turns + test.without.turns > 0 ? figures : [],
  }
}

export interface DirectiveAction {
  label: string
  /** What to send to the operation `directives`. */
  input: InputOf<typeof directives>
  /** What to ask first. */
  confirm?: { question: string; about: string }
}

/** Undefined while an action does not apply. Editing and the check always do, and each needs a form. */
type Actions = Record<'toggle' | 'remove', DirectiveAction> &
  Record<'trial' | 'test' | 'share', DirectiveAction | undefined>

function actionsOn(t: T, directive: Directive, isShared: boolean): Actions {
  const { id, text, status, enabled, approvedAt } = directive
  const startTrial = status === 'queued' && !(approvedAt > 0 && enabled)
  const startTest = status === 'active' && enabled
  const asked = (
    action: 'start-test' | 'stop-test' | 'remove' | 'share' | 'unshare',
    lead = '',
  ): DirectiveAction => ({
    label: t(`action.${action}`),
    input: { action, id },
    confirm: {
      question: t(`action.${action}.question`),
      about: sentences(t, lead, t(`action.${action}.about`)),
    },
  })
  return {
    toggle: {
      label: t('action.toggle', { text }),
      input: { action: 'toggle', id, enabled: !(enabled && isLive(directive)) },
    },
    trial: startTrial ? { label: t('action.start-trial'), input: { action: 'start-trial', id } } : undefined,
    test: isUnderTest(directive)
      ? asked('stop-test')
      : startTest
        ? asked('start-test', t('test.about'))
        : undefined,
    share: isShared
      ? asked('unshare')
      : directive.workspace && !whyNotShared(directive)
        ? asked('share')
        : undefined,
    remove: asked('remove'),
  }
}

export interface DirectiveView extends Named, Standing {
  /** Where and when it applies. The first is its scope. */
  tags: Toned[]
  check: ReturnType<typeof checkLine>
  /** Its trial, what it waits for, why it was retired, or that it does not fit. */
  notes: string[]
  test: ReturnType<typeof testResult> | undefined
  actions: Actions
}

export function directiveView(
  t: T,
  directive: Directive,
  list: OutputOf<typeof listed>,
  state: State,
  scopeName = scopeNames(t, state),
): DirectiveView {
  const { id, text, status, enabled, trial, test, retirement, retiredReason } = directive
  const { config, profile } = state
  const leftOut = list.leftOut.includes(id)
  const isShared = id in list.shared
  return {
    id,
    text,
    ...standingOf(t, directive, leftOut, isShared),
    // The list also counts the exceptions that narrower directives make.
    tags: Object.values(tagsOf(t, { ...directive, exceptIn: list.exceptions[id] }, scopeName)).flat(),
    check: checkLine(t, directive, config.armChecks),
    notes: present(
      status === 'candidate' && trial && describeTrial(t, trial, config.directiveTrialTurns),
      status === 'queued' && enabled && whyQueued(t, directive, profile.directives, config.reviewCandidates),
      retiredReason && describeRetirement(t, retirement, retiredReason),
      leftOut && t('directive.noRoom'),
    ),
    test: test && testResult(t, test),
    actions: actionsOn(t, directive, isShared),
  }
}
