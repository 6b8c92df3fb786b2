import { CHINESE } from './chinese.ts'
import { ENGLISH } from './english/index.ts'
import { HAN } from './normalise.ts'
import { ownWords } from './own-words.ts'
import type { Parts } from './own-words.ts'
import { CUES, HINT, LIKELY, SURE } from './vocabulary.ts'
import type { Cue, Rule, Vocabulary } from './vocabulary.ts'

interface Evidence {
  /** The weight of the strongest phrase found for each cue. */
  weights: Map<Cue, number>
  movesOn: boolean
  handsOver: boolean
}

type Reader = (words: string, evidence: Evidence) => void

/** `edge` is what must stand at both ends of a phrase: a word boundary, in a language that has them. */
function reader(vocabulary: Vocabulary, edge: string): Reader {
  const compile = (patterns: string[], flags = ''): RegExp =>
    new RegExp(`${edge}(?:${patterns.join('|')})${edge && '(?![a-z0-9_])'}`, flags)
  const compileRules = (rules: Rule[]): Reader => {
    const compiled = rules.map(([cue, weight, ...patterns]) => ({ cue, weight, pattern: compile(patterns) }))
    return (words, { weights }) => {
      for (const { cue, weight, pattern } of compiled)
        if (weight > (weights.get(cue) ?? 0) && pattern.test(words)) weights.set(cue, weight)
    }
  }
  const readReplies = compileRules(vocabulary.replies)
  const readFaults = compileRules(vocabulary.faults)
  const notClaims = compile(vocabulary.notClaims, 'g')
  const movesOn = compile(vocabulary.movesOn)
  const handsOver = compile(vocabulary.handsOver)
  return (words, evidence) => {
    readReplies(words, evidence)
    readFaults(words.replace(notClaims, '¤'), evidence)
    evidence.movesOn ||= movesOn.test(words)
    evidence.handsOver ||= handsOver.test(words)
  }
}

// Compiled on first use, so that loading the module, or never writing Chinese, costs nothing.
let english: Reader | undefined
let chinese: Reader | undefined

/** What normalised words say for and against being a correction. A message may mix both languages. */
function gatherEvidence(words: string): Evidence {
  const evidence: Evidence = { weights: new Map(), movesOn: false, handsOver: false }
  if (/[a-z]{2}/.test(words)) (english ??= reader(ENGLISH, '\\b'))(words, evidence)
  if (HAN.test(words)) (chinese ??= reader(CHINESE, ''))(words, evidence)
  return evidence
}

const MIN_REPEATED_TOKENS = 5
/** A prompt this long may have been clipped, in the middle of a word. */
const MAYBE_CLIPPED = 150

/** Routine steps are asked for again because there is new work, not because they went wrong. */
const ROUTINE =
  /^(?:(?:ok|please|now|yes),? ){0,3}(?:commit|push|run|rerun|deploy|continue|proceed|next|git)\b|^请?(?:继续|提交|推送|运行|下一)|\bnext (?:task|step|one|item)\b/

/** Words, or single characters in Chinese, which has no spaces. */
function tokens(words: string): string[] {
  return words.match(/[a-z\d]+|[\u4e00-\u9fff]/g) ?? []
}

/**
 * Whether a message repeats the whole of the previous request, whatever its case and punctuation.
 * One that swaps a word ("…the footer" for "…the header") or what it quotes is a new task.
 */
function repeats(message: Parts, previous: Parts): boolean {
  if (message.own.length < previous.own.length * 0.8 || ROUTINE.test(message.own)) return false
  const request = tokens(previous.own)
  if (request.length < MIN_REPEATED_TOKENS || !message.pasted.includes(previous.pasted.trimEnd()))
    return false
  if (previous.own.length >= MAYBE_CLIPPED) request.pop()
  return ` ${tokens(message.own).join(' ')} `.includes(` ${request.join(' ')} `)
}

const MAX_CONTINUATION_CHARS = 80

const GO_ON = new RegExp(
  [
    String.raw`\b(?:ok(?:ay|ey)?|kk?|y|yes+|yeah?|yep|yup|ya|sure|alright|all right|agreed?|approved?|confirm(?:ed)?|lgtm`,
    String.raw`(?:sounds|looks) (?:good|great|fine)|go (?:ahead|on|for it)|go|carry on|keep (?:going|working|at it)|move on`,
    String.raw`continue|proceed|resume|next(?: step| one)?|do (?:it|that|so|this)|please do|make it so)\b`,
    '继续|接着(?:做|来|写)?|下一步|好的|好|可以|行|嗯|是的|是|对的|对|确认|同意|没问题|开始|执行|就这样|去做|做吧|来吧|👍|👌|✅',
  ].join('|'),
  'g',
)
const FILLER =
  /\b(?:please|now|then|and|just|lets|thanks|thank you|great|good|cool|perfect|fine|you can|(?:with|to) (?:it|that|the plan|the)|where you left off)\b|谢谢|请|你|那就|那|吧|啊|呀|了|哦|[\s.,!~…:;-]|\p{Emoji_Modifier}/gu

/** Whether normalised words only say to carry on: nothing is left once such phrases are taken out. */
function isContinuation(words: string): boolean {
  if (words.length > MAX_CONTINUATION_CHARS) return false
  const rest = words.replace(GO_ON, ' ')
  return rest !== words && rest.replace(FILLER, '') === ''
}

/** Shapes that only a failing program prints. Case matters: `Error:` is output, "error" is a word. */
const FAILURE = new RegExp(
  [
    String.raw`[a-z](?:Error|Exception)(?::| at | in |\]|$)|\b(?:Error|ERROR|error|Exception|[Ff]atal|FATAL|panic)(?: ?\[?[A-Z]{1,5}\d{2,5}\]?)?: ?(?!string|any|unknown|null|Error\b|err\b|error\b|true|false)\S`,
    String.raw`Traceback \(most|File "[^"\n]{1,200}", line \d|\bat [^\n]{1,160}:\d+(?::\d+\)?|\))$|Exception in thread|panicked at`,
    String.raw`\b(?:Uncaught|Unhandled (?:[Rr]untime|[Pp]romise|[Ee]xception|[Rr]ejection)|FAIL(?:ED|URE)?\b|ERR[!_]|ERROR\b|Segmentation fault)|npm error|\[error\]`,
    String.raw`\bE(?:NOENT|ACCES|CONNREFUSED|CONNRESET|ADDRINUSE|PERM|RESOLVE|TIMEDOUT|LIFECYCLE)\b|\b(?:TS|CS|LNK)\d{4}\b`,
    String.raw`\b[Ff]ailed (?:to [a-z]|with )|\b[1-9]\d{0,4} (?:failed|failing|errors?)\b|(?:exit(?:ed with)?|status) (?:code|status):? ?(?!0|20|30)\d`,
    String.raw`\b[45]\d\d \(?(?:Bad|Unauthorized|Forbidden|Not Found|Internal|Method Not|Service Un|Unprocessable)|status of [45]\d\d|Internal Server Error`,
    String.raw`command not found|No such file or|No module named|Module not found|[Pp]ermission denied|is not (?:defined|a function|recognized|assignable)`,
    String.raw`\b(?:Cannot|Could not|Couldn't|Can't|Unable to) (?:find|read|resolve|load|open|connect|import|access|parse|locate|GET|POST)|undefined reference|Unexpected token`,
    String.raw`\b(?:Build|Runtime|Console|Syntax|Type|Parse|Application) Error\b|An (?:unexpected )?error (?:has )?occurred|blocked by CORS|has no attribute|"severity": 8|"(?:success|ok)": ?false|"error": ?["{]`,
    '错误[:：]|异常[:：]|失败[:：]|不是内部或外部命令|无法将.{1,40}识别为|系统找不到',
  ].join('|'),
  'm',
)

/** Words that are often, but not only, in the output of a failure. */
const TROUBLE =
  /\b(?:errors?|fail(?:ed|ure|s)?|invalid|denied|refused|not found|timed? ?out|went wrong|warning|undefined|missing|unable|cannot)\b|错误|失败|异常|无法|不存在|未找到/i

export interface Reading {
  correction: boolean
  continuation: boolean
  /** Why it is a correction, strongest first. Empty when it is not one. */
  cues: Cue[]
}

interface Weighing {
  weights: Map<Cue, number>
  /** `SURE` or more is a correction. */
  score: number
}

/** In a message this short, a cue is most of what was said. */
const TERSE = 60
/** Complaints come early in a message. Text beyond this length lowers the score, since a long brief matches cues by chance. */
const LEAD = 240
const CHARACTERS_PER_POINT = 120
const MOVING_ON = 4

function weigh({ own, pasted, written }: Parts): Weighing {
  const { weights, movesOn, handsOver } = gatherEvidence(own)
  if (!handsOver) {
    if (FAILURE.test(pasted) || FAILURE.test(written)) {
      return { weights: weights.set('pasted-failure', SURE), score: SURE }
    }
    if (TROUBLE.test(pasted)) weights.set('pasted-failure', HINT)
  }
  const found = [...weights.values()]
  let score = found.reduce((total, weight) => total + weight, 0)
  if (own.length <= TERSE && found.includes(LIKELY)) score += HINT
  if (movesOn && (own.length > LEAD || !found.includes(SURE))) score -= MOVING_ON
  score -= Math.floor(Math.max(0, own.length - LEAD) / CHARACTERS_PER_POINT)
  if (score < SURE && found.includes(SURE) && !movesOn) {
    const lead = gatherEvidence(own.slice(0, LEAD))
    if ([...lead.weights.values()].includes(SURE)) score = SURE
  }
  return { weights, score }
}

/** A correction with its cues. Weak cues are listed only if there is no stronger one. */
function corrected(weights: Map<Cue, number>): Reading {
  const weight = (cue: Cue): number => weights.get(cue) ?? 0
  const least = Math.min(LIKELY, Math.max(...weights.values()))
  const cues = CUES.filter((cue) => weight(cue) >= least).sort((a, b) => weight(b) - weight(a))
  return { correction: true, continuation: false, cues }
}

/**
 * Reads one message of the user. `previous` is their prompt before it, and may be clipped.
 * Only the ends of a long text are read, so the time is bounded.
 */
export function classify(text: string, previous?: string): Reading {
  const parts = ownWords(text)
  if (isContinuation(parts.own)) return { correction: false, continuation: true, cues: [] }

  const { weights, score } = weigh(parts)
  if (score >= SURE) return corrected(weights)

  if (previous !== undefined) {
    const before = ownWords(previous)
    if (repeats(parts, before)) return corrected(weights.set('repeated-request', SURE))
    // One correction often follows another, so weaker evidence is enough straight after one.
    if (score >= LIKELY && weigh(before).score >= SURE) return corrected(weights)
  }
  return { correction: false, continuation: false, cues: [] }
}

/** Cheaper than `classify`, for a caller that needs nothing else. */
export const isOnlyContinuation = (text: string): boolean =>
  text.length < 400 && isContinuation(ownWords(text).own)
