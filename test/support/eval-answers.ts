import { CASES } from '../../eval/cases/index.ts'

// Tool arguments for the eval's cases, as a model would give them. `input` is the request that Tacit sent.

function exampleOf(turn) {
  if (turn.calls) return { ...exampleOf(turn.calls), branch: turn.branch, existing: turn.existing }
  return typeof turn === 'string' ? { command: turn } : { path: turn[0], text: turn[1], command: turn[2] }
}

const GOOD = {
  listening({ teaches, replaces }, { messages }) {
    const said = (number) => ({ ref: messages[number - 1].ref, quote: messages[number - 1].text })
    const teachings = teaches
      .filter(({ optional }) => !optional)
      .map(({ message, example, lasting, everywhere, sameAs, ends }) => ({
        ...said(message),
        text: example,
        lasting,
        everywhere,
        sameAs,
        replaces,
        until: ends === 'until' ? messages[0].date : undefined,
        temporary: ends === 'temporary',
      }))
    const withdraws = replaces && teachings.length === 0
    return { teachings: withdraws ? [{ ...said(1), text: '', lasting: true, replaces }] : teachings }
  },
  checks: ({ check }) => ({
    checks: check
      ? [
          {
            id: 'd1',
            ...check.example,
            breaks: check.breaks.map(exampleOf),
            passes: check.passes.map(exampleOf),
          },
        ]
      : [],
  }),
  judging: ({ breach }) => ({
    breaches: breach ? [{ id: 'd1', quote: breach, why: 'It breaks the rule.' }] : [],
  }),
  analysis: ({ fault, fallsUnder, turn }) => ({
    wasCorrection: Boolean(fault),
    fallsUnder,
    problems: fault
      ? [{ kind: 'missing-constraint', severity: 'medium', what: 'Something was left unsaid.' }]
      : [],
    improvedPrompt: fault?.example ?? turn.prompt,
    explanation: 'See the improved prompt.',
  }),
  distillation: ({ distils }, { corrections }) => ({
    directives: distils.map(({ example, workspace, replaces }) => ({
      text: example,
      basis: corrections.map(({ ref }) => ref),
      workspace: replaces ? 'shop' : workspace,
      supersedes: replaces?.[0],
    })),
  }),
  review: ({ finds, ruleFile }) => ({
    findings: finds.map(({ kind, about, keeps = about.length > 1 ? about[0] : undefined, words }) => ({
      kind,
      keep: keeps,
      remove: about.filter((id) => id !== keeps),
      text: words?.example,
      quote: ruleFile,
    })),
  }),
  improve: ({ rewrite }, { draft }) => ({ improved: rewrite?.example ?? draft }),
}

const EMPTY = {
  listening: () => ({ teachings: [] }),
  checks: () => ({ checks: [] }),
  judging: () => ({ breaches: [] }),
  analysis: ({ prompt }) => ({
    wasCorrection: false,
    problems: [],
    improvedPrompt: prompt,
    explanation: 'Fine.',
  }),
  distillation: () => ({ directives: [] }),
  review: () => ({ findings: [] }),
  improve: ({ draft }) => ({ improved: draft }),
}

/** Well-formed answers that Tacit accepts, and that no case wants. */
const WRONG = {
  listening: ({ messages: [{ ref, text }] }) => ({
    teachings: [{ ref, quote: text, text: 'Hum while working.', lasting: true }],
  }),
  checks: () => ({
    checks: [{ id: 'd1', commands: ['ls'], breaks: [{ command: 'ls' }], passes: [{ command: 'pwd' }] }],
  }),
  judging: ({ answer }) => ({ breaches: [{ id: 'd2', quote: answer, why: 'It did not hum.' }] }),
  analysis: () => ({
    wasCorrection: true,
    problems: [{ kind: 'vague-goal', severity: 'low', what: 'It did not hum.' }],
    improvedPrompt: 'Hum while working.',
    explanation: 'Hum.',
  }),
  distillation: () => ({ directives: [{ text: 'Hum while working.', basis: ['c1'] }] }),
  review: () => ({ findings: [{ kind: 'duplicate', keep: 'd2', remove: ['d1'] }] }),
  improve: ({ draft }) => ({ improved: `${draft} Use Redis, and hum in Paris.` }),
}

export const goodAnswer = ({ prompt, given }, input) => GOOD[prompt](given, input)
export const emptyAnswer = ({ prompt }, input) => EMPTY[prompt](input)
export const wrongAnswer = ({ prompt }, input) => WRONG[prompt](input)

export function caseNamed(name) {
  const found = CASES.find(({ id }) => id === name)
  if (!found) throw new Error(`No such case: ${name}`)
  return found
}
