import { isUtf8 } from 'node:buffer'

// An editor deals in text, and may drop a file's BOM and turn its line ends into LF. These keep both on the way through.

const BOM = '\ufeff'

/** ACP cannot say in which encoding an editor reads and saves, so only UTF-8 is safe in its hands. */
export function textOf(bytes: Buffer): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined
}

/** With no BOM, and LF ends. */
export function plain(text: string): string {
  return text.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n')
}

/** Gives `text` the BOM of `model`, and its line ends if they are all alike. */
export function inStyleOf(model: string, text: string): string {
  const [end, ...others] = new Set(model.match(/\r\n?|\n/g))
  const body = end && others.length === 0 ? plain(text).replaceAll('\n', end) : text.replace(/^\ufeff+/, '')
  return model.startsWith(BOM) ? BOM + body : body
}
