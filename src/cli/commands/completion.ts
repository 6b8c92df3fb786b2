import { SETTING_KEYS } from '../../core/base/settings.ts'
import { CATALOGUE } from '../catalogue.ts'
import { success } from '../command.ts'
import type { Command } from '../command.ts'
import type { T } from '../i18n/words.ts'
import { GLOBAL_OPTIONS, definitionOf } from '../options.ts'
import type { OptionName } from '../options.ts'
import { misuse } from '../refusal.ts'

// The scripts hold fixed words only. Directive ids are asked for when needed, and only plain ones are taken.

const SHELLS = ['bash', 'zsh', 'fish'] as const
const ENTRIES = Object.values(CATALOGUE).flat()
const IDS = `tacit directives list --json 2>/dev/null | sed -n 's/^      "id": "\\([A-Za-z0-9_-]*\\)",$/\\1/p'`

const flagOf = (name: OptionName): string => /--[\w-]+/.exec(definitionOf(name).flags)?.[0] ?? ''
const ALL_OPTIONS = [...new Set([...GLOBAL_OPTIONS, ...ENTRIES.flatMap(({ options = [] }) => options)])]
const VALUED = ALL_OPTIONS.filter((name) => definitionOf(name).flags.includes('<'))
const TAKE_VALUES = [...new Set(VALUED.flatMap((name) => definitionOf(name).flags.match(/-[\w-]+/g) ?? []))]

/** What can follow the words of one command. */
interface Place {
  path: string
  options: OptionName[]
  words: { word: string; about: string }[]
  more: 'ids' | 'files' | undefined
}

function placesOf(t: T): Place[] {
  const under = (path: string): Place['words'] =>
    ENTRIES.filter((entry) => entry.path.split(' ').slice(0, -1).join(' ') === path).map((entry) => ({
      word: entry.path.split(' ').at(-1) ?? '',
      about: t(`about.${entry.path}`),
    }))
  return [{ path: '', args: '', options: [] }, ...ENTRIES].map(({ path, args = '', options = [] }) => {
    const fixed: readonly string[] = args.startsWith('<key>')
      ? SETTING_KEYS
      : args === '<shell>'
        ? SHELLS
        : []
    return {
      path,
      options: [...options, ...GLOBAL_OPTIONS],
      words: [...under(path), ...fixed.map((word) => ({ word, about: '' }))],
      more:
        args.startsWith('<id>') && path !== 'usage run'
          ? 'ids'
          : /^.(?:file|dir)/.test(args)
            ? 'files'
            : undefined,
    }
  })
}

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`

function valueCases(offer: (words: string) => string, folders: string): string[] {
  return VALUED.flatMap((name) => {
    const { flags, choices } = definitionOf(name)
    const action = choices ? offer(choices.join(' ')) : flags.includes('<dir>') ? folders : ':'
    return name === 'turns' ? [] : [`    ${flags.match(/-[\w-]+/g)?.join('|')}) ${action}; return ;;`]
  })
}

function bash(t: T): string {
  const offer = (words: string): string => `COMPREPLY=($(compgen -W "${words}" -- "$now"))`
  const paths = (kind: string): string => `compopt -o ${kind} 2>/dev/null`
  const cases = placesOf(t).map(({ path, options, words, more }) => {
    const rest =
      more === 'files'
        ? paths('default')
        : offer(more === 'ids' ? `$(${IDS})` : words.map(({ word }) => word).join(' '))
    return `    '${path}') if [[ $now == -* ]]; then ${offer([...options.map(flagOf), '--help'].join(' '))}; else ${rest}; fi ;;`
  })
  return `_tacit() {
  local now=\${COMP_WORDS[COMP_CWORD]} said= index
  COMPREPLY=()
  case \${COMP_WORDS[COMP_CWORD-1]} in
${valueCases(offer, paths('dirnames')).join('\n')}
  esac
  for ((index = 1; index < COMP_CWORD; index++)); do
    case \${COMP_WORDS[index]} in
      ${TAKE_VALUES.join('|')}) ((index++)) ;;
      -*) ;;
      *) said="\${said:+$said }\${COMP_WORDS[index]}" ;;
    esac
  done
  [[ $now == -* ]] && case $said in
${ENTRIES.filter(({ args }) => args)
  .map(({ path }) => `    '${path} '*) said='${path}' ;;`)
  .join('\n')}
  esac
  case $said in
${cases.join('\n')}
  esac
}
complete -F _tacit tacit`
}

function zsh(t: T): string {
  const describe = (pairs: string[]): string =>
    `offers=(${pairs.map(quoted).join(' ')}); _describe tacit offers`
  const cases = placesOf(t).map(({ path, options, words, more }) => {
    const rest =
      more === 'files'
        ? '_files'
        : more === 'ids'
          ? `compadd -- $(${IDS})`
          : describe(words.map(({ word, about }) => (about ? `${word}:${about}` : word)))
    return `    '${path}') if [[ $PREFIX == -* ]]; then ${describe(options.map((name) => `${flagOf(name)}:${t(`option.${name}`)}`))}; else ${rest}; fi ;;`
  })
  return `#compdef tacit
_tacit() {
  local said= index
  local -a offers
  case \${words[CURRENT-1]} in
${valueCases((words) => `compadd -- ${words}`, '_files -/').join('\n')}
  esac
  for ((index = 2; index < CURRENT; index++)); do
    case \${words[index]} in
      ${TAKE_VALUES.join('|')}) ((index++)) ;;
      -*) ;;
      *) said="\${said:+$said }\${words[index]}" ;;
    esac
  done
  [[ $PREFIX == -* ]] && case $said in
${ENTRIES.filter(({ args }) => args)
  .map(({ path }) => `    '${path} '*) said='${path}' ;;`)
  .join('\n')}
  esac
  case $said in
${cases.join('\n')}
  esac
}
if [[ \${funcstack[1]} == _tacit ]]; then _tacit "$@"; else compdef _tacit tacit; fi`
}

function fish(t: T): string {
  const option = (name: OptionName): string => {
    const { flags, choices } = definitionOf(name)
    const value = choices
      ? ` -x -a '${choices.join(' ')}'`
      : flags.includes('<dir>')
        ? " -x -a '(__fish_complete_directories)'"
        : flags.includes('<')
          ? ' -x'
          : ''
    return `-l ${flagOf(name).slice(2)}${value} -d ${quoted(t(`option.${name}`))}`
  }
  const lines = placesOf(t).flatMap(({ path, options, words, more }) => {
    const at = `complete -c tacit -n '__tacit_said "^${path}\\$"'`
    return [
      ...words.map(({ word, about }) => `${at} -a ${word}${about ? ` -d ${quoted(about)}` : ''}`),
      ...(more ? [`${at} ${more === 'files' ? '-F' : "-a '(__tacit_ids)'"}`] : []),
      ...options
        .filter((name) => !GLOBAL_OPTIONS.includes(name))
        .map(
          (name) =>
            `${words.length > 0 ? at : `complete -c tacit -n '__tacit_said "^${path}( |\\$)"'`} ${option(name)}`,
        ),
    ]
  })
  return `function __tacit_said
  set -l said
  set -l skip 1
  for word in (commandline -opc)
    if test $skip = 1
      set skip 0
    else if contains -- $word ${TAKE_VALUES.join(' ')}
      set skip 1
    else if not string match -q -- '-*' $word
      set -a said $word
    end
  end
  string match -qr -- $argv[1] "$said"
end
function __tacit_ids
  ${IDS}
end
complete -c tacit -f
${[...GLOBAL_OPTIONS.map((name) => `complete -c tacit ${option(name)}`), ...lines].join('\n')}`
}

export const completion: Command = async ({ t }, [given]) => {
  const shell = SHELLS.find((name) => name === given)
  if (!shell)
    throw misuse(t('error.bad-setting', { detail: 'completion', expected: SHELLS.join(' | ') }), 'shell')
  const script = { bash, zsh, fish }[shell](t)
  return { json: success({ shell, script }), text: () => [script] }
}
