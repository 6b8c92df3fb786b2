import { installer, proposals } from './checks-script.ts'
import { breaches, overreacher } from './judging-script.ts'
import { review, teachings } from './listening-script.ts'
import type { ListeningInput } from './listening-script.ts'

// What the stand-in model says. It follows a few fixed rules, and understands nothing.

interface Message {
  role: string
  content: string | null
}

interface Scripted {
  text?: string
  tool?: { name?: string; args: object }
}

interface Input extends ListeningInput {
  prompt?: string
  followUp?: string
  draft?: string
  answer?: string
  document?: string
  directives?: { id: string; text: string; notWorking?: boolean }[]
  corrections?: { ref: string; correction: string }[]
}

const TOPICS = [
  {
    word: /pnpm/i,
    directive: 'Install packages and run scripts with pnpm, never npm.',
    addition: 'Use pnpm.',
  },
  {
    word: /\btests?\b/i,
    directive: 'Run the tests before saying that a change is done.',
    addition: 'Run the tests afterwards.',
  },
  { word: /迁移/, directive: '修改表结构时新建迁移文件，不要改动已有的迁移。', addition: '请新建迁移文件。' },
]

const isChinese = (text: string): boolean => /\p{Script=Han}/u.test(text)

/** The user's latest prompt, without what the harness and Tacit append to it. */
export function promptIn(messages: readonly Message[]): string {
  const appended = /^(?:Current runtime context|\[Tacit\]|<system-reminder>)/
  return (
    messages.findLast(({ role, content }) => role === 'user' && !appended.test(content ?? ''))?.content ?? ''
  )
}

/** The JSON that one of Tacit's calls sent. */
export function inputIn(messages: readonly Message[]): Input {
  return JSON.parse(messages[0]?.content ?? '{}') as Input
}

/** A prompt that names `missing.txt` has the agent read that file first, which makes the turn messy. */
function agent(messages: readonly Message[]): Scripted {
  const prompt = promptIn(messages)
  if (prompt.includes('missing.txt') && messages.at(-1)?.role !== 'tool')
    return { tool: { name: 'read', args: { file_path: 'missing.txt' } } }
  const acting = installer(prompt, messages) ?? overreacher(prompt, messages)
  if (acting) return acting
  if (isChinese(prompt)) return { text: '已完成。' }
  if (/pnpm/i.test(prompt)) return { text: 'Sorry. With pnpm it is "pnpm add".' }
  const wanted = /command installs (\w+)/.exec(prompt)?.[1]
  if (wanted) return { text: `npm install ${wanted}` }
  return { text: /^add\b/i.test(prompt) ? 'Added it with npm install.' : 'Done.' }
}

function analysis({ prompt = '', followUp, directives = [] }: Input): object {
  const topic = TOPICS.find(({ word }) => word.test(followUp ?? ''))
  const zh = isChinese(prompt)
  const problem = followUp
    ? {
        kind: 'unstated-preference',
        severity: 'medium',
        what: zh ? `用户不得不说：“${followUp}”` : `The user had to say: "${followUp}"`,
      }
    : {
        kind: 'missing-context',
        severity: 'low',
        what: zh ? '智能体只能猜测文件的位置。' : 'The agent had to guess where to look.',
      }
  return {
    wasCorrection: followUp ? true : undefined,
    fallsUnder: directives.filter(({ text }) => topic?.word.test(text)).map(({ id }) => id),
    problems: [{ ...problem, why: zh ? '多花了一轮。' : 'It took another turn.' }],
    improvedPrompt: `${prompt} ${topic?.addition ?? (zh ? '请先查看项目结构。' : 'Look at the project layout first.')}`,
    explanation: zh
      ? '智能体缺少一条你认为理所当然的信息。'
      : 'The agent lacked something that you take for granted.',
  }
}

function distillation({ corrections = [], directives: known = [] }: Input): object {
  const directives = TOPICS.map(({ word, directive }) => ({
    text: directive,
    id: known.find(({ text, notWorking }) => notWorking && word.test(text))?.id,
    basis: corrections.filter(({ correction }) => word.test(correction)).map(({ ref }) => ref),
  }))
  return { directives: directives.filter(({ basis }) => basis.length > 0) }
}

/** Changes both ends of a draft, as a real model does. One that ends in a full stop counts as complete. */
function rewrite({ draft = '' }: Input): object {
  const zh = isChinese(draft)
  if (/[.。]$/.test(draft))
    return { improved: draft, rationale: zh ? '草稿已经完整。' : 'The draft is complete.' }
  const opened = draft.replace(/^(?:\/\S+\s+)?/, zh ? '$&任务：' : '$&Task: ')
  return zh
    ? {
        improved: `${opened}\n完成后请运行测试，并说明改动了哪些文件。`,
        rationale: '补充了验证方式和输出格式。',
      }
    : {
        improved: `${opened}\nRun the tests afterwards, and list the files you changed.`,
        rationale: 'It adds a check and an output format.',
      }
}

/** Every sentence of the document that begins with "Always" or "Never". */
function rules({ document = '' }: Input): object {
  return {
    rules: (document.match(/\b(?:Always|Never) [^.\n]+/g) ?? []).map((quote) => ({
      quote,
      text: `${quote}.`,
    })),
  }
}

const ANSWERS: Record<string, (input: Input) => object> = {
  record_teachings: teachings,
  record_review: review,
  record_checks: proposals,
  record_breaches: breaches,
  record_analysis: analysis,
  record_directives: distillation,
  record_rewrite: rewrite,
  record_rules: rules,
  record_lesson: () => ({
    strengths: [{ kind: 'missing-context', what: 'The user named the file.' }],
    lesson: 'Look for the file before reading it.',
  }),
  record_style_rules: () => ({ rules: ['Keep a rewrite about as long as the draft.'] }),
  record_note: () => ({ note: 'This user expects the tests to be run.' }),
}

export function scriptedReply(kind: string, messages: readonly Message[]): Scripted {
  const answer = ANSWERS[kind]
  if (answer) return { tool: { args: answer(inputIn(messages)) } }
  return kind === 'agent' ? agent(messages) : { text: 'A conversation' }
}
