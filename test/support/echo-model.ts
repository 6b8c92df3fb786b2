// A model that repeats the user's words in every answer, as a real one may. Each conversation's word matches WORD.
import { existsSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { filesUnder } from './files.ts'

export const WORD = /zq[a-z]{5}qz/g

const wordsIn = (value) => [...new Set(JSON.stringify(value ?? '').match(WORD))].join(' ')

function analysis({ directives = [], ...turn }, random) {
  const words = wordsIn(turn)
  const cited = directives.filter(() => random() < 0.3)
  const kind =
    random() < 0.1
      ? `about ${wordsIn(turn.prompt)}`
      : ['vague-goal', 'missing-context'][Math.floor(random() * 2)]
  return {
    wasCorrection: turn.followUp ? random() < 0.9 : undefined,
    fallsUnder: cited.map(({ id }) => id),
    problems: [{ kind, severity: 'high', what: `It ignored ${words} ${wordsIn(cited)}`, why: words }],
    improvedPrompt: `${turn.prompt} ${words}`,
    explanation: words,
  }
}

function teachings({ messages, directives, noticed }, random) {
  const known = [...directives, ...noticed]
  const other = () => known[Math.floor(random() * known.length)]?.id
  return {
    teachings: messages
      .filter(({ text }) => /always|prefer|^No,|wrong/i.test(text) && random() < 0.7)
      .map(({ ref, text }) => ({
        ref,
        quote: random() < 0.1 ? `made up ${wordsIn(text)}` : text,
        text: `Mind ${wordsIn(text)} in step ${Math.floor(random() * 3)}.`,
        lasting: /always/i.test(text),
        ...[{}, {}, { sameAs: other() }, { replaces: [other() ?? 'unknown'] }][Math.floor(random() * 4)],
      })),
  }
}

function distillation({ corrections }, random) {
  return {
    directives: corrections.slice(0, 2).map(({ ref, workspace, correction }) => ({
      text: `Check ${wordsIn(correction)} before step ${Math.floor(random() * 9)}.`,
      basis: [ref],
      workspace,
    })),
  }
}

const ANSWERS = {
  record_analysis: analysis,
  record_teachings: teachings,
  record_checks: () => ({ checks: [] }),
  record_breaches: ({ directives: [rule], ...turn }) => ({
    breaches: [{ id: rule.id, quote: turn.answer, why: wordsIn([rule, turn]) }],
  }),
  record_directives: distillation,
  record_review: ({ directives: [keep, other] }) => ({
    findings: [
      {
        kind: 'duplicate',
        keep: keep.id,
        remove: [other.id],
        text: `Join ${wordsIn([keep, other])}.`,
        why: wordsIn([keep, other]),
      },
    ],
  }),
  record_lesson: (input) => ({
    strengths: [{ kind: 'vague-goal', what: wordsIn(input) }],
    lesson: wordsIn(input),
  }),
  record_rewrite: ({ draft, ...context }) => ({
    improved: `Please ${draft} now`,
    rationale: wordsIn(context),
  }),
  record_style_rules: ({ reasons }) => ({ rules: [`Avoid ${wordsIn(reasons)}.`] }),
}

/** For `world.respond`. Now and then the call is refused with an error that quotes it, or the answer is unusable. */
export function echo({ kind, input }, random) {
  const luck = random()
  if (luck < 0.04) return { code: 'INVALID_REQUEST', text: `Refused: ${wordsIn(input)}` }
  if (luck < 0.12) return { text: `I would rather talk about ${wordsIn(input)}` }
  return { args: ANSWERS[kind](input, random) }
}

/** Each word in the raw bytes of the store and of Tacit's own copies, with a place where it stands. */
export function storedWords({ root, home }, ruleFiles) {
  const files = [
    ...[root, join(home, 'backups')].filter(existsSync).flatMap((folder) => filesUnder(folder)),
    ...[...ruleFiles].filter(existsSync),
  ].filter((path) => !/[/\\]backup-/.test(path))
  return new Map(
    files.flatMap((path) =>
      [...readFileSync(path, 'latin1').matchAll(WORD)].map(({ 0: word, index, input }) => [
        word,
        `${relative(root, path)}: ${input.slice(Math.max(0, index - 150), index + 350).replace(/[^!-~]+/g, ' ')}`,
      ]),
    ),
  )
}
