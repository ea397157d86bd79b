import { unescape as decodePath } from 'node:querystring'

export interface Frame {
  file: string
  line?: string | number | null
  function?: string | null
}

/** The innermost frame comes first. */
export interface Trace {
  type: string
  message: string
  frames: Frame[]
}

const LIBRARIES = [
  /^(?:node:|<)|(?:^|\/)node_modules\//,
  /(?:^|\/)(?:(?:site|dist)-packages|lib\/python[\d.]+)\//,
  /^(?:javax?|jdk|sun|junit|org\/(?:junit|opentest4j|gradle|apache\/maven))\/.*\.java$/,
  /\/(?:pkg\/mod|src\/(?:runtime|testing))\/.*\.go$/,
]

export function parseFrame(text: string): Frame {
  const [, file = text, line, name] = /^(.+?):(\d+)(?::\d+(?=:|$))?(?::(.*))?$/.exec(text) ?? []
  return { file, line, function: name }
}

export function formatFrame({ file, line, function: name }: Frame): string {
  return name ? `${file}:${line ?? 0}:${name}` : [file, line ?? []].flat().join(':')
}

export function isAbsolute(file: string): boolean {
  return /^(?:[A-Za-z]:)?\//.test(file)
}

export function isLibrary({ file }: Frame): boolean {
  return LIBRARIES.some((library) => library.test(file.replaceAll('\\', '/')))
}

/** A path on any machine becomes the repository's own, if it ends in one of `tracked`. No file is opened. */
export function localize(frame: Frame, tracked: ReadonlySet<string>): Frame {
  const slashed = frame.file.replaceAll('\\', '/')
  const file = slashed.startsWith('file://') ? decodePath(slashed.slice(7)) : slashed.replace(/^(?:\.\/)+/, '')
  const tails =
    isAbsolute(file) && !isLibrary(frame) ? file.split('/').map((_, at, all) => all.slice(at).join('/')) : []
  return { ...frame, file: tails.find((tail) => tracked.has(tail)) ?? file }
}
