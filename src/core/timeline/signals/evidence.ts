import { CHINESE } from './chinese.ts'
import type { Cue } from './cues.ts'
import { ENGLISH } from './english/index.ts'
import { HAN } from './normalise.ts'
import type { Rule, Vocabulary } from './vocabulary.ts'

export interface Evidence {
  /** The weight of the strongest phrase found for each cue. */
  weights: Map<Cue, number>
  movesOn: boolean
  handsOver: boolean
}

interface Matcher {
  cue: Cue
  weight: number
  pattern: RegExp
}

type Reader = (words: string, evidence: Evidence) => void

function match(matchers: Matcher[], words: string, weights: Map<Cue, number>): void {
  for (const { cue, weight, pattern } of matchers) {
    if (weight > (weights.get(cue) ?? 0) && pattern.test(words)) weights.set(cue, weight)
  }
}

/** `edge` is what must stand at both ends of a phrase: a word boundary, in a language that has them. */
function reader(vocabulary: Vocabulary, edge: string): Reader {
  const compile = (patterns: string[], flags = ''): RegExp =>
    new RegExp(`${edge}(?:${patterns.join('|')})${edge && '(?![a-z0-9_])'}`, flags)
  const matcher = ([cue, weight, ...patterns]: Rule): Matcher => ({ cue, weight, pattern: compile(patterns) })
  const replies = vocabulary.replies.map(matcher)
  const faults = vocabulary.faults.map(matcher)
  const notClaims = compile(vocabulary.notClaims, 'g')
  const movesOn = compile(vocabulary.movesOn)
  const handsOver = compile(vocabulary.handsOver)
  return (words, evidence) => {
    match(replies, words, evidence.weights)
    match(faults, words.replace(notClaims, '¤'), evidence.weights)
    evidence.movesOn ||= movesOn.test(words)
    evidence.handsOver ||= handsOver.test(words)
  }
}

// Compiled on first use, so that loading the module, or never writing Chinese, costs nothing.
let english: Reader | undefined
let chinese: Reader | undefined

/** What normalised words say for and against being a correction. A message may mix both languages. */
export function gatherEvidence(words: string): Evidence {
  const evidence: Evidence = { weights: new Map(), movesOn: false, handsOver: false }
  if (/[a-z]{2}/.test(words)) (english ??= reader(ENGLISH, '\\b'))(words, evidence)
  if (HAN.test(words)) (chinese ??= reader(CHINESE, ''))(words, evidence)
  return evidence
}
