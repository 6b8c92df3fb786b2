// One grader serves every prompt. An answer is read as a list of findings, which is compared with the wanted ones.

/** Compared exactly. The order of a list does not count. */
export type Facts = Record<string, string | number | boolean | string[] | undefined>

/** One claim in an answer, as Tacit kept it: a teaching, a check, a duplicate, a rewrite and so on. */
export interface Finding {
  facts: Facts
  text?: string
}

export interface Words {
  /** One good wording. A text must be in its language. */
  example: string
  /** Each must match the text. */
  has?: RegExp[]
  /** None may match it. */
  lacks?: RegExp[]
}

export interface Wanted {
  /** A fact that is left out may have any value. */
  facts: Facts
  words?: Words | undefined
  /** A good answer may leave it out. */
  optional?: boolean | undefined
}

export interface Grade {
  /** How many findings were wanted and right. */
  right: number
  /** Findings that match nothing wanted. */
  wrong: Finding[]
  /** Wanted findings that nothing matches. A flawed finding is thus both wrong and missed. */
  missed: Wanted[]
}

export const isChinese = (text: string): boolean => /\p{Script=Han}/u.test(text)

const keyOf = (value: Facts[string]): string | undefined =>
  JSON.stringify(Array.isArray(value) ? value.toSorted() : value)

function isWorded({ example, has = [], lacks = [] }: Words, text: string): boolean {
  return (
    isChinese(text) === isChinese(example) &&
    has.every((pattern) => pattern.test(text)) &&
    !lacks.some((pattern) => pattern.test(text))
  )
}

function matches({ facts, words }: Wanted, { facts: found, text = '' }: Finding): boolean {
  return (
    Object.entries(facts).every(
      ([name, value]) => value === undefined || keyOf(value) === keyOf(found[name]),
    ) &&
    (!words || isWorded(words, text))
  )
}

/** Each finding can match one wanted finding, so a repeat is wrong. */
export function grade(wanted: readonly Wanted[], findings: readonly Finding[]): Grade {
  const wrong = [...findings]
  const missed: Wanted[] = []
  for (const each of wanted.toSorted((a, b) => Number(a.optional ?? false) - Number(b.optional ?? false))) {
    const index = wrong.findIndex((finding) => matches(each, finding))
    if (index >= 0) wrong.splice(index, 1)
    else if (!each.optional) missed.push(each)
  }
  return { right: wanted.filter(({ optional }) => !optional).length - missed.length, wrong, missed }
}

export const isPass = ({ wrong, missed }: Grade): boolean => wrong.length + missed.length === 0

const describeFacts = (facts: Facts): string[] =>
  Object.entries(facts).flatMap(([name, value]) => (value === undefined ? [] : `${name} ${keyOf(value)}`))

export function describeFinding({ facts, text }: Finding): string {
  return [...describeFacts(facts), ...(text ? [`text ${JSON.stringify(text)}`] : [])].join(', ')
}

export function describeWanted({ facts, words, optional }: Wanted): string {
  return [
    ...(optional ? ['optional'] : []),
    ...describeFacts(facts),
    ...(words ? [`text like ${JSON.stringify(words.example)}`] : []),
    ...(words?.has?.length ? [`with ${words.has.join(' ')}`] : []),
    ...(words?.lacks?.length ? [`without ${words.lacks.join(' ')}`] : []),
  ].join(', ')
}
