import { refractor, type Syntax } from 'refractor/core'
import type { Job, Piece } from './highlight'
import { serve } from './serve'

type Node = ReturnType<typeof refractor.highlight>['children'][number]

const GRAMMARS = import.meta.glob<Syntax>(
  '../../../node_modules/refractor/lang/{bash,c,clojure,cmake,cpp,csharp,css,dart,diff,docker,elixir,erlang,go,graphql,groovy,haskell,hcl,http,ini,java,json,julia,kotlin,latex,less,lua,makefile,markdown,markup,nginx,nix,objectivec,ocaml,perl,php,powershell,protobuf,python,r,ruby,rust,scala,scss,sql,swift,toml,tsx,typescript,yaml,zig}.js',
  { import: 'default', exhaustive: true },
)

/** The other names and the file endings of each grammar. */
const ALIASES = {
  bash: 'sh shell zsh console',
  c: 'h',
  clojure: 'clj',
  cpp: 'c++ cc cxx hpp',
  csharp: 'c# cs',
  diff: 'patch',
  docker: 'dockerfile',
  elixir: 'ex exs',
  erlang: 'erl',
  go: 'golang',
  groovy: 'gradle',
  haskell: 'hs',
  hcl: 'tf terraform',
  ini: 'cfg conf env properties',
  json: 'jsonc jsonl json5',
  julia: 'jl',
  kotlin: 'kt kts',
  latex: 'tex',
  makefile: 'make mk',
  markdown: 'md mdx',
  markup: 'html htm xml svg vue svelte',
  objectivec: 'objc',
  ocaml: 'ml',
  perl: 'pl',
  powershell: 'ps1 pwsh',
  protobuf: 'proto',
  python: 'py pyi python3',
  ruby: 'rb',
  rust: 'rs',
  tsx: 'javascript js jsx mjs cjs',
  typescript: 'ts mts cts',
  yaml: 'yml',
}

/** Prism's many kinds of token, as the few that have a colour. */
const KINDS = {
  comment: 'comment prolog doctype coord',
  keyword: 'keyword atrule important directive tag title',
  string: 'string char attr-value regex inserted',
  value: 'number boolean constant symbol variable null',
  name: 'function class-name builtin property key attr-name selector',
  deleted: 'deleted',
  plain: 'interpolation script style',
}

function inverse(lists: Record<string, string>): Map<unknown, string> {
  return new Map(Object.entries(lists).flatMap(([key, list]) => list.split(' ').map((name) => [name, key])))
}

const [grammarOf, kindOf] = [inverse(ALIASES), inverse(KINDS)]

function piecesOf(node: Node, kind?: string): Piece[] {
  if (node.type === 'text') return [{ text: node.value, kind }]
  if (node.type !== 'element') return []
  const own = [node.properties.className].flat().find((name) => kindOf.has(name))
  return node.children.flatMap((child) => piecesOf(child, kindOf.get(own) ?? kind))
}

serve(async ({ texts, language }: Job) => {
  const name = language.toLowerCase().split(/[./]/).at(-1)
  const grammar = grammarOf.get(name) ?? name
  const syntax = await GRAMMARS[`../../../node_modules/refractor/lang/${grammar}.js`]?.()
  if (!syntax) return undefined
  refractor.register(syntax)
  return texts.map((text) => refractor.highlight(text, syntax.displayName).children.flatMap((node) => piecesOf(node)))
})
