// `tacit __complete <words typed so far>`, which the shell scripts call. The last word is the one being typed.
// It prints `files`, `folders` or `words`. After `words` comes a line for each candidate, with a tab before
// its description.

import { shortSessionId } from '../core/base/ids.ts'
import { SETTINGS, SETTING_KEYS, isSettingKey } from '../core/base/settings.ts'
import { clip } from '../core/base/text/clip.ts'
import { oneLine } from '../core/base/text/plain.ts'
import { CATALOGUE } from './catalogue.ts'
import type { Entry } from './catalogue.ts'
import { Cli } from './cli.ts'
import { SHELLS } from './commands/completion.ts'
import type { T } from './i18n/words.ts'
import { GLOBAL_OPTIONS, definitionOf } from './options.ts'
import type { OptionName } from './options.ts'
import { itemView } from '../core/operations/views/teaching.ts'

type Candidate = [word: string, about?: string]
type Offer = Candidate[] | 'files' | 'folders'

const ENTRIES = Object.values(CATALOGUE).flat()
const RECENT = 15

/** Stored ids can hold anything, and a shell would expand some characters after it inserted them. */
const isPlainWord = (word: string): boolean => /^[\w.-]+$/.test(word)

const flagsOf = (name: OptionName): string[] => definitionOf(name).flags.match(/(?<!\w)--?\w[\w-]*/g) ?? []
const valueOf = (name: OptionName): string | undefined => /<(\w+)>/.exec(definitionOf(name).flags)?.[1]

interface Line {
  entry: Entry | undefined
  /** The words after the command that are not options. */
  args: string[]
  /** The options that were given a value. */
  values: Partial<Record<OptionName, string>>
  /** The option whose value comes next. */
  pending: OptionName | undefined
}

const optionsOf = (entry: Entry | undefined): OptionName[] => [...(entry?.options ?? []), ...GLOBAL_OPTIONS]

function readLine(words: string[]): Line {
  const line: Line = { entry: undefined, args: [], values: {}, pending: undefined }
  for (const word of words) {
    const path = line.entry ? `${line.entry.path} ${word}` : word
    const command = line.args.length === 0 && ENTRIES.find((entry) => entry.path === path)
    if (line.pending) {
      line.values[line.pending] = word
      line.pending = undefined
    } else if (/^-./.test(word))
      line.pending = optionsOf(line.entry).find((name) => valueOf(name) && flagsOf(name).includes(word))
    else if (command) line.entry = command
    else if (path !== 'help') line.args.push(word)
  }
  return line
}

const directives = async (cli: Cli): Promise<Candidate[]> =>
  (await cli.ask('directive-list', {})).directives.map(({ id, text }) => [id, text])

/** The candidates for a value, by its name in the command's usage. */
async function valuesFor(cli: Cli, name: string | undefined, { entry, args }: Line): Promise<Offer> {
  switch (name) {
    case 'file':
      return 'files'
    case 'dir':
      return 'folders'
    case 'shell':
      return SHELLS.map((shell) => [shell])
    case 'key':
      return SETTING_KEYS.map((key) => [key, cli.t(`setting.${key}`)])
    case 'value': {
      const [key = ''] = args
      if (!isSettingKey(key)) return []
      if (SETTINGS[key].type === 'paths') return 'folders'
      return typeof SETTINGS[key].default === 'boolean' ? [['true'], ['false']] : []
    }
    case 'profile':
    case 'profiles':
      return (await cli.ask('profiles', {})).profiles.map(({ profile }) => [profile])
    case 'conversation':
    case 'session': {
      const { conversations } = await cli.ask('conversation-list', { limit: RECENT })
      return [
        ['last'],
        ...conversations.map((each): Candidate => [shortSessionId(each.sessionId), each.firstPrompt]),
      ]
    }
    case 'item':
    case 'items':
      return (await cli.ask('inbox', {})).items.map((item) => [item.id, itemView(cli.t, item).title])
    case 'change': {
      const { changes } = await cli.ask('directive-history', { limit: RECENT })
      return changes
        .filter(({ undoable, undone }) => undoable && !undone)
        .map(({ id, edits, items }) => [id, edits[0]?.after.text ?? items[0]?.text ?? ''])
    }
    case 'what':
      return args.length > 0 ? [] : [['last'], ...(await directives(cli))]
    case 'ids':
    case 'id':
      if (entry?.path !== 'usage run') return directives(cli)
      return (await cli.ask('usage', { pageSize: RECENT })).runs.items.map(({ runId, type }) => [runId, type])
    default:
      return []
  }
}

async function offerFor(cli: Cli, line: Line, now: string): Promise<Offer> {
  const { t } = cli
  const { entry, args, pending } = line
  if (pending) {
    const { choices } = definitionOf(pending)
    const kind = valueOf(pending)
    return (
      choices?.map((choice) => [choice]) ??
      valuesFor(cli, kind === 'dir' || kind === 'file' ? kind : pending, line)
    )
  }
  if (now.startsWith('-')) {
    const options = optionsOf(entry).map((name): Candidate => [
      flagsOf(name).at(-1) ?? '',
      t(`option.${name}`),
    ])
    return [...options, ['--help', t('option.help')]]
  }
  const subcommands = ENTRIES.flatMap(({ path }): Candidate[] => {
    const words = path.split(' ')
    return words.slice(0, -1).join(' ') === (entry?.path ?? '')
      ? [[words.at(-1) ?? '', t(`about.${path}`)]]
      : []
  })
  if (subcommands.length > 0) return args.length === 0 ? subcommands : []
  const names = entry?.args?.split(' ') ?? []
  const name = names[args.length] ?? names.find((each) => each.includes('...'))
  return valuesFor(cli, name?.replace(/\W/g, ''), line)
}

/** Returns the text to print. A store that cannot be read gives no candidates, and no message. */
export async function complete(t: T, words: string[]): Promise<string> {
  const now = words.at(-1) ?? ''
  const line = readLine(words.slice(0, -1))
  const { home } = line.values
  const cli = await Cli.open(t, home ? { home } : {})
  cli.warn = () => {}
  const offer = await offerFor(cli, line, now).catch((): Offer => [])
  await cli.close()
  if (typeof offer === 'string') return `${offer}\n`
  const lines = offer
    .filter(([word]) => word.startsWith(now) && isPlainWord(word))
    .map(([word, about]) => (about ? `${word}\t${clip(oneLine(about), 80)}` : word))
  return `${['words', ...lines].join('\n')}\n`
}
