/**
 * The supervisor: a bash that reads these functions, and then calls of them, from its standard input. When that
 * input ends, however Cinch went, so does all that it started. It keeps to bash 3.2, which macOS has.
 *
 * The host first sets `tag`, `session`, `isolated`, `workspace`, `limits` and `environment`.
 */
export const SUPERVISOR_SCRIPT = `
# Job control gives each child a process group, and keeps bash from making it ignore SIGINT and SIGQUIT.
set -m

# Node passes on the open files that it inherited itself, and any of them could lead out of the sandbox.
for file in /dev/fd/*; do
  [[ \${file##*/} == [012*] ]] || eval "exec \${file##*/}>&-"
done

# Bash reads a locale's files when its variable is set, and keeps them. Done here, no command waits for it.
for pair in "\${environment[@]}"; do
  [[ $pair == LANG=* ]] && declare "$pair" 2>/dev/null && unset LANG
done

# launch COUNT NAME=VALUE... PROGRAM ARGUMENT...
launch() {
  cd -- "$workspace" || exit 126
  unset OLDPWD
  [[ -z $limits ]] || ulimit $limits || exit 126
  export "\${environment[@]}" "\${@:2:$1}" 2>/dev/null
  shift $(($1 + 1))
  exec -- "$@"
}

# The subshell is the command's parent, so the exit is reported even if the command kills its parent.
watch() {
  (
    set -m
    launch "\${@:4}" >"$2" 2>"$3" &
    set +m
    trap "kill -KILL -- -$!" HUP
    echo "started $1 $!"
    wait $!
  )
  echo "exited $1 $?"
}

# run ID OUTPUT ERRORS COUNT NAME=VALUE... PROGRAM ARGUMENT...
run() {
  jobs >/dev/null
  echo "accepted $1"
  watch "$@" </dev/null 2>/dev/null &
}

# A process can leave its group, as under setsid and timeout, but it still carries its command's tag.
tagged() {
  if [[ -d /proc/self ]]; then
    grep -lsaF "CINCH_COMMAND=$tag-$1" /proc/[0-9]*/environ | cut -d/ -f3
  else
    ps -axEww -o pid=,command= | grep "[C]INCH_COMMAND=$tag-$1" | awk '{ print $1 }'
  fi
}

# stop SIGNAL ID GROUP
stop() {
  kill "-$1" -- \${3:+"-$3"} $(tagged "$2.") 2>/dev/null
}

# Succeeds if anything that a command started is left, and names it in $left.
survey() {
  local found pid
  if [[ $isolated ]]; then
    found=$(cd /proc && echo [0-9]*)
  else
    found=$(tagged; grep -lsE "\\) [^Z] [0-9]+ [0-9]+ $session " /proc/[0-9]*/stat | cut -d/ -f3)
  fi
  left=
  for pid in $found; do
    ((pid != 1 && pid != $$)) && kill -0 "$pid" 2>/dev/null && left="$left $pid"
  done
  [[ $left ]]
}

retire() {
  wait
  survey || exit 0
}

# More than one round, for what forks while it is being killed.
reap() {
  for group in $(jobs -p); do kill -HUP -- "-$group"; done
  for round in 1 2 3; do survey && kill -KILL $left || break; done
} 2>/dev/null

# A process namespace ends with its supervisor.
[[ $isolated ]] || trap reap EXIT
`
