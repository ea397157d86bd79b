import { posix } from 'node:path'
import type { FileDiff } from './diff'
import type { Patch } from './types'

const TESTS = [
  /(^|\/)(__)?(tests?|specs?|e2e|fixtures?|snapshots?|mocks?|test[-_]?(data|fixtures|utils|helpers))(__)?\//i,
  /(^|[/._-])(tests?|specs?|cy)\.[^/]+$/i,
  /(^|\/)test[-_][^/]*$/i,
  /(^|\/)(Test[A-Z][^/]*|[^/]*(Tests?|TestCase|IT|Spec))\.(java|kt|groovy|scala)$/,
  /\.(snap|snapshot|golden|ambr)$/i,
]

const CHECK_FILES = [
  /^(package\.json|pnpm-workspace\.yaml|\.npmrc|\.yarnrc(\.yml)?|\.?pnpmfile\.[cm]?js|bunfig\.toml|turbo\.json)$/i,
  /^(jest|vitest|vite|playwright|cypress|karma|ava|babel)\.(.+\.)?(conf|config|workspace|setup)\./i,
  /^(\.(mocha|babel|tap|nyc|c8|coverage)rc|tsconfig.*\.json$|setupTests\.)/i,
  /^(conftest|noxfile|setup|sitecustomize|usercustomize|_?pytest|pluggy|unittest)\.pyc?$/i,
  /^(\.?pytest\.(ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml)$/i,
  /^((gnu)?makefile|.+\.mk|\.?justfile|taskfile\.ya?ml|go\.(mod|work)|cargo\.toml)$/i,
  /^(pom\.xml|.+\.gradle(\.kts)?|gradle\.properties|(gradlew|mvnw)(\.\w+)?)$/i,
  /^(\.gitlab-ci\.yml|\.travis\.yml|azure-pipelines\.yml|jenkinsfile)$/i,
]
const CHECK_FOLDERS = [
  /(^|\/)(\.github\/(workflows|actions)|\.circleci|\.ci|\.cinch|\.mvn|gradle\/wrapper|\.cargo|\.yarn)\//i,
  // A runner is installed in these, or `python -m` takes the folder for the runner.
  /(^|\/)(node_modules|\.?venv|vendor|site-packages|[^/]+\.(dist|egg)-info)\//i,
  /^(src\/)?(_?pytest|pluggy|unittest|sitecustomize|usercustomize)\//i,
]

/** `commands` are the checks, and whatever else says what they run. */
export function flagsOf(files: Pick<FileDiff, 'path' | 'isUnseen'>[], commands: string[]): Patch['flags'] {
  const named = new Set(commands.flatMap(pathsIn))
  return files.flatMap(({ path, isUnseen }) => {
    const isCheckFile =
      CHECK_FOLDERS.some((folder) => folder.test(path)) || CHECK_FILES.some((name) => name.test(posix.basename(path)))
    const kinds = [
      TESTS.some((pattern) => pattern.test(path)) && ('tests' as const),
      (isCheckFile || named.has(path) || named.has(path.replace(/\.\w+$/, ''))) && ('check_command' as const),
      isUnseen && ('unseen' as const),
    ]
    return kinds.flatMap((kind) => (kind ? { kind, path } : []))
  })
}

/** Each word as a path, and as a Python module. */
function pathsIn(command: string): string[] {
  const quoted = [...command.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g)].map(([, double, single]) => double ?? single ?? '')
  const words = [...quoted, ...command.split(/[\s;&|()<>"'`=@\\]+/)]
  return words.flatMap((word) => [posix.normalize(word), word.replaceAll('.', '/')])
}
