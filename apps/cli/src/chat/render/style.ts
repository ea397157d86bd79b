import { styleText } from 'node:util'

export type Paint = (text: string) => string

function paint(format: Parameters<typeof styleText>[0]): Paint {
  return (text) => (process.env.NO_COLOR ? text : styleText(format, text, { validateStream: false }))
}

export const style = {
  dim: paint('dim'),
  bold: paint('bold'),
  italic: paint('italic'),
  accent: paint('cyan'),
  red: paint('red'),
  green: paint('green'),
  yellow: paint('yellow'),
}
