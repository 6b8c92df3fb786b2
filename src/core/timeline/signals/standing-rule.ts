import { ownWords } from './own-words.ts'

/** The start of a clause, where an imperative has no subject. That excludes complaints such as "It always crashes". */
const ORDER = String.raw`(?:^|[.!?,:;\n] ?|- |\b(?:please|you (?:should|must|need to|have to)|we (?:should|must)|(?:remember|want you|need you|told you|make sure) to|make sure you|i said) )(?:(?:and|but|also|so|just|no) )?`
/** Words after "always" or "never" that make a description, not an instruction: "never loads", "always the same". */
const DESCRIBES = String.raw`(?:mind|the|a|an|this|that|same|on|at|been|seen|heard|saw|got|had|gonna|null|empty|blank|true|false|wrong|(?!embed)[a-z]+[^e\W]ed|(?!bring)[a-z]{2,}ing|[a-z]*[^su\W]s)\b`

const ENGLISH = new RegExp(
  [
    String.raw`${ORDER}(?:always|never|do not ever) (?!${DESCRIBES})[a-z§]`,
    String.raw`\b(?:from now on|from here on|from this point (?:on|forward)|going forward|henceforth|as a (?:general )?rule|make it a (?:rule|habit))\b`,
    String.raw`(?:^|[.!?,\n] ?)(?:in (?:the )?future|next time),? (?:please|always|never|do not|use|ask|run|make sure|check|keep|just|you)\b`,
    String.raw`\b(?:in|for) (?:all )?future (?:sessions|conversations|chats|answers|replies|responses|changes|commits|reference)\b`,
    String.raw`\b(?:every time|each time|whenever|any ?time) you [^.!?,\n]{1,80}, ?(?:please|always|do not|run|use|update|add|make sure|check|ask|tell|write|commit|keep)\b`,
    String.raw`\bdo not [^.!?,\n]{1,60} ever again\b|\bi (?:always|never) want\b|\bwe (?:always|never) use\b`,
  ].join('|'),
)

const CHINESE = new RegExp(
  [
    // After a verb, 以后 means "after": 点击以后都没反应 is a symptom.
    '(?:^|[.!?,:;\\n ]|请|你|我们|记住|记得|希望|那|但是?)(?:以后|今后|往后|下次)(?!再说|再做|可能|也许|会|有)[^.!?\\n]{0,16}?(?:都|请|要|别|不许|不准|不用|记得|一律|必须|统一|先|只用|就用)',
    '从(?:现在|今天|今|此)(?:开始|起|以后|往后)',
    '(?:永远|千万|绝对|任何时候都?)(?:不要|别|不许|不准)|(?:始终|永远|总是|一律)(?:使用|用|保持|遵守|遵循)(?![^.!?,\\n]{0,8}(?:不了|不上|错|旧))',
    '请(?:你|务必)?(?:始终|永远|总是|一律)|每次[^.!?\\n]{0,20}(?:都(?:必须|记得|请|要先)|记得|务必)|每次[^.!?\\n我]{0,20}后,?都要',
  ].join('|'),
)

/** "Remember this", with nothing after it to say what. */
const REMEMBER = new RegExp(
  [
    String.raw`${ORDER}(?:remember|memori[sz]e) (?:that|it|(?:this|these|those)(?: \w+)?)(?: please| for [a-z ]{1,20}| from now on| going forward| next time)? ?(?:[.!,;\n]|$)`,
    '(?:记住(?:它|这[^.!?,:\\n]{0,6})|把这[^.!?,:\\n]{0,8}记(?:住|下来?))[吧啊哦]?(?:[.!,\\n]|$)',
  ].join('|'),
)
/** "Do it that way". After "never", it is about the agent's tool calls. */
const THAT_WAY =
  /(?<!(?:never|not|ever) [a-z ]{0,16})\b(?:(?:this|that) way|like (?:this|that)|do (?:this|that|so))\b(?! ?:)|(?<!(?:不|别)[^.!?,]{0,4})(?:这样|这么|那样)(?![^.!?,]{0,4}:)/

/** A full stop keeps a sentence that ends in a brace, as in "write ${VAR}", from reading as a line of code. */
const ownSentences = (text: string): string => ownWords(text.replace(/\}\)?$/gm, '$&.')).own

const isStanding = (own: string): boolean => ENGLISH.test(own) || CHINESE.test(own)

/** Whether the user, in their own words, says how the agent is to act in every later turn. */
export function statesStandingRule(text: string): boolean {
  const own = ownSentences(text)
  return isStanding(own) || REMEMBER.test(own)
}

/** Whether the rule that the user asks for is in the agent's answer, and not in their message. */
export function pointsAtAnswer(text: string): boolean {
  const own = ownSentences(text)
  return REMEMBER.test(own) || (isStanding(own) && THAT_WAY.test(own))
}
