import { printable, version } from '@cinch/core'
import { Command } from 'commander'
import { addTokenCommands, addUserCommands } from './usage/access'
import { addAgentCommands } from './usage/agent'
import { addChatCommand } from './usage/chat'
import { addCompletionCommands } from './usage/completion'
import { withExample } from './usage/define'
import { addMcpCommands, addPluginCommands, addPresetCommands } from './usage/extensions'
import { addMemoryCommands } from './usage/memory'
import { AS_PROMPT } from './usage/route'
import { addSessionCommands } from './usage/sessions'
import { addSetupCommands } from './usage/setup'

// Each command's code is imported when it runs, so that none of them slows the start of another.

export const program = new Command('cinch')
  .description('An agent that works in your project, inside a sandbox.')
  .usage('[flags] [prompt...]\n       cinch <command> [flags]')
  .version(version)
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(printable(text)) })
  .showHelpAfterError(`Add --help for the usage. ${AS_PROMPT}`)
  .exitOverride()

addChatCommand(program)
addAgentCommands(program)
addSetupCommands(program)
addSessionCommands(program)
addMemoryCommands(program)
addPresetCommands(program)
addPluginCommands(program)
addMcpCommands(program)
addTokenCommands(program)
addUserCommands(program)
addCompletionCommands(program)

program.addHelpText('after', '\nA prompt takes the flags of `cinch chat --help`.')
withExample(program, 'cinch', 'cinch "Why does the build fail?"', 'cinch --continue', 'cinch help sessions rewind')
