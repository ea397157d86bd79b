import { SYSTEM_PATH } from '../backends/programs'
import { MAX_SMALL_FILE_BYTES } from '../disk'

/** A remote that hears nothing for this long takes the connection for dead, though its sshd may not know yet. */
export const SILENCE_SECONDS = 120

/**
 * The far end of a connection. A request is its length, a new line and a call of one of these functions. A frame is
 * any bytes, then `$mark`, `ID STATUS TEXT` and a NUL. The host first sets `mark`, which no command gets to see.
 */
const LINK = String.raw`
lock() { read -rN1 -u6; }
unlock() { printf '%s%s %s %s\0' "$mark" "$@" >&5; printf x >&6; }
frame() { lock; unlock "$@"; }

# ask ID FUNCTION ARGUMENT...: answers with its output, its status and its errors.
ask() {
  local errors
  lock
  errors=$(set -e; "@{@:2}" 2>&1 >&5 5>&- 6>&-)
  unlock "$1" $? "$errors"
}

# feed SIZE ID FUNCTION ARGUMENT...: the same, with the bytes that follow the request as its input.
feed() { head -c "$1" <&4 | { trap : PIPE; ask "@{@:2}"; cat >/dev/null; }; }

# put PIPE TEXT: never waits for a reader that is gone.
put() {
  [[ -p $1 ]] && exec 7<>"$1" 8>"$1" 7<&- && printf %s "$2" >&8
  exec 8>&-
}

# pump ID PIPE: sends what arrives, one frame for each byte that the host puts in the gate.
pump() {
  local gate=$run/gate-$1 first
  mkfifo -m 600 "$2" "$gate" && exec 7<>"$2" 8<>"$gate" || return
  {
    trap : PIPE
    while read -rN1 -u8 && IFS= read -rd '' -n1 -u7 first && [[ -p $gate ]]; do
      lock
      if [[ $first ]]; then printf %s "$first"; else printf '\0'; fi >&5
      dd if=/dev/fd/7 iflag=nonblock bs=64K count=8 >&5
      unlock "$1" 0 ''
    done
    # A child that was left behind may go on printing. It must neither block nor get SIGPIPE.
    exec cat </dev/fd/7 7>&- 8>&- 5>&- 6>&-
  } 4<&- &
  exec 7>&- 8>&-
}

# unpump ID PIPE
unpump() { { put "$run/gate-$1" x; rm -f "$run/gate-$1"; put "$2" x; rm -f "$2"; } 4<&- 5>&- & }

# start ID PROGRAM ARGUMENT...: sends its process id, each line that it prints, and its end.
start() {
  mkfifo -m 600 "$run/input-$1" && exec 7<>"$run/input-$1" || { frame "$1" 1 ''; return; }
  {
    exec <&7 7>&-
    # In a session of its own, a supervisor finds even what has cleared its environment.
    { (echo $BASHPID; exec env -i PATH="$PATH" $setsid "@{@:2}" 2>&1); echo "$mark"; } 5>&- 6>&- | relay "$1"
  } 4<&- &
  exec 7>&-
}

relay() {
  local pid line
  read -r pid
  trap 'kill "$pid"; kill -CONT "$pid"; exit' TERM
  trap : PIPE
  frame "$1" 0 "$pid"
  while IFS= read -r line && [[ $line != *"$mark" ]]; do frame "$1" 0 "$line"; done
  rm -f "$run/input-$1"
  frame "$1" 1 ''
}

hello() { printf '%s\0' "$EUID" "$(uname -sm)" "$(realpath -m ~)" "$data" "$run" "@{variables[@]}"; }

serve() {
  local variables=() size request path=$PATH setsid
  # The user's PATH may lead through the workspace, where a command could plant a program.
  PATH=${SYSTEM_PATH}
  while IFS= read -rd '' request; do variables+=("$request"); done < <(env -0)
  variables+=("PATH=$path")
  export LC_ALL=C
  setsid=$(type -P setsid)
  [[ -d /proc/self/fd ]] && stat -c %i / >/dev/null || { echo 'it is not Linux with coreutils' >&2; exit; }
  cd / && data=$(realpath -m "@{CINCH_HOME:-$HOME/.cinch}") && (umask 77; mkdir -p "$data/tmp") || exit
  run=$(mktemp -d "$data/tmp/link-XXXXXX") && mkfifo "$run/lock" || exit
  exec 4<&0 5>&1 6<>"$run/lock" </dev/null &>/dev/null
  # Each job gets a process group, and all of them end with the connection.
  set -m
  shopt -s nullglob dotglob
  trap 'for job in $(jobs -p); do kill -- "-$job"; done; rm -rf "$run"' EXIT
  trap : PIPE
  unlock 0 0 ''
  while read -r -t ${SILENCE_SECONDS} -u4 size && IFS= read -rN "$size" -u4 request; do
    eval "$request"
    jobs >/dev/null
  done
  exit
}
`

/** Each takes real paths that are within bounds, and fails with a code or with the system's own words. */
const FILES = String.raw`
fail() { echo "$1" >&2; exit 1; }

# look QUESTION...: each is a letter and a path. Prints the question and the answer's fields, each ended by a NUL.
look() {
  local question path entry kind found=()
  set +e
  for question; do
    path=@{question:1}
    case $question in
      e*)
        if [[ -e $path || -L $path ]]; then
          found+=("$path")
          [[ ! -L $path ]] || printf 'l%s\0%s\0' "$path" "$(readlink -n -- "$path"; echo .)"
        else
          while [[ $path == */* && ! -e $path ]]; do path=@{path%/*}; done
          [[ ! -d $path || -x $path ]] || printf '%s\0locked\0' "$question"
        fi ;;
      d*)
        printf '%s\0' "$question"
        for entry in "$path"/*; do
          if [[ -L $entry ]]; then kind=a; elif [[ -d $entry ]]; then kind=4; elif [[ -f $entry ]]; then kind=8
          elif [[ -S $entry ]]; then kind=c; else kind=1; fi
          printf '%s/' "$kind@{entry##*/}"
        done
        printf '\0' ;;
      t*) [[ ! -f $path ]] || printf '%s\0%s\0' "$question" "$(dd if="$path" iflag=nonblock bs=${MAX_SMALL_FILE_BYTES} count=1)" ;;
      a*) kind=0; [[ -r $path ]] && ((kind += 4)); [[ -x $path ]] && ((kind += 1)); printf '%s\0%s\0' "$question" $kind ;;
    esac
  done 2>/dev/null
  ((! @{#found[@]})) || stat --printf 'e%n\0%f %u %d %i %s %.3Y %.3Z %.3W\0' -- "@{found[@]}"
  return 0
}

# Stands in a folder, and makes sure that no command swapped a link into its path since it was checked.
enter() {
  cd -P -- "$1"
  [[ $PWD == "$1" && . -ef $1 ]] || fail PATH_CHANGED
}

# Makes each missing folder from inside its parent, so that none can land anywhere else.
enter_made() {
  local parent=@{1%/*}
  if [[ ! -e $1 ]]; then
    enter_made "@{parent:-/}"
    mkdir -- "@{1##*/}"
  fi
  enter "$1"
}

regular() {
  [[ ! -L $1 ]] || fail PATH_CHANGED
  [[ ! -d $1 ]] || fail EISDIR
  [[ -e $1 ]] || stat -- "$1" >/dev/null
  [[ -f $1 ]] || fail NOT_A_FILE
}

# slice FOLDER NAME START COUNT: prints the file's inode on a line, then the bytes.
slice() {
  enter "$1"
  regular "./$2"
  stat -c %i "./$2"
  dd if="./$2" iflag=nofollow,nonblock,skip_bytes,count_bytes skip="$3" count="$4" bs=256K status=none
}

names() { enter "$1"; [[ -r . ]] || fail EACCES; look d.; }

# Fewer bytes than promised mean that the connection was cut.
receive() {
  dd of="$1" conv=excl,fdatasync bs=256K status=none
  [[ $(stat -c %s "$1") == "$2" ]] || fail EIO
}

# save FOLDER NAME SIZE
save() {
  local file=./$2 links mode owner
  enter_made "$1"
  draft=./.cinch-$RANDOM$RANDOM.tmp
  trap 'rm -f "$draft" "$run/new" "$run/old"' EXIT
  if [[ ! -e $file && ! -L $file ]]; then
    receive "$draft" "$3"
    mv -fT "$draft" "$file"
    return
  fi
  regular "$file"
  read -r links mode owner < <(stat -c '%h %a %u:%g' "$file")
  [[ -w $file ]] && ((8#$mode & 8#222)) || fail READ_ONLY_FILE
  umask 77
  local new=$draft
  [[ -w . ]] || new=$run/new
  receive "$new" "$3"
  # A rename would part the file from its other names. The mode is set through the open draft, which no link can replace.
  if [[ $links == 1 && $new == "$draft" ]]; then
    exec 7<"$draft"
    [[ $(readlink /dev/fd/7) == "@{PWD%/}/@{draft#./}" ]] || fail PATH_CHANGED
    { chown "$owner" /dev/fd/7 && chmod "$mode" /dev/fd/7 && mv -fT "$draft" "$file"; } 2>/dev/null && return
  fi
  dd if="$file" iflag=nofollow,nonblock of="$run/old" status=none
  overwrite "$new" "$file" || { overwrite "$run/old" "$file"; exit 1; }
}
overwrite() { dd if="$1" of="$2" iflag=nofollow oflag=nofollow,nonblock conv=nocreat bs=256K status=none; }

# create FOLDER NAME, and the same for the next three.
create() { enter_made "$1"; dd of="./$2" conv=excl status=none; }
folder() { enter_made "$1"; mkdir "./$2"; }
remove() { enter "$1"; stat "./$2" >/dev/null; rm -rf "./$2"; }
renew() { enter "$1"; rm -f "./$2"; umask 77; create "$@"; }
append() { enter "$1"; dd of="./$2" oflag=append,nofollow,nonblock conv=notrunc,nocreat bs=256K status=none; }

# move FOLDER NAME FOLDER NAME
move() {
  enter "$1"
  stat "./$2" >/dev/null
  exec 7<.
  enter_made "$3"
  [[ ! -e $4 && ! -L $4 ]] || fail EEXIST
  mv -nT "/dev/fd/7/$2" "./$4"
  [[ ! -e /dev/fd/7/$2 && ! -L /dev/fd/7/$2 ]] || fail EEXIST
}

# undo FOLDER NAME SUFFIX TARGET
undo() {
  enter "$1"
  if [[ -e $2 || -L $2 ]]; then mv -T "./$2" "./$2$3"; printf %s "$3"; fi
  [[ -z $4 ]] || ln -sT -- "$4" "./$2"
}

temp() { umask 77; mkdir -p "$1"; touch -c "$1" "$run"; }
discard() { rm -rf "$1" 2>/dev/null || { chmod -R u+rwx "$1"; rm -rf "$1"; }; }

# furnish FOLDER TEMP SHARED...: makes what bubblewrap's arguments refer to.
furnish() {
  local path point
  mkdir -m 700 "$1"
  : >"$1/empty"
  (umask 777; : >"$1/locked")
  for path in "@{@:3}"; do
    point=$2/@{path##*/}
    if [[ -L $point ]] || [[ ! -d $point && ( -d $path || ! -f $point ) ]]; then rm -f "$point"; fi
    [[ ! -d $path ]] || mkdir -p "$point"
  done
}

# Pipes that are still being read keep the folder until the connection ends.
unfurnish() { rm -f "$1/empty" "$1/locked"; rmdir "$1"; }
`

/** In the text above, `@{` stands for bash's `${`, which a template would take for its own. */
export const REMOTE_SCRIPT = `${LINK}${FILES}serve\n`.replaceAll('@{', '${')
