// What a package's commands run with.
export { confirm } from './ask'
export { EXIT, Unanswered } from './exit'
export { choicesOf, quoted, type SessionFlags, type SettingFlags, sessionChoicesOf, settingWords } from './flags'
export { withHost } from './host'
export { catchSignals } from './signals'
export { readPipedInput } from './stdin'
export { complain, note, type Style, say, sayJson, sayPieces, warn } from './terminal'
