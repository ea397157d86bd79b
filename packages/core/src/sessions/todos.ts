import type { Projection } from './projection'

export interface Todo {
  text: string
  status: 'pending' | 'in_progress' | 'done'
}

export interface TodoList {
  items: Todo[]
}

/** The `todo` tool writes the list, and every front end shows it. */
export const todoList: Projection<TodoList> = {
  name: 'todo',
  version: 1,
  init: () => ({ items: [] }),
  apply(list, { type, data }) {
    if (type === 'todo/replaced') list.items = data.items
  },
}
