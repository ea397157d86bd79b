import {
  type Command,
  childOf,
  command,
  offering,
  oneOf,
  wholeNumber,
  withExample,
  withJson,
  withSettingFlags,
} from '@cinch/cli/usage'
import { STAGES } from '../case/transitions'

const ID = ['<id>', 'a case, or the start of its id'] as const
const caseId = offering(async () => (await import('./desk')).offerCases())

export function addCommands(program: Command): void {
  const cases = command(
    program,
    'cases',
    'take a failure to a released fix, through two gates',
    'cinch cases open --checks',
  )
  addIntake(cases)
  addPending(command(cases, 'pending', 'see the reports that have no case yet', 'cinch cases pending list'))
  addActions(cases)
  addEvidence(cases)
  addKnowledge(command(cases, 'knowledge', 'see and review what cases have taught', 'cinch cases knowledge list'))
  addProjects(command(cases, 'projects', 'choose the repositories that are watched', 'cinch cases projects add'))
  addStudy(cases)

  const demo = childOf(program, 'demo') as Command
  command(demo, 'case', 'watch a scripted case go from a failing test to a release', 'cinch demo case').action(
    async () => (await import('./demo')).demo(),
  )
}

function aboutCase(cases: Command, name: string, description: string, example = ''): Command {
  return withJson(cases, name, description, `${name} ID ${example}`.trim()).argument(...ID, caseId)
}

function nested(group: Command, usage: string, description: string, example: string): Command {
  return command(group, usage, description, `cinch cases ${group.name()} ${example}`).option('--json', 'print JSON')
}

function inProject(parent: Command): Command {
  return parent.option('--workspace <path>', "the repository (default: this folder's)")
}

function addIntake(cases: Command): void {
  const reading = () => import('./read')
  const open = cases.command('open [words...]').description('open a case, and take it to its first gate')
  withExample(
    open,
    'cinch cases open "The total is a cent short"',
    'npm test 2>&1 | cinch cases open',
    'cinch cases open --file junit.xml',
    'cinch cases open --checks',
  )
    .option('--file <file>', 'a log, JUnit XML or a report')
    .option('--checks', "run the project's checks, and open a case if they fail")
    .option('--title <title>', 'in place of one made from the report')
    .option('--json', 'print JSON')
  withSettingFlags(inProject(open)).action(async (words, flags) => (await import('./open')).open(words, flags))

  inProject(withJson(cases, 'list', "list this repository's cases, the latest change first", 'list --all'))
    .option('--all', "every repository's")
    .option('--status <state>', 'only those in this state', oneOf(STAGES))
    .option('--limit <n>', 'at most this many', wholeNumber, 50)
    .action(async (flags) => (await reading()).list(flags))

  aboutCase(cases, 'show', 'show its state, and its plan or its patch with the checks').action(async (id, flags) =>
    (await reading()).show(id, flags),
  )
}

function addPending(group: Command): void {
  const pending = () => import('./pending')
  inProject(nested(group, 'list', "list this repository's, the oldest first", 'list'))
    .option('--all', "every repository's")
    .action(async (flags) => (await pending()).list(flags))
  withSettingFlags(nested(group, 'open <id>', "open one's case now", 'open ID')).action(async (id, flags) =>
    (await pending()).open(id, flags),
  )
  nested(group, 'drop <id>', 'delete one, so that it opens no case', 'drop ID').action(async (id, flags) =>
    (await pending()).drop(id, flags),
  )
}

function addActions(cases: Command): void {
  const actions = () => import('./actions')
  const working = (name: string, description: string, example?: string) =>
    withSettingFlags(aboutCase(cases, name, description, example))
  const reasoned = (name: string, description: string) =>
    working(name, description).option('--reason <text>', 'why, for the record')

  const gates = {
    approve: 'approve its plan or its patch',
    reject: 'reject its plan or its patch',
    rollback: 'revert its release',
  }
  for (const verb of ['approve', 'reject', 'rollback'] as const) {
    reasoned(verb, `${gates[verb]}; needs a person`)
      .option('--target <ref>', 'refuse unless this is the target that `show` printed')
      .action(async (id, flags) => (await actions()).decide(verb, id, flags))
  }
  for (const verb of ['allow', 'deny'] as const) {
    reasoned(verb, `${verb} what one of its agents asks to do; needs a person`).action(async (id, flags) =>
      (await actions()).answer(verb, id, flags),
    )
  }
  const plain = [
    ['cancel', 'cancel', 'stop its work, and escalate it'],
    ['retry', 'retry_repair', 'repair again, under the approved plan'],
    ['close', 'close_case', 'close it, and write its retrospective'],
  ] as const
  for (const [name, action, description] of plain) {
    reasoned(name, description).action(async (id, flags) => (await actions()).act(action, id, flags))
  }
  working('resume', 'carry it on to its next gate', '--model deepseek/deepseek-chat').action(async (id, flags) =>
    (await actions()).resume(id, flags),
  )
}

function addEvidence(cases: Command): void {
  const evidence = () => import('./evidence')
  aboutCase(cases, 'evidence', 'list its sources, runs, approvals and artifacts')
    .option('--after <n>', 'start after this tool run', wholeNumber)
    .action(async (id, flags) => (await evidence()).list(id, flags))
  command(cases, 'export', 'write all its evidence as one bundle', 'cinch cases export ID --out case.jsonl')
    .argument(...ID, caseId)
    .option('--out <file>', 'a new file, in place of standard output')
    .action(async (id, flags) => (await evidence()).bundle(id, flags))
  withJson(cases, 'verify', "check a case's evidence, or a bundle's; exits with 1 if it is broken", 'verify case.jsonl')
    .argument('<id|file>', 'a case, or a bundle')
    .option('--anchor <hash>', 'a chain_anchor that you kept, which shows that nothing was rewritten')
    .action(async (target, flags) => (await evidence()).verify(target, flags))
  aboutCase(cases, 'retrospective', 'print the report on a case that has ended').action(async (id, flags) =>
    (await evidence()).retrospective(id, flags),
  )
}

function addKnowledge(group: Command): void {
  const knowledge = () => import('./knowledge')
  inProject(nested(group, 'list', "list this repository's entries", 'list'))
    .option('--all', "every repository's")
    .action(async (flags) => (await knowledge()).list(flags))
  const reviews = [
    ['verify', 'verified', 'let later cases and project memory use an entry'],
    ['reject', 'rejected', 'keep an entry from ever being used'],
  ] as const
  for (const [name, decision, description] of reviews) {
    nested(group, `${name} <id>`, `${description}; needs a person`, `${name} ID`)
      .option('--note <text>', 'why, for the record')
      .action(async (id, flags) => (await knowledge()).review(decision, id, flags))
  }
}

function addProjects(group: Command): void {
  const projects = () => import('./projects')
  nested(group, 'discover', 'find git repositories on this machine', 'discover').action(async (flags) =>
    (await projects()).discover(flags),
  )
  nested(group, 'add [path]', 'register a repository, so that `cinch serve` watches it', 'add')
    .option('--name <name>', "in place of its folder's")
    .action(async (path, flags) => (await projects()).add(path, flags))
  nested(group, 'rm [path]', 'stop watching one; its files and cases stay', 'rm').action(async (path, flags) =>
    (await projects()).remove(path, flags),
  )
  nested(group, 'list', 'list the registered ones', 'list').action(async (flags) => (await projects()).list(flags))
}

function addStudy(cases: Command): void {
  const study = (usage: string, description: string, example: string) =>
    withSettingFlags(inProject(withJson(cases, usage, description, example)))
  study('review', 'review a project; tests that fail open a case', 'review --fast')
    .option('--fast', 'scan less, and give the tests less time')
    .option('--list', 'list the earlier reviews')
    .option('--cancel', 'cancel the review that is running')
    .action(async (flags) => (await import('./review')).review(flags))
  study('ask <words...>', "ask about a project's cases and reviews", 'ask "What is waiting for me?"').action(
    async (words, flags) => (await import('./projects')).ask(words, flags),
  )
  study('map [path]', 'show a folder or a file of the code map, with its imports', 'map src')
    .option('--search <name>', 'find folders, files and symbols')
    .option('--explain', 'explain the path, or path#symbol, from its dossier')
    .action(async (path, flags) => (await import('./map')).map(path, flags))
}
