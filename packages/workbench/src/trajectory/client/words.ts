import { format, t } from 'cinch/client'
import type { Filter } from '../list'
import type { Lane } from '../spans'
import type { Miss } from '../steps'

export const LANES: Record<Lane, string> = {
  turn: t('Turns', '轮次'),
  input: t('Input', '输入'),
  model: t('Model', '模型'),
  tools: t('Tools', '工具'),
  person: t('Waiting', '等待人工'),
}

export const FILTERS: Record<Filter, string> = {
  all: t('All events', '全部事件'),
  input: LANES.input,
  model: LANES.model,
  tools: LANES.tools,
  person: t('Approvals', '审批'),
  context: t('Context', '上下文'),
  session: t('Session', '会话'),
  problems: t('Problems', '异常'),
}

const TYPES = new Map([
  ['session/created', t('Session created', '创建会话')],
  ['session/configured', t('Settings changed', '更改设置')],
  ['session/titled', t('Title', '标题')],
  ['session/notice', t('Notice', '通知')],
  ['session/rewound', t('Rewind', '回退')],
  ['session/forked', t('Fork', '分叉')],
  ['checkpoint/taken', t('Files before', '改动前快照')],
  ['checkpoint/left', t('Files after', '改动后快照')],
  ['checkpoint/checked', t('Files checked', '检查文件')],
  ['checkpoint/restoring', t('Restoring files', '开始还原文件')],
  ['checkpoint/restored', t('Files restored', '文件已还原')],
  ['checkpoint/reverted', t('File reverted', '还原单个文件')],
  ['hook/ran', t('Hook', '钩子')],
  ['job/started', t('Job started', '后台任务开始')],
  ['job/ended', t('Job ended', '后台任务结束')],
  ['todo/replaced', t('To-do list', '待办清单')],
  ['mcp/loaded', t('MCP tools', '加载 MCP 工具')],
  ['instructions/found', t('Instructions', '指令文件')],
  ['memory/distilled', t('Memory', '记忆')],
  ['file/seen', t('File seen', '已读文件')],
  ['input/queued', t('Prompt', '用户输入')],
  ['input/dropped', t('Prompt dropped', '丢弃输入')],
  ['turn/start', t('Turn start', '本轮开始')],
  ['turn/cancel', t('Cancel', '取消')],
  ['turn/end', t('Turn end', '本轮结束')],
  ['prompt/epoch', t('New prefix', '新前缀')],
  ['prompt/note', t('Note', '系统附注')],
  ['context/pruned', t('Results cut', '裁剪结果')],
  ['context/summarized', t('Summary', '摘要')],
  ['context/failed', t('Compaction failed', '压缩失败')],
  ['step/start', t('Request', '请求')],
  ['model/reply', t('Reply', '回复')],
  ['model/failed', t('Request failed', '请求失败')],
  ['tool/call', t('Call', '调用')],
  ['tool/start', t('Start', '开始执行')],
  ['tool/parked', t('Waiting for agents', '等待智能体')],
  ['tool/progress', t('Progress', '进展')],
  ['child/progress', t('Agent progress', '智能体进展')],
  ['tool/result', t('Result', '结果')],
  ['approval/asked', t('Approval asked', '请求审批')],
  ['approval/decided', t('Decision', '审批结果')],
])

/** An epoch's reasons, a turn's outcomes and the decisions, as the log spells them. */
const CODES = new Map([
  ['first request', t('The first request', '首次请求')],
  ['model switched', t('The model changed', '模型已切换')],
  ['tools changed', t('The tools changed', '工具有变化')],
  ['system prompt changed', t('The system text changed', '系统提示词有变化')],
  ['history pruned', t('Compaction cut old results', '压缩时裁剪了旧结果')],
  ['history summarized', t('Compaction summarised the history', '历史已压缩为摘要')],
  ['done', t('Done', '已完成')],
  ['cancelled', t('Cancelled', '已取消')],
  ['failed', t('Failed', '失败')],
  ['refused', t('The model refused', '模型拒绝回答')],
  ['length', t('The reply reached its limit', '回复达到长度上限')],
  ['step-limit', t('Too many steps', '达到步数上限')],
  ['looping', t('The model was going in circles', '模型陷入了循环')],
  ['budget', t('Over budget', '超出预算')],
  ['allow', t('Allowed', '已允许')],
  ['always', t('Always allowed', '始终允许')],
  ['deny', t('Denied', '已拒绝')],
])

export const UNDONE = t('Undone', '已回退')

export const nameOf = (type: string): string => TYPES.get(type) ?? type
export const turnName = (turn: number): string => t(`Turn ${turn}`, `第 ${turn} 轮`)
export const stepName = (step: number | string): string => t(`Step ${step}`, `第 ${step} 步`)
export const whole = (amount: number): string => amount.toLocaleString('en')

export function gistOf(type: string, text: string): string {
  return (['prompt/epoch', 'turn/end', 'approval/decided'].includes(type) && CODES.get(text)) || text
}

export function reasonFor({ cause, reason = '', pauseMs }: Miss): string {
  const pause = format.duration(pauseMs)
  return {
    epoch: gistOf('prompt/epoch', reason),
    rewind: t('A rewind changed the history', '回退改变了历史'),
    fork: t('The first request of a fork', '分叉后的首次请求'),
    model: t('Another model answered', '改由另一个模型回答'),
    effort: t('The reasoning effort changed', '推理强度有变化'),
    pause: t(`A pause of ${pause} probably outlived the cache`, `停顿了 ${pause}，缓存可能已过期`),
    shrank: t('The prompt shrank, as when old images leave it', '提示词变短了，例如移除了旧图片'),
    unexplained: t('Unexplained: the prefix was the same', '原因不明：前缀没有变化'),
  }[cause]
}
