// Each script only passes the words typed so far to `tacit __complete`, and offers what it prints. So a script
// that was saved long ago still knows every command. See `complete.ts` for the output's format.

import { success } from '../cli.ts'
import type { Command } from '../cli.ts'
import { misuse } from '../errors.ts'

const SCRIPTS = {
  bash: `_tacit() {
  local kind word about
  COMPREPLY=()
  {
    read -r kind
    while IFS=$'\\t' read -r word about; do COMPREPLY+=("$word"); done
  } < <(tacit __complete "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  case $kind in
    files) compopt -o default 2>/dev/null ;;
    folders) compopt -o dirnames 2>/dev/null ;;
  esac
}
complete -F _tacit tacit`,

  zsh: `#compdef tacit
_tacit() {
  local -a lines offers
  lines=("\${(@f)$(tacit __complete "\${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
  case $lines[1] in
    files) _files ;;
    folders) _files -/ ;;
    *) offers=("\${(@)lines[2,-1]/$'\\t'/:}"); _describe tacit offers ;;
  esac
}
if [[ \${funcstack[1]} == _tacit ]]; then _tacit "$@"; else compdef _tacit tacit; fi`,

  fish: `function __tacit_complete
  set -l before (commandline -opc)
  set -e before[1]
  set -l now (commandline -ct)
  set -l lines (tacit __complete $before "$now" 2>/dev/null)
  switch "$lines[1]"
    case files
      __fish_complete_path "$now"
    case folders
      __fish_complete_directories "$now"
    case words
      set -e lines[1]
      string join \\n -- $lines
  end
end
complete -c tacit -f -a '(__tacit_complete)'`,
}

export const SHELLS = Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[]

export const completion: Command = async ({ t }, [given]) => {
  const shell = SHELLS.find((name) => name === given)
  if (!shell)
    throw misuse(t('error.bad-setting', { detail: 'completion', expected: SHELLS.join(' | ') }), 'shell')
  const script = SCRIPTS[shell]
  return { json: success({ shell, script }), text: { verbatim: script } }
}
