import { t } from 'cinch/client'

/** The host's fixed sentences, which the log keeps in English. `{}` stands for any text, and `$1` is the first. */
const CHINESE: Record<string, string> = {
  'The plan waits for a person.': '计划正在等待审批。',
  'The patch waits for a person.': '补丁正在等待审批。',
  'The deadline passed. {}': '已超过期限。$1',
  'It waits for a model. {}': '正在等待可用的模型。$1',
  'No model is set up. {}': '尚未配置模型。请在设置中连接服务商，或运行 `cinch login`。',
  'Cancelled by {}: {}': '已由 $1 中止：$2',
  'Cancelled by {}.': '已由 $1 中止。',
  'Closed by {}: {}': '已由 $1 关闭：$2',
  'Closed by {}.': '已由 $1 关闭。',
  'Rolled back by {}: {}': '已由 $1 回滚：$2',
  'Rolled back by {}.': '已由 $1 回滚。',
  'The plan was rejected by {}: {}': '计划被 $1 驳回：$2',
  'The plan was rejected by {}.': '计划被 $1 驳回。',
  'The patch was rejected by {}: {}': '补丁被 $1 驳回：$2',
  'The patch was rejected by {}.': '补丁被 $1 驳回。',
  'The triage failed. {}': '分诊失败。$1',
  'The diagnosis failed. {}': '诊断失败。$1',
  'The repair failed. {}': '修复失败。$1',
  'The verification failed. {}': '验证失败。$1',
  'Its turn was cancelled.': '本轮工作已取消。',
  'Its turn ended as "{}", with no result.': '本轮以“$1”结束，没有给出结果。',
  'The repair changed no file. Retry it, or close the case.': '修复没有改动任何文件。请重试，或关闭案件。',
  'The checks after the patch: not run. {}': '补丁后的检查未运行。$1',
  'The checks after the patch: {}': '补丁后的检查：$1',
  'The checks were interrupted. Run them again.': '检查被中断，请重新运行。',
  'No check was found. List the commands in .cinch/config.yml, as in `{}`, and run `cinch trust`.':
    '没有找到检查命令。请在 .cinch/config.yml 中列出，例如 `$1`，然后运行 `cinch trust`。',
  'The tests failed.': '测试失败。',
  'The tests timed out.': '测试超时。',
  'The tests did not run, so no case is opened.': '测试没有运行，因此不立案。',
  "It is outside this review's scope.": '不在本次审查范围内。',
  'Nothing was collected for it.': '没有收集到可供审查的信息。',
  'The review was stopped.': '审查已停止。',
  'The model gave no answer. Try again.': '模型没有回答，请重试。',
  'The model did not answer in {} s. Try again.': '模型未在 $1 秒内回答，请重试。',
  'The model did not finish in {} tokens. Raise maxTokens in the settings.':
    '模型未能在 $1 个 token 内完成回答。请在设置中调高 maxTokens。',
  "The model's answer was not in the form asked for. Try again.": '模型的回答不符合要求的格式，请重试。',
  '`{}` did not run. {}': '`$1` 未运行。$2',
  '`{}` exited with {}, {}': '`$1` 的退出码为 $2，$3',
  '`{}` exited with {}': '`$1` 的退出码为 $2',
  '`{}` timed out': '`$1` 超时',
  '{} waits for a person to allow: {}': '$1 正在等待许可：$2',
}

const SENTENCES = Object.entries(CHINESE).map(([english, chinese]) => {
  const pattern = english.replace(/[.?()]/g, '\\$&').replaceAll('{}', '(.*?)')
  return { pattern: new RegExp(`^${pattern}$`, 's'), chinese }
})

/** A reason from the host, in the reader's language. What is not one of its fixed sentences stays as it is. */
export function translated(reason: string): string {
  return t(reason, inChinese(reason))
}

function inChinese(text: string): string {
  for (const { pattern, chinese } of SENTENCES) {
    const parts = pattern.exec(text)
    if (parts) return chinese.replace(/\$(\d)/g, (_, at) => inChinese(parts[at] ?? ''))
  }
  return text
}
