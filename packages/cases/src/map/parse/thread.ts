import type { SgNode } from '@ast-grep/napi'

export interface Declared {
  name: string
  kind: string
  start: number
  end: number
}

export interface Imported {
  specifier: string
  line: number
  /** In Python's `from a import b`, `b` may be a module. */
  names?: string[]
}

export interface Facts {
  symbols: Declared[]
  imports: Imported[]
  errorLine?: number
}

export interface Source {
  grammar: 'TypeScript' | 'Tsx' | 'JavaScript' | 'python'
  text: string
}

/** Runs on a thread as source text, so it can use nothing from around it. */
export function answerWithFacts(load: NodeJS.Require): void {
  const { parentPort, workerData }: typeof import('node:worker_threads') = load('node:worker_threads')
  const library = load('node:module').createRequire(workerData)
  const parser: typeof import('@ast-grep/napi') = library('@ast-grep/napi')
  parser.registerDynamicLanguage({ python: library('@ast-grep/lang-python') })

  const KINDS: Record<string, string> = {
    function_declaration: 'function',
    generator_function_declaration: 'function',
    function_definition: 'function',
    function_expression: 'function',
    arrow_function: 'function',
    class: 'class',
    class_declaration: 'class',
    abstract_class_declaration: 'class',
    class_definition: 'class',
    method_definition: 'method',
    interface_declaration: 'interface',
    type_alias_declaration: 'type',
    enum_declaration: 'enum',
  }
  const WRAPPER =
    /^(export_statement|(lexical|variable|ambient)_declaration|decorated_definition|(expression|if|try)_statement|(else|elif|except)_clause|block)$/
  const SCRIPT_IMPORT = {
    any: [
      { kind: 'import_statement' },
      { kind: 'export_statement', has: { field: 'source', kind: 'string' } },
      {
        kind: 'call_expression',
        has: { field: 'function', any: [{ kind: 'import' }, { kind: 'identifier', regex: '^require$' }] },
      },
    ],
  }
  const PYTHON_IMPORT = { any: [{ kind: 'import_statement' }, { kind: 'import_from_statement' }] }
  // The parser makes up an empty token where one is missing. Only leaves are read, or nesting would cost its square.
  const MISSING_TOKEN = { all: [{ not: { has: { not: { kind: 'ERROR' } } } }, { regex: '^$' }] }
  const lineOf = (node: SgNode): number => node.range().start.line + 1

  function symbolsOf(node: SgNode, owner?: string, isExported = false): Declared[] {
    const type = String(node.kind())
    if (WRAPPER.test(type))
      return node.children().flatMap((child) => symbolsOf(child, owner, isExported || type === 'export_statement'))
    const isAssigned = /^(variable_declarator|assignment_expression|(public_)?field_definition)$/.test(type)
    if (!isAssigned && !(KINDS[type] && node.isNamed())) return []
    const value = isAssigned ? (node.field('value') ?? node.field('right')) : node
    const kind = KINDS[String(value?.kind())] ?? (isExported ? 'constant' : undefined)
    const own = (node.field('name') ?? node.field('property') ?? node.field('left'))?.text() ?? 'default'
    if (!kind || /^[[{]/.test(own)) return []
    const name = (owner ? `${owner}.${own}` : own).slice(0, 200)
    const members = kind === 'class' ? (value?.field('body')?.children() ?? []) : []
    return [
      {
        name,
        kind: owner && kind === 'function' ? 'method' : kind,
        start: lineOf(node),
        end: node.range().end.line + 1,
      },
      ...members.flatMap((member) => symbolsOf(member, name)),
    ]
  }

  function scriptImports(node: SgNode): Imported[] {
    const source = node.is('call_expression')
      ? node
          .field('arguments')
          ?.children()
          .find((child) => child.isNamed() && !child.is('comment'))
      : (node.field('source') ?? node.find({ rule: { kind: 'string' } }))
    return source?.is('string') ? [{ specifier: source.text().slice(1, -1), line: lineOf(node) }] : []
  }

  function pythonImports(node: SgNode): Imported[] {
    const names = node.fieldChildren('name').map((name: SgNode) => (name.field('name') ?? name).text())
    const [from, line] = [node.field('module_name')?.text(), lineOf(node)]
    return from ? [{ specifier: from, names, line }] : names.map((specifier) => ({ specifier, line }))
  }

  parentPort?.on('message', ({ grammar, text }: Source) => {
    // The grammar does not know `export type *`.
    const root = parser.parse(grammar, text.replace(/^export type \*/gm, 'export *')).root()
    const isPython = grammar === 'python'
    const error = root.find({ rule: { any: [{ kind: 'ERROR' }, MISSING_TOKEN] } })
    parentPort.postMessage({
      symbols: root.children().flatMap((node) => symbolsOf(node)),
      imports: root
        .findAll({ rule: isPython ? PYTHON_IMPORT : SCRIPT_IMPORT })
        .flatMap(isPython ? pythonImports : scriptImports),
      errorLine: error && text.trim() ? lineOf(error) : undefined,
    } satisfies Facts)
  })
}
