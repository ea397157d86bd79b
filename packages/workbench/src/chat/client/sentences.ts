/** A sentence is never this long, and matching a text that is could take a while. */
const MAX_LENGTH = 4000

/**
 * The host's reasons and endings, which the log holds in English. `{}` is a value that stays as it is, and `{+}` is
 * a part that is in this table itself. The first row that fits the whole text counts.
 */
const SENTENCES: [english: string, chinese: string][] = [
  ['In ask mode, every change needs approval.', '询问模式下，每项改动都需要审批。'],
  [
    "It starts {}, an outside agent. Its own tools are outside Cinch's policy and sandbox: it can do whatever you can.",
    '它会启动外部智能体 $1。该智能体自带的工具不受 Cinch 的策略和沙箱约束：你能做的事，它都能做。',
  ],
  ["{} asks. It will do this itself, outside Cinch's sandbox.", '$1 请求审批。它会在 Cinch 的沙箱之外自行执行。'],
  ['It uses the network.', '它会访问网络。'],
  [
    'It uses the network, where plan mode cannot keep a command from changing things.',
    '它会访问网络，而计划模式无法阻止命令通过网络做出改动。',
  ],
  ['It contacts {}.', '它会访问 $1。'],
  ['It reads {}, which may hold secrets.', '它会读取 $1，其中可能含有机密。'],
  ['It writes to {}, which is outside the workspace.', '它会写入工作区之外的 $1。'],
  ['{+} It does not exist yet, so this call could write all of {}.', '$1该路径尚不存在，因此这次调用可以写入整个 $2。'],
  [
    '`{}` changes the whole work tree, {}, and the workspace is only part of it.',
    '`$1` 会改动整个工作树 $2，而工作区只是其中一部分。',
  ],
  ['The session is read-only, and {} does not say what it changes.', '会话是只读的，而 $1 没有声明它会改动什么。'],
  [
    'The sandbox (backend: {}) cannot fully confine commands.{}',
    '沙箱（后端：$1）无法完全限制命令。运行 `cinch doctor` 查看解决办法。',
  ],
  ['The command cannot be judged: {}. Mend or split it.', '无法判断这条命令是否安全：`$1`'],
  [
    'The command works out what to run only as it runs, so it cannot be judged. Name the program plainly.',
    '这条命令在运行时才确定要执行什么，因此无法判断是否安全。',
  ],
  ['It redirects to a file that a rule may cover. Write the path out.', '它重定向到的文件可能受某条规则约束。'],
  ['`{}` may fall under the rule {}. Write its arguments out.', '`$1` 可能受规则 $2 约束。'],
  ['The rule {} asks about the network.', '规则 $1 要求先审批再访问网络。'],
  ['The rule {} asks about contacting {}.', '规则 $1 要求先审批再访问 $2。'],
  ['The rule {} asks about reading {}.', '规则 $1 要求先审批再读取 $2。'],
  ['The rule {} asks about changing {}.', '规则 $1 要求先审批再改动 $2。'],
  ['The rule {} asks about {}.', '规则 $1 要求先审批再运行 $2。'],
  [
    'The same call was interrupted earlier and may have taken effect. A new prompt can ask for it again.',
    '同样的调用之前被中断过，可能已经生效。',
  ],
  ['A hook asks about this call: {}', '一个钩子要求审批这次调用：`$1`'],
  ['A PreToolUse hook could not check this call. {}', 'PreToolUse 钩子未能检查这次调用：`$1`'],
  [
    "This session is {}'s, and everyone's later sessions here will follow the change.",
    '此会话属于 $1，而这项改动会影响所有人今后在这里的会话。',
  ],
  [
    '{+} This code will run outside the sandbox with your full rights, in every session.',
    '$1这段代码将在每个会话中以你的全部权限在沙箱之外运行。',
  ],
  ['{+} The agent will follow this text in every project.', '$1智能体将在每个项目中遵循这段文字。'],
  ['It adds a plugin.', '它会添加一个插件。'],
  ['It replaces the plugin {}.', '它会替换插件 $1。'],
  ['It takes the place of {}.', '它会取代 $1。'],
  ['It adds {}.', '它会添加 $1。'],

  ['`{}` {+}.', '`$1` $2。'],
  ['deletes recursively', '会递归删除'],
  ['may delete recursively', '可能会递归删除'],
  ['destroys a file for good', '会永久销毁文件'],
  ['may format a disk', '可能会格式化磁盘'],
  ['force-pushes or deletes a remote branch', '会强制推送或删除远程分支'],
  ['discards uncommitted work', '会丢弃未提交的改动'],
  ['may discard uncommitted work', '可能会丢弃未提交的改动'],
  ['discards stashed work', '会丢弃贮藏的改动'],
  ['deletes a branch that may not be merged', '会删除可能尚未合并的分支'],
  ['destroys history', '会销毁提交历史'],
  ['stops the machine', '会关闭或重启这台机器'],
  ['deletes files', '会删除文件'],
  ['changes the history or the branch', '会改动提交历史或分支'],
  ['publishes', '会对外发布'],
  ['installs or removes packages', '会安装或卸载软件包'],
  ['changes rights or owners', '会更改权限或所有者'],
  ['runs as another user', '会以其他用户的身份运行'],
  ['ends processes', '会结束进程'],

  ['{} Gave up after {} attempt{}.', '尝试 $2 次后已放弃：`$1`'],
  ['{} The server asks for a wait of {} minute{}.', '提供商要求等待 $2 分钟：`$1`'],
  ['The model refused. Rephrase the request.', '模型拒绝了请求。请换一种说法。'],
  ['The model refused. {}', '模型拒绝了请求：`$1`'],
  [
    'The reply reached the output limit {} times. Ask for less at once.',
    '回复已 $1 次达到输出上限。请减少一次要求的内容。',
  ],
  [
    'The model gave {} replies with no answer. Try again, or try another model.',
    '模型的 $1 次回复都没有内容。请重试，或换一个模型。',
  ],
  [
    'Stopped: the model called unknown tools {} times in a row. Try another model.',
    '模型连续 $1 次调用不存在的工具。请换一个模型。',
  ],
  [
    'Stopped: the model repeated the same call with the same result {} times. Give it a hint.',
    '模型已 $1 次重复同样的调用并得到同样的结果。请给它一些提示。',
  ],
  [
    'Stopped at the step limit of {}. Continue the session, or raise CINCH_MAX_STEPS.',
    '已在 $1 步的上限处停止。可以继续会话，或调高 `CINCH_MAX_STEPS`。',
  ],
  [
    "Stopped at the turn's budget of {}. Continue the session, or raise {}.",
    '已达到本轮预算 $1。可以继续会话，或调高 `$2`。',
  ],
  [
    "Stopped at the session's budget of {}. Start a new session, or raise {}.",
    '已达到会话预算 $1。请新建会话，或调高 `$2`。',
  ],
  [
    'Stopped: the server reports no usage, so the budget cannot be kept. Remove the budget.',
    '提供商不报告用量，因此无法控制预算。请移除预算。',
  ],
  [
    "Stopped: a model's price is unknown, so the cost budget cannot be kept. Set its `price`, or use a token budget.",
    '有模型的价格未知，因此无法控制费用预算。请设置它的 `price`，或改用 tokens 预算。',
  ],
]

const PATTERNS = SENTENCES.map(([english, chinese]) => ({
  pattern: new RegExp(
    `^${english
      .split(/\{\+?\}/)
      .map(escaped)
      .join('(.*)')}$`,
    's',
  ),
  holes: english.match(/\{\+?\}/g) ?? [],
  chinese,
}))

function escaped(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
}

export function inChinese(text: string): string | undefined {
  if (text.length > MAX_LENGTH) return undefined
  for (const { pattern, holes, chinese } of PATTERNS) {
    const values = pattern
      .exec(text)
      ?.slice(1)
      .map((value, at) => (holes[at] === '{+}' ? inChinese(value) : value))
    if (values && !values.includes(undefined)) return chinese.replace(/\$(\d)/g, (_, place) => values[place - 1] ?? '')
  }
  return undefined
}

/** The page shows no flags. */
export function withoutFlag(reason: string): string {
  return reason.replace(/ The flag for it allows more than this call\.$/, '')
}
