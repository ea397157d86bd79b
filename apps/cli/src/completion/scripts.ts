// Each script hands the line so far to `cinch __complete`, and so knows no command itself. The reply's first line is
// `words`, `files` or `folders`. Every further line is a candidate, in the form that the shell takes.

const bash = `_cinch() {
  local kind line
  COMPREPLY=()
  {
    IFS= read -r kind
    while IFS= read -r line; do COMPREPLY+=("$line"); done
  } <<< "$(cinch __complete -- bash "\${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)"
  case $kind in
    files) compopt -o default 2>/dev/null ;;
    folders) compopt -o dirnames 2>/dev/null ;;
  esac
  return 0
}
complete -F _cinch cinch`

const zsh = `#compdef cinch
_cinch() {
  local -a reply
  reply=("\${(@f)$(cinch __complete -- zsh "\${words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null)}")
  local kind=$reply[1]
  shift reply
  _describe -V cinch reply && return
  compset -P '--*='
  case $kind in
    files) _files ;;
    folders) _files -/ ;;
  esac
}
if [[ $funcstack[1] == _cinch ]]; then _cinch; else compdef _cinch cinch; fi`

const fish = `function __cinch_complete
  set -l reply (cinch __complete -- fish (commandline -cp | string collect) 2>/dev/null)
  if set -q reply[2]
    printf '%s\\n' $reply[2..-1]
  else if test "$reply[1]" = files
    __fish_complete_path (commandline -ct)
  else if test "$reply[1]" = folders
    __fish_complete_directories (commandline -ct)
  end
end
complete -c cinch -f -k -a '(__cinch_complete)'`

export const SCRIPTS = { bash, zsh, fish }
export type Shell = keyof typeof SCRIPTS
