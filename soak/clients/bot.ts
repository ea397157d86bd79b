import { randomUUID } from 'node:crypto'
import { answerTo } from '../model'
import { persist, type Run } from '../run'
import { ORIGIN, TOKEN } from '../site'

interface Task {
  taskId: string
  status?: string
  output: string
}

/** Calls the gateway, and repeats a request with its idempotency key until it is acknowledged. */
export class Bot {
  constructor(
    private readonly run: Run,
    private readonly kind: 'bot' | 'reader',
    private readonly cwd: string,
  ) {}

  async converse(): Promise<void> {
    const { run } = this
    const sessionId = randomUUID()
    for (const job of run.jobs(this.kind)) {
      const body = JSON.stringify({ prompt: job, sessionId, cwd: this.cwd, wait: false })
      const { taskId } = await persist(job, async () => taskOf(await send('task', job, { method: 'POST', body })))
      run.acknowledged.add(job)
      // Some follow the stream, and leave it after its first piece.
      if (run.random('stream', 3) === 0) await peek(`tasks/${taskId}/events`, job).catch(() => {})
      const task = await persist(job, () => outcomeOf(taskId, job))
      if (task.output !== answerTo(job)) run.fail('reply', `${job}: ${JSON.stringify(task)}`)
    }
  }
}

function send(path: string, key: string, init?: RequestInit): Promise<Response> {
  return fetch(`${ORIGIN}/api/v1/${path}`, { ...init, headers: { 'x-gateway-token': TOKEN, 'idempotency-key': key } })
}

async function outcomeOf(id: string, key: string): Promise<Task> {
  const task = await taskOf(await send(`tasks/${id}?wait=true`, key))
  if (task.status === 'running') throw new Error('It is still running.')
  return task
}

async function peek(path: string, key: string): Promise<void> {
  for await (const _ of (await send(path, key)).body ?? []) return
}

async function taskOf(response: Response): Promise<Task> {
  const task = (await response.json()) as Task
  if (!task.status) throw new Error(JSON.stringify(task))
  return task
}
