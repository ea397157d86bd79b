import type { SlashCommand } from '@cinch/core'
import { connection, language, type Place } from 'cinch/client'

type Command = Pick<SlashCommand, 'name' | 'description' | 'hint'>

/** By the English, so that a plugin's command of the same name keeps its own words. */
const CHINESE = new Map([
  ['List the commands', '列出所有命令'],
  ['Show the model, mode, context use, tokens and cost', '显示模型、模式、上下文用量、tokens 和费用'],
  ['Show or switch the model', '查看或切换模型'],
  ['Show or switch the mode', '查看或切换模式'],
  ['Switch to plan mode', '切换到计划模式'],
  ['Leave plan mode, and carry out the plan', '退出计划模式并执行计划'],
  ["List this workspace's sessions, or go to one", '列出此工作区的会话，或转到其中一个'],
  ['Start a new session with the same choices', '用相同的设置新建会话'],
  ['Undo turns: conversation and files', '回退若干轮：对话和文件'],
  ["Show each row's state", '显示各插件的状态'],
  ['Show the mode, the tier and the rules', '显示模式、沙箱级别和规则'],
  ['Replace the conversation so far with a summary', '把目前的对话压缩为摘要'],
  ['Cut old tool results short', '截短较早的工具结果'],
  ['List, search, add or remove memories', '列出、搜索、添加或删除记忆'],
  ['Lead a team, and only delegate', '带领团队，只负责分派任务'],
  ['Show the teammates and the task board', '显示队友和任务看板'],
  ['Run a saved workflow, or list them', '运行已保存的工作流，或列出它们'],
  ['Give a task to a fresh agent each round, until a check passes', '每轮把任务交给新的智能体，直到检查通过'],
  ['[NAME [--OPTION VALUE] [TEXT]]', '[名称 [--选项 值] [内容]]'],
  ['--check "COMMAND" [--rounds N] TASK', '--check "命令" [--rounds 轮数] 任务'],
  ['[task|off]', '[任务|off]'],
  ['[provider/name]', '[提供商/名称]'],
  ['[task]', '[任务]'],
  ['[id]', '[会话 ID]'],
  ['[turns|undo] [force]', '[轮数|undo] [force]'],
  ['[what to keep]', '[要保留的内容]'],
  ['[search WORDS | add TEXT | edit ID TEXT | rm ID]', '[search 关键词 | add 内容 | edit ID 内容 | rm ID]'],
])

/** A result has no code. One that is not listed here is shown as it came. */
const RESULTS: [RegExp, string][] = [
  [/^Model: (\S+)$/, '模型：$1'],
  [/^Coordinator mode is on\.$/, '协调者模式已开启。'],
  [/^Coordinator mode is off\.$/, '协调者模式已关闭。'],
  [/^This session has no team\..*/, '此会话没有团队。可以要求组建团队，或使用 /coordinate。'],
  [/^Mode: auto$/, '模式：自动'],
  [/^Mode: ask$/, '模式：询问'],
  [/^Mode: plan$/, '模式：计划'],
  [/^This workspace has no other session\.$/, '此工作区没有其他会话。'],
  [/^There is nothing to compact yet\.$/, '目前还没有可压缩的内容。'],
  [/^Compacted from (\S+) tokens to about (\S+) tokens\.$/, '已从 $1 tokens 压缩到约 $2 tokens。'],
  [/^Undid (\S+) turns?, and changed (\S+) files?\./, '已回退 $1 轮，改动了 $2 个文件。'],
  [/^Took back the rewind, and changed (\S+) files?\./, '已撤销回退，改动了 $1 个文件。'],
]

/** The parts of what /status says. A full-width space keeps its column straight. */
const STATUS: [RegExp, string][] = [
  [/^Session +(\S+) in /, '会话\u3000  $1，位于 '],
  [/^Model +(.+) · context (\S+) of (\S+) tokens$/m, '模型\u3000  $1 · 上下文已用 $2，共 $3 tokens'],
  [/^Mode +auto/m, '模式\u3000  自动'],
  [/^Mode +ask/m, '模式\u3000  询问'],
  [/^Mode +plan/m, '模式\u3000  计划'],
  [/· read-only$/m, '· 只读'],
  [/· workspace-write$/m, '· 工作区可写'],
  [/· danger-full-access$/m, '· 完全访问'],
  [/^Last turn +/m, '上一轮  '],
  [/^In all +/m, '合计\u3000  '],
  [/ \((\S+) of input cached\) /g, '（缓存命中 $1）'],
  [/cost unknown$/gm, '费用未知'],
]

export function translatedResult(name: string, text: string): string {
  if (language === 'zh' && name === '/status') return STATUS.reduce((all, part) => all.replace(...part), text)
  const known = language === 'zh' && RESULTS.find(([pattern]) => pattern.test(text))
  return known ? text.replace(...known) : text
}

function translated(text = ''): string {
  return (language === 'zh' && CHINESE.get(text)) || text
}

export async function listCommands({ session, cwd }: Place): Promise<Command[]> {
  const { commands } = await connection.call<{ commands: Command[] }>('session/commands', { session, cwd })
  return commands.map(({ name, description, hint }) => ({
    name,
    description: translated(description),
    hint: translated(hint),
  }))
}
