import { CinchError, oneLine, type SlashCommand, suggest } from '@cinch/core'
import type { RemotePrompt } from './connection'
import { textOf } from './content'
import { publicName } from './names'
import type { Server } from './server'

export function commandsOf(server: Server): SlashCommand[] {
  return server.offer.prompts.map((prompt) => {
    const name = publicName(server.name, prompt.name)
    const hint = prompt.arguments.map((one) => (one.required ? `<${one.name}>` : `[${one.name}]`)).join(' ')
    return {
      name,
      description: oneLine(prompt.description ?? prompt.name, 200),
      hint: hint || undefined,
      async run(line, _session, signal) {
        const args = argumentsOf(prompt, line)
        const missing = prompt.arguments.find((one) => one.required && !(one.name in args))
        if (missing) throw new CinchError('BAD_ARGUMENTS', `"${missing.name}" is missing. Type /${name} ${hint}`)
        const { messages } = await server.request(
          (client) => client.getPrompt({ name: prompt.name, arguments: args }, { signal }),
          signal,
        )
        return { prompt: messages.map(({ content }) => textOf(content)).join('\n\n') }
      },
    }
  })
}

/** A server that is slow to start has not listed its prompts yet, and the line must not go to the model as typed. */
export function commandWhenReady(server: Server, name: string): SlashCommand {
  return {
    name,
    description: `A prompt of ${server.name}`,
    async run(line, session, signal) {
      await server.connect()
      const commands = commandsOf(server)
      const command = commands.find((one) => one.name.toLowerCase() === name.toLowerCase())
      if (command) return command.run(line, session, signal)
      const known = commands.map((one) => one.name)
      throw new CinchError('BAD_ARGUMENTS', `The server has no prompt "${name}". ${suggest(name, known)}`)
    },
  }
}

/** A word or a quoted phrase for each argument, and the rest of the line for the last. */
function argumentsOf({ arguments: wanted }: RemotePrompt, line: string): Record<string, string> {
  const words = [...line.matchAll(/"([^"]*)"|\S+/g)]
  const entries = wanted.flatMap(({ name }, index) => {
    const word = words[index]
    const takesRest = index === wanted.length - 1 && words.length > wanted.length
    return word ? [[name, takesRest ? line.slice(word.index) : (word[1] ?? word[0])]] : []
  })
  return Object.fromEntries(entries)
}
