import { createInterface } from 'node:readline/promises'
import { Writable } from 'node:stream'
import { EXIT } from './exit'
import { note } from './terminal'

export async function ask(question: string, { hidden = false } = {}): Promise<string> {
  // Readline turns the terminal's echo off and does its own, which here goes nowhere.
  const output = hidden ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr
  const lines = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 })
  const leave = () => process.exit(EXIT.interrupted)
  lines.once('close', leave)
  note(question)
  try {
    return await lines.question('')
  } finally {
    lines.off('close', leave).close()
  }
}
