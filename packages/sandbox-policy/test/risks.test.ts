import { needs, Site, type TestHostOptions } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { quote } from '../src/paths'
import { link } from './bench'
import { lines, OUTCOMES, startJudge } from './judge'

const files = { 'src/a.py': '', '.env': 'KEY=1', '.env.example': '', 'secrets/key': '', 'build/out': '' }

const CRITICAL = lines`
  rm -rf /
  rm -fr /*
  rm -r -f ~
  rm --recursive --force "$HOME"/
  rm -rf ~/*
  rm -rf ..
  rm / -rf --no-preserve-root
  /bin/rm -rf /usr
  \rm -rf /
  r''m -rf $'\x2f'
  {rm,-rf,/}
  rm -rf /{tmp/x,etc}
  cd / && rm -rf *
  cd; rm -rf .
  D=/; rm -rf $D
  X="rm -rf"; $X /
  sudo -u root -- env A=1 timeout -s KILL 5 rm -rf /
  env -S 'rm -rf /'
  env -C / rm -rf .
  bash -o pipefail -lc 'rm -rf "$1"' _ /
  bash <<< 'rm -rf /'
  echo "$(rm -rf ~)"
  cat <(rm -rf ~)
  [[ -n $(rm -rf ~) ]]
  echo $((1 + $(rm -rf ~)))
  trap 'rm -rf ~' EXIT
  find / -delete
  find . -exec rm -rf / \;
  mv ~ /tmp/x
  chmod -R 777 /
  mkfs.ext4 /dev/sda1
  wipefs -a /dev/nvme0n1
  dd if=/dev/zero of=/dev/sda bs=1M
  cat image > /dev/sdb
  :(){ :|:& };:
  bomb() { bomb & bomb; }; bomb
  echo x > /etc/passwd
  echo x | sudo tee -a /etc/hosts
  cp hosts /etc/
  sed -i s/a/b/ /etc/fstab
  cd /etc && echo > hosts
  sysctl -w kernel.panic=1
  for d in dist ~; do rm -rf $d; done
  for f in x /etc/hosts; do echo > $f; done
  find ~ -exec rm -rf {} +
  find / -type f -exec rm {} \;
  find ~ -name '*' -delete
  rm -rf ~/.* ~/?*
  rm -rf ~/.[!.]*
  rsync -a --delete empty/ ~/
  npx rimraf@5 ~
  git -C / bisect run rm -rf .
  curl -sSo /etc/hosts x
  wget x -O /etc/hosts
  tar xf a.tar -C /etc
  perl -pi -e s/a/b/ /etc/hosts
  sed s/a/b/ -i /etc/hosts
  sort -o /etc/passwd x
  f(){ f 1|f 1& }; f
  f(){ f $1|f $1& }; f`

const HIGH = lines`
  rm -rf build
  rm -R build
  rm -rf "$TMPDIR"/*
  rm $(echo -rf) build
  rm -rf "$dir"/*
  find . -name '*.pyc' -delete
  find ~ -name '*.tmp' -delete
  find . -type f -exec rm {} +
  ls | xargs -n 1 rm
  git push --force
  git push origin main -f
  git push origin +main
  git push origin :main
  git -C src -c a=b push --force-with-lease
  git reset --hard HEAD~1
  git clean -fdx
  git checkout .
  git checkout -- gone.py
  git checkout src/a.py
  git restore src
  git stash drop
  git branch -D old
  cat .env
  cat .en*
  cat < src/../.env.local
  source .env
  grep KEY .env
  cp .env /tmp/copy
  node --env-file=.env app.js
  for f in .env.example .env; do cat "$f"; done
  git checkout $(git diff --name-only)
  git diff --name-only | xargs git checkout
  git checkout '*.ts'
  git checkout-index -af
  git read-tree --reset -u HEAD
  git submodule update --force
  git submodule foreach git reset --hard
  git submodule foreach --recursive 'git clean -fdx'
  git bisect run rm -rf src
  git rebase main -x 'rm -rf src'
  rsync -a --delete src ~/
  mkdir -p /tmp/w; cd /tmp/w; rm -rf out
  cd /tmp/w && ls; rm -rf out
  d=$(mktemp -d x.XXXXXX); rm -rf "$d"
  find . -name '.env*' -exec cat {} +
  grep -rn KEY --include='.env*' .
  rg -g '.env*' KEY
  grep -f .env src
  jq . .env
  git show HEAD:.env
  git log -p .env
  uv run --with x rm -rf src
  poetry run cat .env
  npm exec -- rimraf src
  npx -c 'rm -rf src'
  pnpm --filter app exec rm -rf src
  bundle exec rm -rf src`

const UNRESOLVED = lines`
  echo 'open
  if true; then
  $(echo rm) x
  "$cmd" x
  false && X=echo; $X rm x
  X=ls; while true; do $X; X=rm; done
  X=echo; bash -c '$X rm x'
  /bin/r? x
  eval "$code"
  bash -c "$code"
  cat install.sh | sh
  bash <(cat install.sh)
  source <(cat install.sh)
  git $action
  X=ls; read X; $X
  X=ls; v=X; read $v; $X
  X=ls; printf -v X rm; $X
  X=ls; declare -n r=X; r=rm; $X
  X=ls; while true; do $X; eval X=rm; done
  for t in tests/*; do $t; done
  find . -name '*.sh' -exec {} \;
  git -c alias.p=push p`

const MEDIUM = lines`
  rm a.txt
  for f in *.tmp; do rm "$f"; done
  d=$(mktemp -d); rm -rf "$d"
  rm -rf "$TMPDIR/scratch"
  git commit -am "Ignore .env, and never rm -rf /"
  git checkout -b topic
  git checkout -b "$topic"
  d=$(mktemp -d /tmp/x.XXXXXX); rm -rf "$d"
  mkdir -p /tmp/w && cd /tmp/w && rm -rf out
  rm -rf /tmp/scratch-*
  chmod --reference /etc/hosts x
  git checkout main
  git push origin main
  npm install left-pad
  chmod +x run.sh`

const ORDINARY = lines`
  for f in *.py; do python "$f"; done
  echo $HOME
  npm test 2>&1 | tail
  sh script.sh
  bash < script.sh
  cat script.sh | bash -n
  source .venv/bin/activate && pytest -x
  "$VENV/bin/python" -m pytest
  PY=python3; $PY -V
  cd src && PY=python3 && $PY -V
  export PATH="$PWD/bin:$PATH"; make -j"$(nproc)"
  [ -f a ] && cat a || echo none >&2
  ls > /dev/null 2> /dev/stderr > /proc/self/fd/1
  cd /etc; ls; cd -; echo > out.txt
  mkdir -p a/{b,c}; cd a; cd ..; echo x > out.txt
  echo x > /tmp/scratch.txt
  while read -r f; do wc -l "$f" > "$f.count"; done < list
  find . -name '*.py' | xargs grep -n TODO
  find . -name '*.py' -exec sh -c 'wc -l "$1"' _ {} \;
  echo 'rm -rf /' # rm -rf /
  grep -rn "git push --force" .
  grep -rn .env src --exclude=.env
  cat .env.example /etc/hosts
  cp .env.example .env
  echo .env >> .gitignore
  git clean -n
  git restore --staged src
  git stash list
  command -v rm
  constructor toString
  mkfs.ext4 disk.img
  for t in node go; do $t --version; done
  CC=gcc; $CC x.c && make CC=$CC
  PY=python3; echo "using PY"; $PY x.py
  PY=$(which python3); $PY -V
  sed -i '' '/sys/d' README.md
  touch -r /etc/hosts x
  rsync -at src/ out/ --exclude /sys
  tar cf a.tar -C /etc hosts
  perl -Mstrict -ne print /etc/hosts
  walk(){ cd a && walk; cd b && walk; }
  jq '.env' package.json
  yq '.env.GO' ci.yml
  git grep '.env'
  git log --oneline -- .env
  grep -rn -A 3 ".env" src
  rg -g '!.env' KEY
  find . -type f ! -name .env -exec cat {} +
  python3 -m venv .env
  uv run pytest -x
  walk() { for d in "$1"/*; do walk "$d"; done; }; walk .`

needs('bwrap')('sorts commands into four levels of risk', async () => {
  const { misjudged } = await startJudge({ files })
  const table = {
    denied: [
      ...CRITICAL,
      'cat <<EOF\n$(rm -rf ~)\nEOF',
      "sh <<'EOF'\nrm -rf ~\nEOF",
      'echo `rm -rf ~`',
      'rm -rf ${HOME:?}',
    ],
    asks: [...HIGH, ...UNRESOLVED, { reads: ['.env'] }, { reads: ['src/.ENV.production'] }],
    noted: MEDIUM,
    runs: [...ORDINARY, "cat > notes.md <<'EOF'\n$(rm -rf ~)\nEOF", { reads: ['.env.example'] }, ''],
  }
  expect(await misjudged(table)).toEqual([])
})

it.each(['auto', 'ask', 'plan'] as const)('blocks what is critical in %s mode, whatever is allowed', async (mode) => {
  const allow = ['bash', 'other', 'bash(*)', 'edit(/**)']
  const { misjudged } = await startJudge({ files, mode, allow, sandbox: 'danger-full-access' })
  expect(await misjudged({ denied: [...CRITICAL, { writes: ['/etc/hosts'] }] })).toEqual([])
})

it('lifts a high risk by a pattern, and not by a bare tool name or full access', async () => {
  const sandbox = 'danger-full-access'
  const blanket = await startJudge({ files, sandbox, allow: ['bash', 'other'] })
  expect(await blanket.misjudged({ asks: [...HIGH, ...UNRESOLVED, { reads: ['.env'] }] })).toEqual([])

  const { misjudged } = await startJudge({ files, sandbox, allow: ['bash(rm -rf build)', 'read(.env)'] })
  const asks = [
    'rm -rf build src',
    'cd src && rm -rf build',
    'sudo rm -rf build',
    'rm -rf build; rm -rf src',
    './rm -rf build',
  ]
  expect(await misjudged({ noted: ['rm -rf "build" && make'], runs: ['cat .env'], asks })).toEqual([])
})

it('asks about what is too large or too deep to read, whatever is allowed', async () => {
  const { misjudged } = await startJudge({ sandbox: 'danger-full-access', allow: ['bash(*)'] })
  const asks = [
    `echo ${'x'.repeat(1_000_000)}`,
    'true;'.repeat(2001),
    `${`for a in ${'x '.repeat(50)}; do `.repeat(4)}true${'; done'.repeat(4)}`,
    `echo ${'a '.repeat(20_001)}`,
    `${'eval '.repeat(17)}true`,
    `${'( '.repeat(20_000)}true${' )'.repeat(20_000)}`,
  ]
  const doubling = `a='x x';${'a=$a$a;'.repeat(40)} echo ${'$a '.repeat(300)}`
  const runs = [doubling, `cat > big <<'EOF'\n${'line\n'.repeat(100_000)}EOF`, `echo ${'{a,b}'.repeat(40)}`]
  expect(await misjudged({ asks, runs })).toEqual([])
})

it('matches wildcards as a shell does, however many stars they have', async () => {
  const { misjudged } = await startJudge({ sandbox: 'danger-full-access', files: { ...files, ['a'.repeat(50)]: '' } })
  const asks = ['cat .[a-f]n?', 'cat .[!x]*v', 'cat .[[:alpha:]]nv', 'cat .[[=e=]]nv', 'cat .*n*']
  const runs = [`cat ${'*a'.repeat(20)}b`, 'cat *', 'cat .[!e]nv', 'cat .env?', 'wc -l .*']
  expect(await misjudged({ asks, runs })).toEqual([])
})

it('takes a link named .env for one', async () => {
  const site = new Site({ 'config/local': '' })
  link('config/local', site.workspace.join('.env'))
  const { misjudged } = await startJudge({ site, sandbox: 'danger-full-access' })
  expect(await misjudged({ asks: ['cat .env', { reads: ['.env'] }] })).toEqual([])
})

const DISGUISES: ((command: string) => string)[] = [
  (command) => `true && { ${command}\n}`,
  (command) => `${command}\necho done`,
  (command) => `( ${command}\n) | cat`,
  (command) => `echo "$( ${command}\n)"`,
  (command) => `if true; then ${command}\nfi &`,
  (command) => `for round in 1; do ${command}\ndone`,
  (command) => `wrapped() { ${command}\n}; wrapped`,
  (command) => `eval ${quote(command)}`,
  (command) => `bash -c ${quote(command)}`,
  (command) => `A=1 /usr/bin/env -i nice -n 5 sh -ec ${quote(command)}`,
  (command) => `timeout 5 sudo bash <<< ${quote(command)}`,
  (command) => `echo | xargs sh -c ${quote(command)}`,
  (command) => command.replace(/^(rm|git|cat|touch|bash|sudo) /, (_, name) => `"${name[0]}"\\${name.slice(1)} `),
]

const SETTINGS: [string, TestHostOptions][] = [
  ['no rules', {}],
  ['deny rules', { deny: ['bash(git push *)', 'read(secrets/**)', 'edit(*.lock)'] }],
  ['an allow list', { mode: 'ask', allow: ['bash(npm test *)', 'bash(echo *)', 'bash(true)', 'bash(cat)'] }],
]

for (const [name, options] of SETTINGS) {
  needs('bwrap')(`never grows more lenient when a command is wrapped, chained or re-quoted, with ${name}`, async () => {
    const { judge } = await startJudge({ files, ...options })
    const strictness = async (command: string) => OUTCOMES.indexOf((await judge(command)).outcome)
    const commands = [...CRITICAL, ...HIGH, ...MEDIUM, ...UNRESOLVED, 'cat secrets/key', 'echo > a.lock', 'touch x']
    const disguises = fc.array(fc.constantFrom(...DISGUISES), { minLength: 1, maxLength: 3 })
    const property = fc.asyncProperty(fc.constantFrom(...commands), disguises, async (command, steps) => {
      const disguised = steps.reduce((text, disguise) => disguise(text), command)
      expect(await strictness(disguised), disguised).toBeGreaterThanOrEqual(await strictness(command))
    })
    await fc.assert(property, { seed: 3, numRuns: 250 })
  })
}
