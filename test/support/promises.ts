import { openItems } from '../../src/core/records/inbox.ts'
import { readProfile } from '../../src/core/records/profile/profile.ts'
import { WORD, storedWords } from './echo-model.ts'
import { USAGE } from './world.ts'

export const CAP = 6
export const LIMIT_USD = 0.02
/** A flat price, so that the cost of a call does not depend on where the clock jumps to. */
export const RATES = { cacheHit: 0.01, cacheMiss: 0.1, output: 0.4 }
export const CALL_USD =
  (USAGE.inputTokens * RATES.cacheMiss +
    USAGE.cacheReadTokens * RATES.cacheHit +
    USAGE.outputTokens * RATES.output) /
  1e6

/** A model of what Tacit has promised a user about privacy and money, against which calls and the store are checked. */
export class Promises {
  world
  violations = []
  forgotten = new Set()
  excluded = new Set()
  workspaceOf = new Map()
  /** Words of global directives. Those are in every system prompt, so an exclusion does not hold them back. */
  global = new Set()
  paused = false
  /** Each turn that is typed while paused has a word of its own. */
  typedPaused = new Set()
  ruleFiles = new Set()
  draining = false
  served = { attempts: 0, billedCalls: 0 }
  today = { day: '', analyses: 0, usd: 0 }

  noteGlobalWords() {
    const { tacit } = this.world
    const rules = [
      ...readProfile(tacit).directives.filter(({ workspace }) => !workspace),
      ...openItems(tacit).filter(({ scope }) => !scope),
    ]
    for (const { text } of rules) for (const word of text.match(WORD) ?? []) this.global.add(word)
  }

  checkRequest({ kind, messages }) {
    this.noteGlobalWords()
    const fail = (what) => this.violations.push(`${kind} ${what}: ${messages.join('\n')}`)
    for (const word of new Set<string>(messages.join().match(WORD))) {
      if (this.forgotten.has(word)) fail(`sent the forgotten ${word}`)
      if (this.typedPaused.has(word)) fail(`sent ${word}, which was typed while paused`)
      if (this.excluded.has(this.workspaceOf.get(word)) && !this.global.has(word))
        fail(`sent the excluded ${word}`)
    }
    if (this.draining && this.paused) fail('was made while paused')
  }

  async check() {
    const { violations, today, served } = this
    for (const [word, place] of storedWords(this.world, this.ruleFiles))
      if (this.forgotten.has(word) || this.typedPaused.has(word))
        violations.push(`the forgotten or paused ${word} is in ${place}`)
    if (today.analyses > CAP) violations.push(`${today.analyses} automatic analyses on ${today.day}`)
    if (today.usd > LIMIT_USD) violations.push(`$${today.usd} spent on ${today.day}`)
    const { attempts, billedCalls, usdKnown } = (await this.world.ask('usage')).lifetime
    const isEqual = attempts === served.attempts && billedCalls === served.billedCalls
    if (!isEqual || Math.abs(usdKnown - billedCalls * CALL_USD) > 1e-9)
      violations.push(
        `the ledger has ${JSON.stringify({ attempts, billedCalls, usdKnown })}, the model served ${JSON.stringify(served)}`,
      )
  }
}
