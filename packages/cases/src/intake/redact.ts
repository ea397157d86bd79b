import { REDACTED, type Secrets } from '@cinch/core'

// biome-ignore lint/suspicious/noControlCharactersInRegex: that is how a colour starts.
const COLOUR = /\u001b\[[\d;?]{0,40}[A-Za-z]/g

const NAME = '(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|secret|private)[_-]?key|密码|密钥|口令|令牌)'

/** The first group stays. Each shape starts at a fixed word and takes what it scans, so the time is linear. */
const SHAPES = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?:[\s\S]{0,16000}?(?:-----END [A-Z ]{0,30}-----|(?=-----BEGIN))|[\w\s+/=\\-]*)/g,
  /()(?<![\w-])(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|pypi-)(?=[\w-]{0,40}[A-Z\d])[\w-]{20}[\w-]*/g,
  /()\b(?:(?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{35}|(?:LTAI|AKID)\w{12,64})/g,
  /()(?<![\w-])eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]*/g,
  /(\bBearer )(?=[\w.~+/-]{0,60}\d)[\w.~+/=-]{16}[\w.~+/=-]*/gi,
  /(\b(?:authorization|cookie)["']?: {0,3}["']?)[^\r\n"'<]+/gi,
  /(:\/\/[^\s:/@]{0,200}:)[^\s/@]{1,500}(?=@)/g,
  // After a colon it takes a digit to tell a value from prose, as in "Unexpected token: export".
  new RegExp(`(${NAME}["']?(?:=| {0,3}[:=：] {0,3}(?=\\S{0,40}\\d))["']?)[^\\s"'&,;<>()[\\]=]{6}[^\\s"'&<]*`, 'gi'),
]

/** Colours go first, since one in the middle of a key would disguise it. */
export function redact(text: string, secrets: Secrets): string {
  const known = secrets.redact(text.toWellFormed().replace(COLOUR, ''))
  return SHAPES.reduce((clean, shape) => clean.replace(shape, `$1${REDACTED}`), known)
}
