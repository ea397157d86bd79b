// What a package needs to describe its commands. Help and completion load it, so it holds no command's code.
export type { Command } from 'commander'
export { collect, offering, oneOf, wholeNumber, withSessionFlags, withSettingFlags } from '../flags'
export { command, withExample, withJson } from './define'
export { childOf } from './read'
