import { CinchError, oneLine, type Projection, type SessionEvent, type SessionLog } from '@cinch/core'

export interface Turn {
  /** Of its `turn/start`. */
  seq: number
  number: number
  prompt: string
  time: number
  isOpen: boolean
  /** Whether it started a call that does more than read. */
  hasEffects: boolean
  before?: string
  after?: string
  /** Why a checkpoint is missing. */
  problem?: string
  /** The files that someone else may have changed during it. */
  unsure: string[]
  /** The reverts that stand, with the checkpoints on either side of each. */
  reverts: { path: string; before: string; tree: string }[]
}

interface Turns {
  turns: Turn[]
  waiting: { input: number; prompt: string }[]
  /** How many turns the latest rewind undid, until the next turn starts. */
  rewound: number
}

const MAX_TURNS = 1000
const MAX_WAITING = 200
const PROMPT_LENGTH = 160

const turnList: Projection<Turns> = {
  name: 'changes',
  version: 1,
  init: () => ({ turns: [], waiting: [], rewound: 0 }),
  apply(state, event) {
    const { type, data, seq, time } = event
    const last = state.turns.at(-1)
    if (type === 'session/rewound') state.rewound = data.turns
    else if (type === 'input/queued') {
      state.waiting = [...state.waiting, { input: seq, prompt: oneLine(data.text, PROMPT_LENGTH) }].slice(-MAX_WAITING)
    } else if (type === 'turn/start') {
      const prompt = state.waiting.find(({ input }) => input === data.input)?.prompt ?? ''
      const number = (last?.number ?? 0) + 1
      const turn = { seq, number, prompt, time, isOpen: true, hasEffects: false, unsure: [], reverts: [] }
      state.turns = [...state.turns, turn].slice(-MAX_TURNS)
      state.waiting = state.waiting.filter(({ input }) => input !== data.input)
      state.rewound = 0
    } else if (type === 'checkpoint/reverted') {
      const turn = state.turns.find(({ seq }) => seq === data.turn)
      const others = turn?.reverts.filter(({ path }) => path !== data.path) ?? []
      if (turn) turn.reverts = data.isUndo ? others : [...others, data]
    } else if (type === 'checkpoint/left') {
      // A child in the background may finish an earlier turn's changes.
      const turn = state.turns.findLast(({ before }) => before)
      if (turn) applyToTurn(turn, event)
    } else if (last) applyToTurn(last, event)
  },
}

function applyToTurn(turn: Turn, { type, data }: SessionEvent): void {
  if (type === 'tool/start') turn.hasEffects ||= !data.readOnly
  if (type === 'turn/end') turn.isOpen = false
  if (type === 'checkpoint/taken') Object.assign(turn, { before: data.tree, problem: data.problem, hasEffects: true })
  if (type === 'checkpoint/left') {
    // The checkpoints name a file with a character for each of its bytes.
    const unsure = (data.unsure ?? []).map((path) => Buffer.from(path, 'latin1').toString())
    Object.assign(turn, { after: data.tree, problem: data.problem, unsure })
  }
}

export async function turnsOf(log: SessionLog): Promise<Readonly<Turns>> {
  await log.refresh()
  return log.view(turnList)
}

export async function turnAt(log: SessionLog, seq: number): Promise<Turn> {
  const turn = (await turnsOf(log)).turns.find((turn) => turn.seq === seq)
  if (!turn) throw new CinchError('NO_TURN', `No turn starts at ${seq}. It may have been rewound.`)
  return turn
}
