import type { SessionLog } from '@cinch/core'

/** Says where a task is. How it stands is in its session's log. */
export interface TaskRecord {
  id: string
  owner: string
  session: string
  /** What the owner calls the session. */
  name: string | number
}

declare module '@cinch/core' {
  interface RecordKinds {
    task: TaskRecord
    /** When a task used up its idempotency key. It outlives the session, so that the key does not run again. */
    'task-key': number
  }
}

/** The task that an input is, if it came through the gateway. The input's key is the task's id. */
export async function taskAt({ store, id }: SessionLog, input: number): Promise<TaskRecord | undefined> {
  const [row] = await store.read(id, input - 1, 1)
  const task = row?.key ? (await store.records('task').get(row.key))?.data : undefined
  // A fork copies the keys, and none of the tasks.
  return task?.session === id ? task : undefined
}
