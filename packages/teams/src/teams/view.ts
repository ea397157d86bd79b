import { type Context, z } from '@cinch/core'
import type {} from '@cinch/workbench'
import { type Column, columnOf } from './board'
import { type Member, type Task, teamState } from './state'

export const name = 'team-board'
export const inject = ['gui', 'rpc']
export const needs = ['access']

export interface Card extends Omit<Task, 'work'> {
  column: Column
}

export interface Board {
  members: (Member & { isWorking: boolean })[]
  cards: Card[]
  isStuck: boolean
  isCoordinating: boolean
}

export function apply({ gui, rpc, kernel }: Context): void {
  gui.register({ name: 'teams' })
  rpc.method({
    name: 'teams/board',
    credential: 'token',
    summary: 'The teammates and the tasks, up to 200, of the team that a session leads',
    params: z.strictObject({ session: z.string().min(1).max(200) }),
    async handle({ principal, params }): Promise<Board> {
      const { log } = await kernel.need('access').session(principal, params.session, 'watch')
      await log.refresh()
      const team = await log.view(teamState)
      return {
        members: team.members.map((member) => ({ ...member, isWorking: member.session in log.status.busy })),
        cards: team.tasks.map(({ work, ...task }) => ({ ...task, column: columnOf(team, task) })),
        isStuck: team.isStuck,
        isCoordinating: Boolean(team.isCoordinating),
      }
    },
  })
}
