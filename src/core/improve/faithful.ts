// The facts that a rewrite must keep. Each check returns a fault in words for the model's second try.
import { MARK, restoreSpans } from './spans.ts'
import type { Hidden } from './spans.ts'

/** Text that has only one right spelling. */
const LITERALS = [
  /`[^`\n]+`/g,
  /(?<![\w@])@(?:[\p{L}\d_./~-]{1,200}?\.[A-Za-z]\w*(?![\w./])|[\w./~-]*\w)/gu,
  /(?<![\w./@-])[\w./-]{1,200}\w\.[a-z]{1,5}(?![\w./])/g,
  /(?<![\w-])--[a-z][\w-]*/g,
  /(?<=(?<!\w)["“「])[^"“”「」\s][^"“”「」\n]{0,200}(?=["”」](?!\w))/g,
]
const NUMBER = /(?:(?<!\w)-)?\d+(?:\.\d+|,\d{3}(?!\d))*/g
const LIST_NUMBER = /^[ \t]*\d{1,2}(?:[.)]\s|、)/gm
const SECRET_MARK = /\[redacted:[a-z-]+#\d+\]/g

const QUESTION_MARK = /\?(?![\w.?=])|？/
/**
 * The grammar of a question without its mark: a verb before its subject, a question word before a verb, or a
 * Chinese particle. It only backs up the model's own judgement, so do not extend it. "Can you…" is left to
 * the model, since it is usually a request.
 */
const QUESTION_FORM =
  /(?:^|[.!,;\n] ?)(?!(?:can|could|would|will) you)(?:(?:can|could|should|shall|would|will|may|is|are|was|were|does|did|has|do(?! (?:it|this|that|the|these|those)\b)) (?:i|we|you|they|it|this|that|these|those|there|the)|(?:why|what|how|where|when|which|who) (?:is|are|was|were|do|does|did|can|could|should|would|will))\b|[吗呢](?![\p{Script=Han}])|(\p{Script=Han})[不没]\1|^为什么/iu

/**
 * The interrogative pronouns, which ask with no particle, though not in "没什么" or "谁都". They also open indirect
 * questions ("看看哪里错了"), so a rewrite that keeps one needs no mark.
 */
const PRONOUN =
  /(?<!没|没有|不管|无论|不)(?:什么|啥|干[嘛吗]|怎[么样]|咋|如何|为何|哪|谁|多[少久])(?!.?[都也怕])|(?:^|[.!\n] ?|\b(?:idea|know|wonder\w*|explain) )(?:what'?s?|why|how|where|which|who)\b/iu

/** A rewrite of a longer draft that is under half its length has left something out. */
const SHORT_DRAFT_CHARS = 500

const han = (text: string): number => text.match(/\p{Script=Han}/gu)?.length ?? 0
const withoutMarks = (text: string): string => text.replace(MARK, ' ').replace(SECRET_MARK, ' ')
const withoutCode = (text: string): string => text.replace(/`[^`\n]+`/g, ' ')

function lostLiteral(draft: string, rewrite: string): string | undefined {
  const numbers = new Set(withoutMarks(rewrite).match(NUMBER))
  const literals = [SECRET_MARK, ...LITERALS].flatMap((pattern) => draft.match(pattern) ?? [])
  return (
    literals.find((literal) => !rewrite.includes(literal)) ??
    withoutMarks(draft.replace(LIST_NUMBER, ''))
      .match(NUMBER)
      ?.find((number) => !numbers.has(number))
  )
}

/** A question without its mark also survives if the rewrite has the draft word for word. */
function lostQuestion(draft: string, rewrite: string, asks: boolean): boolean {
  const prose = withoutCode(draft)
  const question = asks || QUESTION_MARK.test(prose) || QUESTION_FORM.test(prose.trim())
  const body = draft.trim().replace(/^\/[\w:-]+\s+/, '')
  const after = withoutCode(rewrite)
  if (QUESTION_MARK.test(after) || rewrite.includes(body)) return false
  return question || (PRONOUN.test(prose.trim()) && !PRONOUN.test(after))
}

/** Compares the texts as the model saw and wrote them. `asks` is its judgement that the draft is a question. */
export function lossInWords(draft: string, rewrite: string, asks: boolean): string | undefined {
  const command = /^\/[\w:-]+(?=\s|$)/.exec(draft.trimStart())?.[0]
  if (command && rewrite.split(/\s/, 1)[0] !== command) return `it must begin with ${command}`
  const literal = lostLiteral(draft, rewrite)
  if (literal) return `it must keep ${literal.slice(0, 100)}`
  if (lostQuestion(draft, rewrite, asks)) return 'it must stay a question, with a question mark'
  if (draft.length > SHORT_DRAFT_CHARS && rewrite.length < draft.length / 2)
    return 'it must keep all that the draft says'
  const translated = han(draft) > 0 ? han(rewrite) === 0 : han(rewrite) > rewrite.length / 3
  return translated ? "it must keep the draft's language" : undefined
}

/** Each hidden span must come back once, and the references in their order, which the composer cannot change. */
export function lossInSpans(draft: Hidden, rewrite: string): string | undefined {
  const known = new Set(draft.text.match(MARK))
  const marks = rewrite.match(MARK) ?? []
  const invented = marks.find((mark) => !known.has(mark))
  if (invented) return `the draft has no ${invented}`
  const { text, order } = restoreSpans(rewrite, draft.spans)
  const references = draft.spans.filter(({ kind }) => kind === 'reference').map(({ mark }) => mark)
  const lost = draft.spans.find((span) => {
    const times = marks.filter((mark) => mark === span.mark).length
    return known.has(span.mark) && (times > 1 || (times === 0 && !text.includes(span.text)))
  })
  if (lost) return `it must have ${lost.mark} exactly once`
  return order.join() === references.join()
    ? undefined
    : `it must keep ${references.join(', ')}, in this order`
}
