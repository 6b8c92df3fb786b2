import type { Input, Output } from '../table.ts'
import type { T, Toned } from './parts.ts'
import { sideEffects } from './sentences.ts'
import { testResult, whyQueued } from './directive.ts'

export interface OutcomeView {
  /** What happened, in a word or two. */
  done: Toned
  /** All else that the user should know of it. */
  notes: string[]
}

/** What a change to a directive really did, which may be less than was asked. */
export function outcomeView(t: T, input: Input<'directives'>, result: Output<'directives'>): OutcomeView {
  const { directive, profile } = result
  const notes = sideEffects(t, result)
  if (input.action === 'start-trial' && directive?.status === 'queued') {
    return {
      done: { text: t('done.trialWaits'), tone: 'warn' },
      notes: [whyQueued(t, directive, profile.directives, false), ...notes],
    }
  }
  notes.push(...result.files.map((path) => t('share.file', { path })))
  if (input.action === 'start-test') notes.push(t('test.about'))
  if (input.action === 'stop-test' && directive?.test) {
    const { verdict, figures } = testResult(t, directive.test)
    notes.push(verdict.text, ...figures)
  }
  const done = input.action === 'toggle' ? (input.enabled ? 'enable' : 'disable') : input.action
  return { done: { text: t(`done.${result.duplicate ? 'kept' : done}`), tone: 'good' }, notes }
}

export const dismissedView = (t: T, { dismissed, left }: Output<'inbox-dismiss'>): OutcomeView => ({
  done: { text: t('inbox.dismissedMany', { n: dismissed.length }), tone: 'good' },
  notes: left > 0 ? [t('inbox.dismissLeft', { n: left })] : [],
})
