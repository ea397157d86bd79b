import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'
import { sameName } from '@cinch/core'
import { Unanswered } from './exit'
import { note } from './terminal'

export async function ask(question: string, { hidden = false } = {}): Promise<string> {
  // Readline turns the terminal's echo off and does its own, which here goes nowhere.
  const output = hidden ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr
  const lines = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 })
  note(question)
  try {
    return await new Promise((resolve, reject) => {
      lines.once('close', () => reject(new Unanswered())).question('', resolve)
    })
  } finally {
    lines.close()
  }
}

/** Enter means `usual`. */
export async function confirm(question: string, usual = true): Promise<boolean> {
  for (;;) {
    const answer = (await ask(`${question} [${usual ? 'Y/n' : 'y/N'}]`)).normalize('NFKC').trim()
    if (!answer) return usual
    if (/^(y|yes|是)$/i.test(answer)) return true
    if (/^(n|no|否)$/i.test(answer)) return false
  }
}

/** Shows a numbered menu of names with their descriptions, and takes a number or a name. */
export async function choose(what: string, menu: Map<string, string>, usual?: string): Promise<string> {
  const names = [...menu.keys()]
  const width = Math.max(...names.map((name) => name.length))
  for (const [index, name] of names.entries()) {
    note(`${String(index + 1).padStart(3)}  ${name.padEnd(width)}  ${menu.get(name)}`.trimEnd())
  }
  for (;;) {
    const answer = (await ask(`${what} (a number or a name${usual ? `; Enter for ${usual}` : ''}):`))
      .normalize('NFKC')
      .trim()
    const name = answer ? (names[Number(answer) - 1] ?? sameName(answer, names)) : usual
    if (name) return name
    note(`That is not in the list. Type a number from 1 to ${names.length}.`, 'yellow')
  }
}
