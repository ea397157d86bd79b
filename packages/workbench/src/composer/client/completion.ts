import {
  type Completion,
  connection,
  format,
  type Place,
  type Suggestion,
  type Suggestions,
  t,
  useLoad,
} from 'cinch/client'
import { useEffect, useState } from 'react'
import { listCommands } from './commands'

const TYPING_MS = 60
const COMMAND = /^\/([^\s/]*)$/
/** Chinese has no space before an @, and an address such as a@b.org is no mention. */
const MENTION = /(?<![\w.@-])@(?:"([^"\n]{0,200})|([^\s"@，。；：！？、]{0,200}))$/u

/** The unfinished word before the caret. */
interface Trigger {
  kind: 'command' | 'file'
  query: string
  start: number
}

export function completionAt(place: Place): Completion<Trigger> {
  return { label: t('Commands and files', '命令和文件'), triggerAt, useSuggestions: useSuggestions.bind(null, place) }
}

function triggerAt(text: string, caret: number): Trigger | undefined {
  const before = text.slice(Math.max(0, caret - 300), caret)
  const [command, mention] = [before.length === caret && COMMAND.exec(before), MENTION.exec(before)]
  if (command) return { kind: 'command', query: command[1] ?? '', start: 0 }
  if (mention) return { kind: 'file', query: mention[1] ?? mention[2] ?? '', start: caret - mention[0].length }
}

function useSuggestions(place: Place, trigger: Trigger | undefined): Suggestions {
  const isCommand = trigger?.kind === 'command'
  const commands = useCommands(place, isCommand ? trigger.query : undefined)
  const files = useFiles(place, isCommand ? undefined : trigger?.query)
  return isCommand ? commands : files
}

function useCommands(place: Place, query: string | undefined): Suggestions {
  const isWanted = query !== undefined
  const { data, error } = useLoad(async () => (isWanted ? listCommands(place) : undefined), isWanted)
  const at = (name: string): number => name.toLowerCase().indexOf(query?.toLowerCase() ?? '')
  const items = (data ?? [])
    .filter(({ name }) => at(name) >= 0)
    .sort((a, b) => at(a.name) - at(b.name))
    .map(({ name, hint, description }) => ({ insert: `/${name}`, label: `/${name}`, hint, detail: description }))
  return { items, isStale: !data && !error, error }
}

function useFiles({ session, cwd }: Place, query: string | undefined): Suggestions {
  const [found, setFound] = useState<{ query?: string; files?: string[]; error?: unknown }>({})
  useEffect(() => {
    if (query === undefined) return setFound({})
    let isCurrent = true
    const timer = setTimeout(async () => {
      const answer = await connection
        .call<{ files: string[] }>('composer/files', { session, cwd, query })
        .catch((error) => ({ error }))
      if (isCurrent) setFound({ query, ...answer })
    }, TYPING_MS)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [session, cwd, query])
  return { items: found.files?.map(mentionOf) ?? [], isStale: found.query !== query, error: found.error }
}

function mentionOf(path: string): Suggestion {
  const label = format.baseName(path)
  return { insert: `@${/[\s"]/.test(path) ? JSON.stringify(path) : path}`, label, detail: path.slice(0, -label.length) }
}
