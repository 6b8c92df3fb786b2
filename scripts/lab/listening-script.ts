// What the stand-in hears in the user's messages. It matches a few cue words, and understands nothing.

interface Entry {
  id: string
  text: string
}

export interface ListeningInput {
  directives?: Entry[]
  noticed?: Entry[]
  messages?: { ref: string; text: string }[]
}

const LASTING = /(?:\b(?:from now on,?|always|never) |以后)(?:[^.!?。！？\n]|\.(?=\w))+/gi
const IN_PASSING = /(?<=\band |[.!?] )(?:don't|keep) [^.!?\n]+/gi
const PACKAGE_MANAGER = /\b(?:pnpm|npm|yarn|bun)\b/i

const managerIn = (text: string): string | undefined => PACKAGE_MANAGER.exec(text)?.[0].toLowerCase()

function ruleOf(quote: string): string {
  const words = quote.replace(/^(?:from now on,? |以后)/i, '').trim()
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}${/\p{Script=Han}/u.test(words) ? '。' : '.'}`
}

/** Two rules that name a package manager first are the same rule if it is the same one, and opposites if not. */
export function teachings({ directives = [], noticed = [], messages = [] }: ListeningInput): object {
  const heard = (ref: string, quote: string, lasting: boolean): object => {
    const manager = managerIn(quote)
    const related = [...directives, ...noticed].filter(({ text }) => manager && managerIn(text))
    return {
      ref,
      quote,
      text: ruleOf(quote),
      lasting,
      everywhere: /\bin (?:all|every)\b|所有项目/i.test(quote) || undefined,
      sameAs: related.find(({ text }) => managerIn(text) === manager)?.id,
      replaces: related.filter(({ text }) => managerIn(text) !== manager).map(({ id }) => id),
    }
  }
  return {
    teachings: messages.flatMap(({ ref, text }) => [
      ...(text.match(LASTING) ?? []).map((quote) => heard(ref, quote, true)),
      ...(text.match(IN_PASSING) ?? []).map((quote) => heard(ref, quote, false)),
    ]),
  }
}

/** Of the directives that name a package manager, the newest stays. */
export function review({ directives = [] }: ListeningInput): object {
  const related = directives.filter(({ text }) => managerIn(text))
  const newest = related.pop()
  return {
    findings: related.map(({ id, text }) => ({
      kind: managerIn(text) === managerIn(newest?.text ?? '') ? 'duplicate' : 'contradiction',
      keep: newest?.id,
      remove: [id],
      why: 'Both say which package manager to use.',
    })),
  }
}
